"""Holds the book and the endgame tables to one ply of minimax over the reference's moves.

If every entry of the tables passes, all are true, by induction on the distance to the end or to the
move counter's next reset. The book rests on its deepest positions, which only a solver can check.
"""

from collections.abc import Callable, Iterator
from random import Random

from bestmove._core import DATA_FOLDERS
from bestmove.crosscheck.cases import Case, Evidence, expect, position_of, require
from bestmove.crosscheck.subjects import checks_of, unpack_position
from bestmove.errors import InvalidPositionError
from bestmove.games.run import set_up
from bestmove.reference import notation
from bestmove.reference.rules import Rules, State
from bestmove.reference.twins import find_twin, twin_classes

Result = tuple[str, int]
"""The mover's outcome, and the plies to a win or a loss."""

BOOK_SAMPLES_PER_LAYER = 2


def samples(game: str, seed: int, each: int) -> Iterator[Case]:
    """So many positions of each of the game's tables for each side to move, or of its book."""
    rng = Random(f"{seed} {game} lookup")
    for plies in [*range(checks_of(game).book_plies)] * each * BOOK_SAMPLES_PER_LAYER:
        yield _opening(game, plies, rng) | {"lookup": True}
    files = {file.stem for folder in DATA_FOLDERS for file in folder.glob(f"{game}-*.table")}
    for name in sorted(files) if game in twin_classes() else []:
        one, other = name.removeprefix(f"{game}-").split("v")
        for mover, waiter in [(one, other), (other, one)] * each:
            yield _ending(game, mover, waiter, rng) | {"lookup": True}


def check_lookup(case: Case) -> Evidence:
    game, request = unpack_position(case)
    rules = find_twin(game, request.options)
    state = notation.set_up(rules, request)

    def stored(position: State, to_reset: bool = False) -> Result | None:
        if not rules.moves(position):
            return ("loss" if rules.utility(position, 0) < 0 else "draw", 0)
        written = position_of(case) | {"position": rules.write(position), "moves": []}
        return set_up(*unpack_position(written)).look_up(to_reset)

    def left_to_reset(position: State) -> Result | None:
        found = stored(position, to_reset=True)
        if found and rules.reversible_plies(position) == 0:
            return found[0], 0
        return ("draw", 0) if found and found[1] == rules.draw_plies else found

    if not rules.moves(state):
        return Evidence.RULES
    truth = _best(rules, state, stored)
    if truth is None:
        require(not rules.is_in_shipped_data(state), "A position that follows is not stored.")
        return Evidence.RULES
    expect("the stored outcome and plies", stored(state), truth)
    to_reset = stored(state, to_reset=True)
    if to_reset or (rules.draw_plies and rules.is_in_shipped_data(state)):
        truth = _best(rules, state, left_to_reset)
        expect("the stored outcome and plies to a reset of the counter", to_reset, truth)
    return Evidence.REFERENCE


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


def _opening(game: str, plies: int, rng: Random) -> Case:
    case: Case = {"game": game, "moves": []}
    position = set_up(*unpack_position(case))
    for _ in range(plies):
        case["moves"].append(rng.choice(position.legal_moves()))
        position.play(case["moves"][-1:])
    return case


def _ending(game: str, mover: str, waiter: str, rng: Random) -> Case:
    """A legal position with these pieces, in the notation that answers use."""
    while True:
        case = {"game": game, "position": find_twin(game).scatter(mover, waiter, rng)}
        try:
            return case | {"position": set_up(*unpack_position(case)).notation()}
        except InvalidPositionError:
            continue
