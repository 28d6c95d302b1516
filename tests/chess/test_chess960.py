"""Chess960, against published figures and python-chess.

BESTMOVE_LONG_TESTS=1 plays whole games from all 960 starts.
"""

import io
import os
import random

import chess.pgn
import pytest

import bestmove
import chess
from bestmove import IllegalMoveError, InvalidPositionError
from bestmove.games.catalog import start_game
from bestmove.games.model.finding import model_of
from bestmove.records.pasting import IdentifyRequest, identify
from bestmove.reference.twins.chess960 import Chess960
from support.data_files import SHIPPED
from support.jobs import run_job

LONG = bool(os.environ.get("BESTMOVE_LONG_TESTS"))
MATE_BY_CASTLING = "2rkr3/2p1p3/8/8/8/8/8/RK6 w Q - 0 1"


def record(variant):
    return f'[Variant "{variant}"]\n[FEN "{MATE_BY_CASTLING}"]\n\n1. O-O-O# 1-0\n\n'


def crowded_back_ranks(rng):
    """Kings and rooks anywhere at home, with some rights, and other pieces about."""
    while True:
        board = chess.Board(None, chess960=True)
        for color, rank in ((chess.WHITE, 0), (chess.BLACK, 7)):
            letters = ["K", "R", "R", *rng.choices("RNrq", k=rng.randint(0, 2))]
            for file, letter in zip(rng.sample(range(8), len(letters)), letters, strict=False):
                piece = chess.Piece.from_symbol(letter if color else letter.swapcase())
                board.set_piece_at(chess.square(file, rank), piece)
        for square in rng.sample(range(8, 56), 5):
            board.set_piece_at(square, chess.Piece.from_symbol(rng.choice("PPBNppbn")))
        board.turn = rng.choice(chess.COLORS)
        board.castling_rights = rng.getrandbits(64) | rng.getrandbits(64)
        board.castling_rights = board.clean_castling_rights()
        if not board.was_into_check():
            return board


def test_the_starts_have_their_usual_numbers():
    for number in range(960):
        fen = chess.Board.from_chess960_pos(number).fen()
        assert bestmove.position("chess960", options={"start": number}).position == fen
        assert Chess960(number).write(Chess960(number).start()) == fen
    assert bestmove.position("chess960").position == chess.STARTING_FEN


def test_a_random_game_from_each_start_has_the_moves_and_the_san_of_python_chess():
    rng, castlings = random.Random(0), 0
    for number in range(0, 960, 1 if LONG else 12):
        board = chess.Board.from_chess960_pos(number)
        position = start_game("chess960", {"start": number})
        while board.ply() < (300 if LONG else 70) and not position.result():
            legal = list(board.legal_moves)
            assert position.legal_moves() == sorted(map(str, legal)), board.fen()
            # Chance alone would move the king long before it cleared the way to castle.
            king = board.king(board.turn) if board.has_castling_rights(board.turn) else None
            keeping = [move for move in legal if move.from_square != king]
            move = rng.choice([*board.generate_castling_moves()] or keeping or legal)
            castlings += board.is_castling(move)
            san = board.san_and_push(move)
            assert position.transcribe(san)[0][1] == san
            assert position.notation() == board.fen()
        assert position.result() is None or board.is_game_over()
    assert castlings > 30


def test_castling_from_any_squares_agrees_with_python_chess():
    rng, rules, kinds = random.Random(1), Chess960(), set()
    for _ in range(1000):
        board = crowded_back_ranks(rng)
        legal, state = sorted(map(str, board.legal_moves)), rules.read(board.shredder_fen())
        for fen in (board.fen(), board.shredder_fen()):
            ours = bestmove.position("chess960", fen)
            assert (ours.position, ours.legal_moves) == (board.fen(), legal)
        assert (rules.write(state), rules.moves(state)) == (board.fen(), legal)
        for move in list(board.generate_castling_moves()):
            fen, san = board.fen(), board.san_and_push(move)
            (ours,) = bestmove.position("chess960", fen, moves=[san], include=["history"]).history
            assert (ours.move, ours.move_text, ours.position) == (move.uci(), san, board.fen())
            assert rules.write(rules.play(state, move.uci())) == board.fen()
            assert rules.texts(state, [move.uci()]) == [san]
            kinds.add(move.uci()[::2])
            board.pop()
    assert len(kinds) > 25


@pytest.mark.parametrize(
    ("fen", "paths"),
    [
        ("bqnb1rkr/pp3ppp/3ppn2/2p5/5P2/P2P4/NPP1P1PP/BQ1BNRKR w HFhf - 2 9", 8_146_062),
        ("2nnrbkr/p1qppppp/8/1ppb4/6PP/3PP3/PPP2P2/BQNNRBKR w HEhe - 1 9", 16_253_601),
        ("b1q1rrkb/pppppppp/3nn3/8/P7/1PPP4/4PPPP/BQNNRKRB w GE - 1 9", 6_417_013),
    ],
)
def test_perft_gives_the_well_known_counts(fen, paths):
    assert bestmove.perft("chess960", 5, fen) == paths


@pytest.mark.parametrize(
    ("rank", "move", "after"),
    [
        ("4K2R", "e1g1", "5RK1"),
        ("5K1R", "f1g1", "6KR"),  # a plain step, although castling would end there too
        ("5K1R", "f1h1", "5RK1"),
        ("5KR1", "f1g1", "5RK1"),
        ("6KR", "0-0", "5RK1"),
    ],
)
def test_castling_may_be_the_kings_own_move_where_that_is_no_step(rank, move, after):
    fen = bestmove.position("chess960", f"k7/8/8/8/8/8/8/{rank} w K", moves=[move]).position
    assert fen.startswith(f"k7/8/8/8/8/8/8/{after} b -")


@pytest.mark.parametrize(
    ("position", "cause"),
    [
        ("8/RK6 w K", "towards the h-file"),
        ("8/RK6 w C", "rook on c1"),
        ("K7/R7 w A", "back rank"),
        ("8/RRK5 w AB", "two rooks on one wing"),
        ("8/RK6 w Z", "the rooks' files"),
    ],
)
def test_a_right_that_cannot_be_is_refused_with_its_cause(position, cause):
    fen = f"7k/8/8/8/8/8/{position}"
    with pytest.raises(InvalidPositionError, match=cause):
        bestmove.position("chess960", fen)
    with pytest.raises(InvalidPositionError):
        bestmove.reference.search("chess960", fen, depth=1)
    with pytest.raises(InvalidPositionError) as refusal:
        bestmove.position("chess", fen)
    assert "960" not in refusal.value.detail


@pytest.mark.parametrize("search", [bestmove.search, bestmove.reference.search])
@pytest.mark.parametrize("right", "QA")
def test_chess_refuses_a_position_of_chess960_with_the_name_to_use(search, right):
    with pytest.raises(InvalidPositionError, match='use the game "chess960"'):
        search("chess", MATE_BY_CASTLING.replace("Q", right), depth=1)


@pytest.mark.parametrize(
    "variant", ["Chess960", "chess 960", "Fischerandom", "Fischer Random", "FRC", "wild/fr"]
)
def test_a_variant_tag_may_have_any_common_spelling(variant):
    assert bestmove.position("chess960", moves=record(variant)).result == "white"
    assert identify(IdentifyRequest(text=record(variant))).game == "chess960"
    with pytest.raises(IllegalMoveError, match='Use the game "chess960"'):
        bestmove.position("chess", moves=record(variant))


def test_a_position_is_told_by_its_rights_to_castle():
    assert identify(IdentifyRequest(text=MATE_BY_CASTLING)).game == "chess960"
    assert identify(IdentifyRequest(text=chess.STARTING_FEN)).game == "chess"


def test_a_file_may_mix_it_with_chess(tmp_path):
    italian = "1. e4 e5 2. Nf3 Nc6 3. Bc4 Bc5 4. O-O *\n\n"
    source, out = tmp_path / "mixed.pgn", tmp_path / "reviewed.pgn"
    source.write_text(
        f'{record("Fischerandom")}[Event "A"]\n{italian}[Variant "Standard"]\n{italian}'
    )
    rows = run_job(source, tmp_path / "rows.jsonl", "--depth", 1, command="review").rows
    assert [row["moves"][-1]["move"] for row in rows] == ["b1a1", "e1g1", "e1g1"]

    assert run_job(source, out, "--depth", 1, command="review").status == 0
    text = io.StringIO(out.read_text())
    games = [chess.pgn.read_game(text) for _ in rows]
    assert [(game.errors, game.board().chess960, game.end().san()) for game in games] == [
        ([], True, "O-O-O#"),
        ([], False, "O-O"),
        ([], False, "O-O"),
    ]


@pytest.mark.parametrize("moves", ["Nd3 Nd6", '[Variant "From Position"] 1. Nd3 Nd6'])
def test_an_annotated_record_states_the_variant_and_the_start(server, moves):
    request = {"options": {"start": 0}, "moves": moves, "depth": 1}
    accept = {"Accept": "application/x-chess-pgn"}
    text = server.post("/v1/games/chess960/review", request, headers=accept).text
    game = chess.pgn.read_game(io.StringIO(text))
    assert (game.errors, game.headers["Variant"]) == ([], "Chess960")
    assert game.board().chess960_pos() == 0


@pytest.mark.parametrize(
    ("position", "fields"), [(None, {"depth": 5}), ("8/8/3rk3/8/8/8/8/Q3K3 w", {"nodes": 1})]
)
def test_it_has_the_model_and_the_tables_of_chess(position, fields):
    ours, usual = (bestmove.search(game, position, **fields) for game in ("chess960", "chess"))
    assert (ours.value, ours.win_chance, ours.exact) == (usual.value, usual.win_chance, usual.exact)


def test_a_player_may_be_given_a_model_of_chess():
    player = {"depth": 1, "model": SHIPPED / "chess.model"}
    assert len(bestmove.match("chess960", player, player, games=1, workers=1).records) == 1


def test_self_play_begins_at_many_starts_and_a_record_with_none_at_the_usual_one():
    position = start_game("chess", None)
    position.use(model_of("chess").in_core)
    game = position.self_play()
    lines = {line.split()[1]: line for line in (game.play(seed, 20) for seed in range(16))}
    assert len(lines) > 2
    assert all(game.samples(line.encode())[0] for line in lines.values())
    usual = lines["@518"].encode()
    assert game.samples(usual.replace(b" @518", b"")) == game.samples(usual)
    with pytest.raises(bestmove.Error, match="no start 960"):
        game.samples(b"0 @960 1")
