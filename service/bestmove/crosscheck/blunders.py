"""Holds the selective search's shallow moves to what `multipv` and full width see at that depth.

Pruning may overlook a move now and then, so one blunder is no fault. Many are.
"""

import itertools
from collections.abc import Iterator
from random import Random
from typing import NamedTuple

from bestmove.crosscheck.cases import Case
from bestmove.crosscheck.games import describe
from bestmove.crosscheck.generator import LONGEST_GAME
from bestmove.crosscheck.subjects import ask_core, checks_of
from bestmove.games.answers import MoveValue

DEPTHS = (1, 2, 3)
ALLOWED_SHARE = 0.005
ALLOWED_BY_CHANCE = 3


class Survey(NamedTuple):
    searches: int
    blunders: list[Case]

    @property
    def passed(self) -> bool:
        return len(self.blunders) <= ALLOWED_BY_CHANCE + ALLOWED_SHARE * self.searches


def survey(game: str, seed: int, positions: int) -> Survey | None:
    """Searches positions from weak play at each depth. None for a game that is never pruned."""
    margin = checks_of(game).blunder
    if margin is None or positions == 0:
        return None
    played = itertools.islice(_weak_play(game, Random(f"{seed} {game}")), positions)
    cases = [position | {"depth": depth} for position in played for depth in DEPTHS]
    return Survey(len(cases), [case for case in cases if _is_blunder(case, margin)])


def _weak_play(game: str, rng: Random) -> Iterator[Case]:
    """Some positions of games in which a third of the moves are random."""
    while True:
        position: Case = {"game": game, "moves": []} | (checks_of(game).surveyed or {})
        while len(position["moves"]) < LONGEST_GAME and (legal := describe(position).legal_moves):
            if rng.random() < 1 / 4:
                yield position
            considered = rng.sample(legal, 1) if rng.random() < 1 / 3 else legal
            move = ask_core(position | {"depth": 1, "search_moves": considered}).best_move
            position = position | {"moves": [*position["moves"], move]}


def _is_blunder(case: Case, margin: float) -> bool:
    move = ask_core(case).best_move
    best, played = _best_and_played(case, move)
    if best.value - played.value >= margin and not best.outcome == played.outcome == "loss":
        return True
    # Full width has an estimate of its own, so only what it proves can be compared.
    rivals = case | {"algorithm": "full_width", "search_moves": list({best.move, played.move})}
    best, played = _best_and_played(rivals, move)
    return played.outcome == "loss" != best.outcome


def _best_and_played(case: Case, move: str | None) -> tuple[MoveValue, MoveValue]:
    listed = ask_core(case | {"multipv": "all"}).moves or []
    return listed[0], next(verdict for verdict in listed if verdict.move == move)
