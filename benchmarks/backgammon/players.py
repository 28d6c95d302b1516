"""GNU Backgammon, with no cube and no Jacoby rule, and the models to measure beside it."""

import os
import subprocess
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from random import Random

from benchmarks.inputs import find_engine
from bestmove.examples import Backgammon
from bestmove.examples.backgammon.rules import Move, State

GAME = Backgammon()
MOVE_MS = float(os.environ.get("BESTMOVE_BACKGAMMON_MS", "100"))


def contestants() -> Iterator[tuple[str, Backgammon]]:
    """The game with each of the models in BESTMOVE_BACKGAMMON_MODELS, or else with its own."""
    for path in os.environ.get("BESTMOVE_BACKGAMMON_MODELS", "").split(os.pathsep):
        game = Backgammon()
        if path:
            game.model = str(Path(path).resolve())
        yield f"`{Path(path).name}`" if path else "its own model", game


class Peer:
    def __init__(self, process: subprocess.Popen[str]) -> None:
        self._process, self._lock = process, threading.Lock()

    def play(self, state: State, plies: int) -> Move:
        """With 0 plies, its quickest."""
        return GAME.read_move(state, self.ask(f"{position_id(state)} {plies} {state.roll}"))

    def equity(self, state: State, plies: int) -> float:
        """For the side that is about to roll."""
        return float(self.ask(f"{position_id(state)} {plies}"))

    def ask(self, question: str) -> str:
        with self._lock:
            print(question, file=self._process.stdin, flush=True)
            for line in self._process.stdout or ():
                if line.startswith("answer:"):
                    return line.removeprefix("answer:").strip()
        raise SystemExit(f"GNU Backgammon ended at {question}.")


def position_id(state: State) -> str:
    return GAME.write_position(state).split()[0]


@contextmanager
def gnubg() -> Iterator[subprocess.Popen[str]]:
    script = Path(__file__).with_name("gnubg_peer.py")
    command = [find_engine("gnubg"), "--tty", "--quiet", "--no-rc", f"--python={script}"]
    with subprocess.Popen(
        command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True
    ) as process:
        yield process


def decisions(peer: Peer) -> Iterator[State]:
    """A fifth of the positions with a choice, in games of its quickest play with itself."""
    generator = Random(0)
    while True:
        state = GAME.start()
        while GAME.outcome(state) is None:
            rolls = GAME.moves(state)
            (roll,) = generator.choices(rolls, [GAME.probability(state, each) for each in rolls])
            state = GAME.play(state, roll)
            if len(GAME.moves(state)) > 1 and generator.random() < 0.2:
                yield state
            state = GAME.play(state, peer.play(state, 0))
