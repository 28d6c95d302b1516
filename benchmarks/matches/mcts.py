"""Games written in Python against OpenSpiel's C++ MCTS. Here they have no model."""

import re
import time
from collections.abc import Callable, Iterator
from functools import partial
from random import Random
from typing import Any, NamedTuple

import pyspiel

from benchmarks.games import ready_made
from benchmarks.matches import equal_time
from benchmarks.matches.cpu_time import MOVE_MS, play_by_cpu_time
from benchmarks.matches.equal_time import Rival
from benchmarks.matches.match import Played
from benchmarks.matches.openings import random_openings
from benchmarks.report import Row
from bestmove import examples
from bestmove.examples.morris import NAMES
from bestmove.learning.arena import Pairing

EXPLORATION = 1.0
LEAST_SIMULATIONS = 2
"""The first only adds the root."""


def breakthrough_name(words: list[str]) -> str:
    """OpenSpiel's first player starts on the highest rows."""
    origin, target = (f"{a}{9 - int(n)}" for a, n in re.findall(r"(\w)(\d)", words[0]))
    return f"{origin}{'x' if '*' in words[0] else '-'}{target}"


def ultimate_name(words: list[str]) -> str:
    board, row, column = map(int, re.findall(r"\d", words[-1]))
    return f"{'abcdefghi'[board % 3 * 3 + column]}{board // 3 * 3 + row + 1}"


def morris_name(words: list[str]) -> str:
    """To OpenSpiel, taking a man is an action of its own."""
    return "x".join("-".join(NAMES[int(n)] for n in re.findall(r"\d+", word)) for word in words)


class Contest(NamedTuple):
    title: str
    ours: Callable[[], Any]
    theirs: str
    name: Callable[[list[str]], str] | None
    """From the actions of their turn to our move. None if that is the action's number."""
    opening_plies: int = 2


CONTESTS = {
    "breakthrough": Contest(
        "8 × 8 Breakthrough", examples.Breakthrough, "breakthrough", breakthrough_name
    ),
    "ultimate": Contest(
        "Ultimate tic-tac-toe", examples.UltimateTicTacToe, "ultimate_tic_tac_toe", ultimate_name
    ),
    "hex9": Contest("9 × 9 Hex", ready_made.hex9, "hex(board_size=9)", "".join),
    "morris": Contest("Nine men's morris", examples.Morris, "nine_mens_morris", morris_name),
    "lines_of_action": Contest(
        "OpenSpiel's Lines of Action", ready_made.lines_of_action, "lines_of_action", None
    ),
    "oware": Contest("OpenSpiel's Oware", ready_made.oware, "oware", None, opening_plies=4),
}
TARGETS = {"ultimate": 0.4, "hex9": 0.4, "breakthrough": 0.6}
LINES = list(CONTESTS)


class Peer:
    """It has no clock, so each search gets as many simulations as the last would have made."""

    def __init__(self, contest: Contest, seed: int) -> None:
        self.game, self.name, self.seed = pyspiel.load_game(contest.theirs), contest.name, seed
        self.state, self.plies = self.game.new_initial_state(), 0
        self.simulations, self.seconds = 10.0, 0.0
        self._search(most_growth=1000)
        self._search()
        self.seconds = 0

    def reply(self, moves: list[str]) -> str | None:
        """None if the game has reached OpenSpiel's limit on its length."""
        for move in moves[self.plies :]:
            if not self.state.is_terminal():
                self.state = dict(self._turns(self.state, []))[move]
        if self.state.is_terminal():
            return None
        self.plies, mover, words = len(moves) + 1, self.state.current_player(), []
        while self.state.current_player() == mover:
            words.append(self.state.action_to_string(action := self._search()))
            self.state.apply_action(action)
        return self._named(words, action)

    @property
    def is_drawn(self) -> bool:
        return self.state.is_terminal() and self.state.player_return(0) == 0

    def _search(self, most_growth: float = 2) -> int:
        playouts = pyspiel.RandomRolloutEvaluator(1, self.seed + self.plies)
        count = round(self.simulations)
        bot = pyspiel.MCTSBot(self.game, playouts, EXPLORATION, count, 1000, True, self.seed, False)
        started = time.thread_time()
        action = bot.step(self.state)
        spent = time.thread_time() - started
        self.seconds += spent
        # A search that solves its position ends early, and says nothing of the pace.
        growth = min(MOVE_MS / 1000 / spent, most_growth)
        self.simulations = min(max(count * growth, LEAST_SIMULATIONS), 10**6)
        return action

    def _turns(self, state: Any, before: list[str]) -> Iterator[tuple[str, Any]]:
        for action in state.legal_actions():
            after, words = state.child(action), [*before, state.action_to_string(action)]
            if after.current_player() == state.current_player():
                yield from self._turns(after, words)
            else:
                yield self._named(words, action), after

    def _named(self, words: list[str], action: int) -> str:
        return self.name(words) if self.name else str(action)


def play(line: str, fields: dict[str, Any], our_ms: float, pairing: Pairing) -> Played:
    peer = Peer(CONTESTS[line], Random(str(pairing)).getrandbits(30))
    played = play_by_cpu_time(CONTESTS[line].ours(), pairing, fields, our_ms, peer.reply)
    return Played(0.5 if peer.is_drawn else played.points, played.our_seconds, peer.seconds)


def race(line: str, fields: dict[str, Any], target: float | None, scale: float) -> Row:
    """`fields` are our player's, apart from its time."""
    contest, rival = CONTESTS[line], Rival("OpenSpiel's MCTS", MOVE_MS, target)
    openings = random_openings(contest.ours(), contest.opening_plies)
    return equal_time.race(contest.title, rival, partial(play, line, fields), openings, scale)


def run(scale: float, lines: list[str] | None = None) -> Iterator[Row]:
    for line in lines or TARGETS:
        yield race(line, {"model": None}, TARGETS.get(line), scale)
