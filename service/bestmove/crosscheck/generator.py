"""Seeded random cases about a game."""

import itertools
from collections.abc import Iterator
from random import Random

from bestmove.crosscheck.cases import Case
from bestmove.crosscheck.games import describe
from bestmove.crosscheck.oracle import ask_within
from bestmove.crosscheck.subjects import ask_core, checks_of, reads_positions, unpack_position
from bestmove.games.run import set_up

LONGEST_GAME = 120
HISTORY = 10  # moves left out of a case's position, for the rules on repetition
DEEPEST = 14


def game_cases(name: str, rng: Random) -> Iterator[Case]:
    """Without end: a random game for the rules, then searches at its start and within it."""
    for start in itertools.cycle(checks_of(name).starts):
        start = {"game": name, **start}
        moves = _random_game(start, rng)
        yield start | {"moves": moves}
        yield _every_value(_rolled(start, rng), rng)
        for make in MODES * 2:
            # Wins, draws and passes gather near the end, where values can also be proven.
            left = rng.choice([rng.randint(0, len(moves)), rng.randint(1, 6), rng.randint(4, 14)])
            position = _rolled(_after(start, moves[: max(0, len(moves) - left)]), rng)
            yield make(position | _extras(position, rng), rng)


def in_every_mode(position: Case, rng: Random) -> list[Case]:
    rules, position = position, _rolled(position, rng)
    textbook = [_textbook_by(algorithm, position) for algorithm in ("minimax", "alphabeta")]
    return [rules, *textbook, *(make(position, rng) for make in (_full_width, _solve, _engine))]


def _random_game(start: Case, rng: Random) -> list[str]:
    """Some games are played with care, to last longer, and some go back and forth, to repeat."""
    care = rng.choice([0, 0, 0.5, 0.9])
    dither = rng.choice([0, 0, 0.8])
    position = set_up(*unpack_position(start))
    moves: list[str] = []
    while len(moves) < LONGEST_GAME and (legal := position.legal_moves()):
        # A move back has the same characters in another order.
        back = [move for move in legal if len(moves) > 1 and sorted(move) == sorted(moves[-2])]
        if probabilities := position.probabilities():
            (move,) = rng.choices(legal, probabilities)
        elif back and rng.random() < dither:
            move = back[0]
        elif rng.random() < care:
            move = str(ask_core(start | {"moves": moves, "nodes": 100}).best_move)
        else:
            move = rng.choice(legal)
        position.play([move])
        moves.append(move)
    return moves


def _after(start: Case, moves: list[str]) -> Case:
    if len(moves) <= HISTORY or not reads_positions(start):
        return start | {"moves": moves} if moves else start
    position = describe(start | {"moves": moves[:-HISTORY]}).position
    return start | {"position": position, "moves": moves[-HISTORY:]}


def _rolled(position: Case, rng: Random) -> Case:
    """After any rolls that come next, so that it can be searched."""
    while (described := describe(position)).probabilities:
        roll = rng.choices(described.legal_moves, described.probabilities)
        position = position | {"moves": [*position.get("moves", []), *roll]}
    return position


def _extras(position: Case, rng: Random) -> Case:
    legal = describe(position).legal_moves
    extras: Case = {}
    if legal and (rng.random() < 0.2 or len(legal) > 60):
        extras["search_moves"] = rng.sample(legal, rng.randint(1, min(len(legal), 4)))
    if rng.random() < 0.25:
        few = len(extras.get("search_moves", legal)) <= 9
        extras["multipv"] = rng.choice([1, 2, 3, "all"]) if few else 2
    return extras


def _deepest(position: Case, algorithm: str, nodes: int) -> tuple[int, bool]:
    """The greatest depth that `algorithm` reaches with these nodes, and whether that is exact."""
    exact = False
    for depth in range(1, DEEPEST + 1):
        answer = ask_within(position | {"algorithm": algorithm, "depth": depth}, nodes)
        if answer is None:
            return max(1, depth - 1), exact
        exact = answer.exact
    return DEEPEST, exact


def _some_nodes(position: Case, rng: Random) -> int:
    checks = checks_of(position["game"])
    return rng.choice([checks.reference_nodes // 2, checks.core_nodes // 4])


def _textbook(position: Case, rng: Random) -> Case:
    algorithm = rng.choice(["alphabeta", "alphabeta", "minimax"])
    if rng.random() < 0.2:
        return _textbook_by("minimax", position) | {"algorithm": algorithm, "compare": True}
    return _textbook_by(algorithm, position)


def _textbook_by(algorithm: str, position: Case) -> Case:
    depth, _ = _deepest(position, algorithm, checks_of(position["game"]).reference_nodes)
    return position | {"algorithm": algorithm, "depth": depth}


def _full_width(position: Case, rng: Random) -> Case:
    depth, _ = _deepest(position, "alphabeta", _some_nodes(position, rng))
    extra: Case = rng.choice([{}, {}, {}, {"threads": 2}, {"compare": depth <= 4}])
    return position | {"algorithm": "full_width", "depth": depth} | extra


def _every_value(position: Case, rng: Random) -> Case:
    """Valuing each move meets the same positions with many windows, which tries the table hard."""
    depth, _ = _deepest(position, "alphabeta", checks_of(position["game"]).core_nodes // 10)
    few = len(position.get("search_moves") or describe(position).legal_moves) <= 12
    return position | {"algorithm": "full_width", "depth": depth, "multipv": "all" if few else 4}


def _solve(position: Case, rng: Random) -> Case:
    """With no limit where the textbook finds the exact value, and otherwise cut short."""
    _, exact = _deepest(position, "alphabeta", checks_of(position["game"]).core_nodes // 4)
    limit = {} if exact and "multipv" not in position else {"nodes": rng.choice([300, 20_000])}
    extra: Case = rng.choice([{}, {}, {}, {"threads": 2}])
    return position | {"solve": True} | limit | extra


def _engine(position: Case, rng: Random) -> Case:
    nodes = checks_of(position["game"]).core_nodes // 4
    limits: list[Case] = [
        {"nodes": rng.randint(1, 300)},
        {"nodes": nodes},
        {"nodes": nodes, "depth": rng.randint(1, 6)},
        {"nodes": nodes, "threads": 2},
        {"nodes": nodes, "level": rng.randint(1, 9), "seed": rng.randrange(1000)},
    ]
    return position | rng.choice(limits)


MODES = [_textbook, _full_width, _every_value, _solve, _engine]
