"""Compiled games with no estimate and no model, against OpenSpiel's C++ MCTS."""

import re
import time
from collections.abc import Callable, Iterator
from functools import partial
from random import Random
from typing import Any, NamedTuple

import pyspiel

import bestmove
from benchmarks.matches import equal_time
from benchmarks.matches.equal_time import Rival
from benchmarks.matches.match import Played
from benchmarks.report import Row
from bestmove import examples
from bestmove.learning.arena import Pairing

MOVE_MS = 20
EXPLORATION = 1.0
OPENING_PLIES = 2


def breakthrough_name(word: str) -> str:
    """OpenSpiel's first player starts on the highest rows."""
    origin, target = (f"{a}{9 - int(n)}" for a, n in re.findall(r"(\w)(\d)", word))
    return f"{origin}{'x' if '*' in word else '-'}{target}"


def ultimate_name(word: str) -> str:
    board, row, column = map(int, re.findall(r"\d", word))
    return f"{'abcdefghi'[board % 3 * 3 + column]}{board // 3 * 3 + row + 1}"


class Contest(NamedTuple):
    ours: Callable[[], Any]
    theirs: str
    name: Callable[[str], str]
    """From the last action of their turn, to our move."""
    target: float


CONTESTS = {
    "Ultimate tic-tac-toe": Contest(
        examples.UltimateTicTacToe, "ultimate_tic_tac_toe", ultimate_name, 0.4
    ),
    "9 × 9 Hex": Contest(partial(examples.Hex, 9), "hex(board_size=9)", str, 0.4),
    "8 × 8 Breakthrough": Contest(examples.Breakthrough, "breakthrough", breakthrough_name, 0.6),
}


class Peer:
    """It has no clock, so each search gets as many simulations as the last would have made."""

    def __init__(self, contest: Contest, seed: int) -> None:
        self.game, self.name, self.seed = pyspiel.load_game(contest.theirs), contest.name, seed
        self.state, self.plies = self.game.new_initial_state(), 0
        self.simulations, self.seconds = 300.0, 0.0
        self._search()
        self.seconds = 0

    def reply(self, moves: list[str]) -> str:
        for move in moves[self.plies :]:
            self.state = dict(self._turns(self.state))[move]
        self.plies, mover = len(moves) + 1, self.state.current_player()
        while self.state.current_player() == mover:
            word = self.state.action_to_string(action := self._search())
            self.state.apply_action(action)
        return self.name(word)

    def _search(self) -> int:
        playouts = pyspiel.RandomRolloutEvaluator(1, self.seed + self.plies)
        count = round(self.simulations)
        bot = pyspiel.MCTSBot(self.game, playouts, EXPLORATION, count, 1000, True, self.seed, False)
        started = time.perf_counter()
        action = bot.step(self.state)
        spent = time.perf_counter() - started
        self.seconds += spent
        # A search that solves its position ends early, and says nothing of the pace.
        self.simulations = max(100, count * min(MOVE_MS / 1000 / spent, 2 if self.plies else 99))
        return action

    def _turns(self, state: Any) -> Iterator[tuple[str, Any]]:
        for action in state.legal_actions():
            after = state.child(action)
            if after.current_player() == state.current_player():
                yield from self._turns(after)
            else:
                yield self.name(state.action_to_string(action)), after


def play(title: str, our_ms: float, pairing: Pairing) -> Played:
    peer = Peer(CONTESTS[title], Random(str(pairing)).getrandbits(30))
    played = equal_time.play_against(peer.reply, CONTESTS[title].ours(), our_ms, pairing)
    return played._replace(their_seconds=peer.seconds)


def openings(game: Any) -> Iterator[list[str]]:
    generator = Random(0)
    while True:
        moves: list[str] = []
        for _ in range(OPENING_PLIES):
            moves.append(generator.choice(bestmove.position(game, moves=moves).legal_moves))
        yield moves


def run(scale: float) -> Iterator[Row]:
    for title, contest in CONTESTS.items():
        rival = Rival("OpenSpiel's MCTS", MOVE_MS, contest.target)
        yield equal_time.race(title, rival, partial(play, title), openings(contest.ours()), scale)
