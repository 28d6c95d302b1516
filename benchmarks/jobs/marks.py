"""Whether a review's marks can be trusted: Stockfish judges chess, and BitBully Connect Four."""

import functools
import io
import itertools
from collections import Counter
from collections.abc import Iterator
from typing import Any

import bitbully
import chess.engine
import chess.pgn

import bestmove
from benchmarks.inputs import find_engine, spread
from benchmarks.jobs.review import games
from benchmarks.report import Row
from bestmove.games.answers import ReviewedMove
from bestmove.games.catalog import start_game
from bestmove.games.model.finding import model_of
from bestmove.games.review.budget import DEFAULT_MS
from bestmove.games.review.verdicts import LEAST_LOSS

CHESS_GAMES = 100
GRAVE = ("mistake", "blunder")
CLEARLY_BETTER = 25
MATE = 100_000
CONNECT4_LEVELS = (3, 5, 7, 9)
CONNECT4_LIMITS = [{}, {"nodes": 200_000}, {"depth": 10}, {"depth": 2}, {"time_ms": 1}]


def run(scale: float) -> Iterator[Row]:
    yield from beside_bitbully(connect4_games(max(1, round(25 * scale))))
    texts = games("chess")
    with chess.engine.SimpleEngine.popen_uci(find_engine("stockfish")) as engine:
        judge = Stockfish(engine, DEFAULT_MS * start_game("chess", None).nodes_per_ms())
        yield from beside_stockfish(judge, spread(texts, scale * CHESS_GAMES / len(texts)))


def share_row(work: str, part: int, whole: int, peer: str, target: float) -> Row:
    share = part / max(whole, 1)
    return Row(
        work, f"{part:,} of {whole:,}", peer, f"{share:.1%}", f"{target:.0%}", share >= target
    )


class Stockfish:
    """Its centipawns go through our curve of winning chances, and our thresholds."""

    def __init__(self, engine: chess.engine.SimpleEngine, our_nodes: int) -> None:
        self.engine, self.our_nodes = engine, our_nodes

    def search(
        self, board: chess.Board, nodes: int, moves: list[str] | None = None
    ) -> dict[str, int]:
        """The values of these moves, or of the best one, from an empty table."""
        infos = self.engine.analyse(
            board,
            chess.engine.Limit(nodes=nodes),
            multipv=len(moves) if moves else 1,
            root_moves=moves and map(chess.Move.from_uci, moves),
            game=object(),
        )
        return {
            info["pv"][0].uci(): info["score"].relative.score(mate_score=MATE) for info in infos
        }

    def screen(self, boards: list[chess.Board]) -> list[float]:
        """What each move loses, by a short search of each position from the last to the first."""
        limit, game = chess.engine.Limit(nodes=self.our_nodes // 8), object()
        infos = [self.engine.analyse(board, limit, game=game) for board in boards[::-1]][::-1]
        values = [info["score"].relative.score(mate_score=MATE) for info in infos]
        steps = zip(boards, itertools.pairwise(values), strict=False)
        return [given_away(board, before, -after) for board, (before, after) in steps]

    def loss(self, board: chess.Board, move: str, nodes: int) -> float:
        ((best, value),) = self.search(board, nodes).items()
        if best == move:
            return 0
        return given_away(board, value, self.search(board, nodes, [move])[move])

    def check(self, board: chess.Board, move: ReviewedMove, screened: float) -> Iterator[str]:
        """What Stockfish says of a move. Each doubt counts against the review."""
        is_suspect, blunder = screened >= LEAST_LOSS["inaccuracy"], LEAST_LOSS["blunder"]
        if move.judgement in GRAVE:
            values = self.search(board, 10 * self.our_nodes, [move.best_move, move.move])
            better, played = values[move.best_move], values[move.move]
            yield "upheld" if better - played >= CLEARLY_BETTER else "disputed"
            if given_away(board, better, played) >= blunder:
                yield "found" if is_suspect else "found beyond the screen"
        elif (
            (is_suspect or move.judgement)
            and self.loss(board, move.move, self.our_nodes // 2) >= 0.6 * blunder
            and self.loss(board, move.move, 10 * self.our_nodes) >= blunder
        ):
            yield "called an inaccuracy" if move.judgement else "missed"


def given_away(board: chess.Board, better: int, played: int) -> float:
    def chance(value: int) -> float:
        outcome = None if abs(value) < MATE / 2 else "win" if value > 0 else "loss"
        stage = board.occupied.bit_count(), 0  # A review leaves a stall out.
        return model_of("chess").win_chance(value, outcome, stage=stage)

    return chance(better) - chance(played)


def boards_of(text: str) -> list[chess.Board]:
    game = chess.pgn.read_game(io.StringIO(text))
    return [node.board() for node in [game, *game.mainline()]]


def beside_stockfish(judge: Stockfish, texts: list[str]) -> Iterator[Row]:
    said: Counter[str] = Counter()
    for text in texts:
        boards, moves = boards_of(text), bestmove.review("chess", moves=text).moves
        for board, move, screened in zip(boards, moves, judge.screen(boards), strict=False):
            said.update(judge.check(board, move, screened))
    work = f"Mistakes and blunders in {len(texts)} games of chess whose better move is better"
    yield share_row(work, said["upheld"], said["upheld"] + said["disputed"], "Stockfish", 0.9)
    marked = said["found"] + said["called an inaccuracy"]
    blunders = marked + said["missed"]
    yield share_row("Its blunders that we mark", marked, blunders, "Stockfish", 0.8)
    yield share_row("... as a mistake or a blunder", said["found"], blunders, "Stockfish", 0.8)


def connect4_games(count: int) -> list[list[str]]:
    """So many at each of several levels."""
    players = [{"level": level} for level in CONNECT4_LEVELS]
    matches = [bestmove.match("connect4", each, each, count, seed=1) for each in players]
    return [record.moves for match in matches for record in match.records]


@functools.cache
def oracle() -> bitbully.BitBully:
    return bitbully.BitBully()


@functools.cache
def true_scores(moves: str) -> dict[int, int]:
    return oracle().score_all_moves(bitbully.Board([int(column) - 1 for column in moves]))


def tally_connect4(played: list[list[str]], limits: dict[str, Any]) -> Counter[str]:
    said: Counter[str] = Counter()
    for moves in played:
        for move in bestmove.review("connect4", moves=moves, **limits).moves:
            scores = true_scores("".join(moves[: move.ply - 1]))
            own, best = scores[int(move.move) - 1], max(scores.values())
            if move.judgement:
                said["on a best move" if own == best else "on a worse move"] += 1
            if own < best and own <= 0 <= best:
                said["found" if move.judgement else "missed"] += 1
    return said


def beside_bitbully(played: list[list[str]]) -> Iterator[Row]:
    for limits in CONNECT4_LIMITS:
        said = tally_connect4(played, limits)
        if not limits:
            work = f"Moves that change the result in {len(played)} games of Connect Four, marked"
            yield share_row(work, said["found"], said["found"] + said["missed"], "BitBully", 0.8)
        marks = said["on a worse move"] + said["on a best move"]
        work = f"Marks at {limits or 'the default limits'} that are not on a best move"
        yield share_row(work, said["on a worse move"], marks, "BitBully", 0.99)
