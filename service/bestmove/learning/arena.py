"""Plays games between two players, on several cores."""

import functools
import math
import random
import time
from collections.abc import Generator, Iterable, Iterator, Sequence
from typing import NamedTuple

from bestmove._core import games as core
from bestmove.control import Control
from bestmove.errors import AmbiguousMoveError, IllegalMoveError
from bestmove.games.catalog import sides_of, start_game
from bestmove.games.python.custom import Custom
from bestmove.learning.answers import GameRecord, Turn
from bestmove.learning.players import Engine, Player
from bestmove.learning.sharing import Cancelled, on_processes, on_threads

LONGEST_GAME = 1000
"""After this many plies, a game is a draw."""


class Pairing(NamedTuple):
    opening: list[str]
    """Written as the game lists its moves."""
    first_side: int
    """The first player's: 0 for the side that starts the game."""
    position: str | None = None
    """Where the opening begins, if not at the game's start."""


class Seeds(NamedTuple):
    engines: int
    dice: int
    """The same in both games of a pair."""


def both_ways(openings: Iterable[list[str]]) -> Iterator[Pairing]:
    return (Pairing(opening, side) for opening in openings for side in (0, 1))


class Arena(NamedTuple):
    """A game, and the means to play it."""

    game: str | Custom
    options: dict[str, int] | None
    workers: int
    random: random.Random

    def start(self, moves: list[str], set_up: str | None = None) -> core.Position:
        return _start(self.game, self.options, moves, set_up)

    def play(
        self,
        players: Sequence[Player],
        pairings: Iterable[Pairing],
        deadline: float = math.inf,
        stopped: Cancelled = lambda: False,
    ) -> Generator[GameRecord, None, None]:
        """The games in order, as they are asked for. Those unfinished at the deadline are lost."""
        holds_gil = self.workers > 1 and self.start([]).is_interpreted()
        return (on_processes if holds_gil else on_threads)(
            functools.partial(_play_one, self.options, players),
            self.game,
            zip(pairings, self._seeds(), strict=False),
            self.workers,
            lambda: stopped() or time.monotonic() > deadline,
        )

    def _seeds(self) -> Iterator[Seeds]:
        """From a generator of their own, so that they do not depend on the openings."""
        own = random.Random(self.random.random())
        pairs = iter(lambda: (own.getrandbits(63), own.getrandbits(63)), None)
        return (Seeds(seed, dice=sum(pair)) for pair in pairs for seed in pair)


def _play_one(
    options: dict[str, int] | None,
    players: Sequence[Player],
    game: str | Custom,
    seeded: tuple[Pairing, Seeds],
    cancelled: Cancelled,
) -> GameRecord | None:
    (pairing, seeds), names = seeded, sides_of(game)
    position, side = _start(game, options, pairing.opening, pairing.position), pairing.first_side
    control = Control(cancelled=cancelled)
    return _Game(position, pairing, players, names[side], names[1 - side], control, seeds).play()


def _start(
    game: str | Custom, options: dict[str, int] | None, moves: list[str], set_up: str | None
) -> core.Position:
    position = start_game(game, options)
    if set_up is not None:
        position.set(set_up)
    position.play(moves)
    return position


class _Game:
    def __init__(
        self,
        position: core.Position,
        pairing: Pairing,
        players: Sequence[Player],
        first_side: str,
        second_side: str,
        control: Control,
        seeds: Seeds,
    ) -> None:
        self._position, self._players = position, players
        self._sides = [first_side, second_side]
        self._control, self._seed = control, seeds.engines
        self._dice = random.Random(seeds.dice)
        self._set_up, self._moves = pairing.position, list(pairing.opening)
        self._turns: list[Turn] = []
        self._made, self._spent_ms = [0, 0], [0.0, 0.0]

    def play(self) -> GameRecord | None:
        """None if the game was abandoned. Draws are claimed at once."""
        position, cancelled = self._position, self._control.cancelled
        assert cancelled
        opening, result = len(self._moves), position.result()
        while not (result or cancelled()):
            if position.can_claim_draw() or len(self._moves) >= LONGEST_GAME:
                result = "draw"
            elif rolled := roll(position, self._dice):
                self._moves.append(rolled)
                self._turns.append(Turn("chance"))
                result = position.result()
            else:
                mover = self._sides.index(position.to_move())
                result = position.result() if self._move(mover) else self._sides[1 - mover]
        if cancelled() or not result:
            return None
        return GameRecord(
            position=self._set_up,
            moves=self._moves,
            opening=opening,
            turns=self._turns,
            first_side=self._sides[0],
            result=result,
            points={self._sides[0]: 1, "draw": 0.5}.get(result, 0),
            time_ms=(self._spent_ms[0], self._spent_ms[1]),
        )

    def _move(self, mover: int) -> bool:
        """False if the player resigns, or runs out of time."""
        player, made, turn = self._players[mover], self._made[mover], Turn(self._sides[mover])
        started = time.perf_counter()
        move: object
        if isinstance(player, Engine):
            answer = player.search(
                self._position, made, self._spent_ms[mover], self._seed, self._control
            )
            move, turn.value, turn.outcome = answer.best_move, answer.value, answer.outcome
        else:
            move = player(list(self._moves))
        self._spent_ms[mover] += (time.perf_counter() - started) * 1000
        clock_ms = isinstance(player, Engine) and player.clock_ms(made, self._spent_ms[mover])
        if move is None or (clock_ms or 0) < 0:
            return False
        text = str(move) if isinstance(player, Engine) else self._as_listed(str(move), mover)
        self._position.play([text])
        self._moves.append(text)
        self._turns.append(turn)
        self._made[mover] += 1
        return True

    def _as_listed(self, text: str, mover: int) -> str:
        """A function's move, which may be in any form that the game reads."""
        if text in (legal := self._position.legal_moves()):
            return text
        plies = len(self._moves)
        try:
            self._position.play([text])
            played = moves_of(self._position)[plies:]
            self._position.take_back_to(plies)
        except (IllegalMoveError, AmbiguousMoveError):
            played = []
        if len(played) == 1:  # A transcript may leave out a pass, but a player may not.
            return played[0]
        name = ("first", "second")[mover]
        raise IllegalMoveError(
            f'The {name} player gave "{text[:100]}" at "{self._position.notation()}". '
            f"Legal moves: {', '.join(legal)}.",
            name,
        )


def roll(position: core.Position, dice: random.Random) -> str | None:
    """Plays a random roll, if dice come next."""
    if not (probabilities := position.probabilities()):
        return None
    (rolled,) = dice.choices(position.legal_moves(), probabilities)
    position.play([rolled])
    return rolled


def moves_of(position: core.Position) -> list[str]:
    return [move for move, *_ in position.history(None, None)]
