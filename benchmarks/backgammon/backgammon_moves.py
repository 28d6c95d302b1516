"""The equity that our plays lose, by GNU Backgammon's two-ply evaluation."""

import os
import subprocess
from collections.abc import Iterator
from itertools import islice
from math import sqrt
from pathlib import Path
from statistics import mean, stdev

import bestmove
from benchmarks.backgammon.players import GAME, MOVE_MS, Peer, contestants, decisions, gnubg
from benchmarks.report import Row
from bestmove.examples.backgammon.rules import Move, State

POSITIONS = 2000
PLIES = 2
TARGET = 0.008
CACHE = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "bestmove-benchmarks"


class Judge(Peer):
    """Its answers are kept in a file, so that a second model costs only our own time."""

    def __init__(self, process: subprocess.Popen[str]) -> None:
        super().__init__(process)
        CACHE.mkdir(parents=True, exist_ok=True)
        self._file = CACHE / "gnubg.tsv"
        self._file.touch()
        self._known = dict(line.split("\t") for line in self._file.read_text().splitlines())

    def ask(self, question: str) -> str:
        if question not in self._known:
            self._known[question] = super().ask(question)
            with self._file.open("a") as file:
                file.write(f"{question}\t{self._known[question]}\n")
        return self._known[question]

    def loss(self, state: State, play: Move) -> float:
        """A play that it rates above its own choice gains nothing."""
        if play == (best := self.play(state, PLIES)):
            return 0
        theirs, least = (self.equity(GAME.play(state, each), PLIES) for each in (play, best))
        return max(theirs - least, 0)


def summary(losses: list[float]) -> str:
    return f"{mean(losses):.4f} ± {1.96 * stdev(losses) / sqrt(len(losses)):.4f}"


def run(scale: float) -> Iterator[Row]:
    with gnubg() as process:
        judge = Judge(process)
        states = list(islice(decisions(judge), max(2, round(POSITIONS * scale))))
        quickest = [judge.loss(state, judge.play(state, 0)) for state in states]
        for name, game in contestants():
            answers = [bestmove.search(game, state, time_ms=MOVE_MS) for state in states]
            losses = [
                judge.loss(state, GAME.read_move(state, str(answer.best_move)))
                for state, answer in zip(states, answers, strict=True)
            ]
            yield Row(
                f"Equity lost a play, {len(states):,} positions",
                f"{name}, {MOVE_MS:g} ms",
                f"GNU Backgammon at 0 plies: {summary(quickest)}",
                summary(losses),
                f"at most {TARGET}",
                mean(losses) <= TARGET,
            )
