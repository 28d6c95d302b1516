"""Holds the book and the endgame tables to one ply of minimax over the reference's moves.

If every entry of the tables passes, all are true, by induction on the distance to the end. The book
rests on its positions of eight stones, which only a solver can check.
"""

import re
from collections.abc import Callable, Iterator
from random import Random

from bestmove._core import DATA_FOLDERS
from bestmove.crosscheck.cases import Case, Evidence, expect, position_of, require
from bestmove.crosscheck.subjects import unpack_position
from bestmove.errors import InvalidPositionError
from bestmove.games.run import set_up
from bestmove.reference import notation
from bestmove.reference.rules import Rules, State
from bestmove.reference.twins import find_twin

Result = tuple[str, int]
"""The mover's outcome, and the plies to a win or a loss."""

BOOK_SAMPLES_PER_LAYER = 2
SHIPPED_PIECES = 4
LAST_FULL_LAYER = 7  # stones: the book has every move of these positions


def samples(game: str, seed: int, each: int) -> Iterator[Case]:
    """So many positions of each of the game's tables for each side to move, or of its book."""
    rng = Random(f"{seed} {game} lookup")
    if game == "connect4":
        for stones in [*range(LAST_FULL_LAYER + 1)] * each * BOOK_SAMPLES_PER_LAYER:
            yield _opening(stones, rng) | {"lookup": True}
    files = {file.stem for folder in DATA_FOLDERS for file in folder.glob(f"{game}-*.table")}
    for name in sorted(files) if game in _PLACERS else []:
        one, other = name.removeprefix(f"{game}-").split("v")
        for mover, waiter in [(one, other), (other, one)] * each:
            yield _ending(game, mover, waiter, rng) | {"lookup": True}


def check_lookup(case: Case) -> Evidence:
    game, request = unpack_position(case)
    rules = find_twin(game, request.options).rules
    state = notation.set_up(rules, request)

    def stored(position: State) -> Result | None:
        if not rules.moves(position):
            return ("loss" if rules.utility(position, 0) < 0 else "draw", 0)
        written = position_of(case) | {"position": rules.write(position), "moves": []}
        return set_up(*unpack_position(written)).look_up()

    if not rules.moves(state):
        return Evidence.RULES
    truth = _best(rules, state, stored)
    if truth is None:
        require(not _is_shipped(case, rules.write(state)), "A position that follows is not stored.")
        return Evidence.RULES
    expect("the stored outcome and plies", stored(state), truth)
    return Evidence.REFERENCE


def _is_shipped(case: Case, position: str) -> bool:
    """Whether the package should hold every position that follows this one."""
    if case["game"] == "chess":
        placement, _, castling, *_ = position.split()
        return sum(map(str.isalpha, placement)) <= SHIPPED_PIECES and castling == "-"
    if case["game"] == "checkers":
        return len(re.findall(r"\d+", position)) <= SHIPPED_PIECES
    stones = position.count("X") + position.count("O")
    return case["game"] == "connect4" and "options" not in case and stones <= LAST_FULL_LAYER


def _best(rules: Rules, state: State, stored: Callable[[State], Result | None]) -> Result | None:
    """None if a move leads to a position that is not stored."""
    replies = []
    for move in rules.moves(state):
        if (reply := stored(rules.play(state, move))) is None:
            return None
        replies.append(reply)
    if wins := [plies for outcome, plies in replies if outcome == "loss"]:
        return "win", min(wins) + 1
    if any(outcome == "draw" for outcome, _ in replies):
        return "draw", 0
    return "loss", max(plies for _, plies in replies) + 1


def _opening(stones: int, rng: Random) -> Case:
    case: Case = {"game": "connect4", "moves": []}
    position = set_up(*unpack_position(case))
    for _ in range(stones):
        case["moves"].append(rng.choice(position.legal_moves()))
        position.play(case["moves"][-1:])
    return case


def _ending(game: str, mover: str, waiter: str, rng: Random) -> Case:
    """A legal position with these pieces, in the notation that answers use."""
    while True:
        case = {"game": game, "position": _PLACERS[game](mover, waiter, rng)}
        try:
            return case | {"position": set_up(*unpack_position(case)).notation()}
        except InvalidPositionError:
            continue


def _place_chess_men(mover: str, waiter: str, rng: Random) -> str:
    turn = rng.choice("wb")
    men = mover + waiter.lower()
    squares = list((men if turn == "w" else men.swapcase()).ljust(64, "."))
    rng.shuffle(squares)
    ranks = "/".join("".join(squares[first : first + 8]) for first in range(0, 64, 8))
    for empty in range(8, 0, -1):
        ranks = ranks.replace("." * empty, str(empty))
    return f"{ranks} {turn}"


def _place_checkers(mover: str, waiter: str, rng: Random) -> str:
    colors = rng.sample("BW", 2)
    squares = iter(rng.sample(range(1, 33), len(mover + waiter)))
    sides = [
        color + ",".join(f"{piece.strip('M')}{next(squares)}" for piece in pieces)
        for color, pieces in zip(colors, (mover, waiter), strict=True)
    ]
    return ":".join([colors[0], *sides])


_PLACERS = {"chess": _place_chess_men, "checkers": _place_checkers}
