"""How each game's network is best taught."""

from pathlib import Path
from typing import NamedTuple

from training.network.arena import ROOT
from training.network.fit import Schedule
from training.network.weights import Floats, from_source


class Course(NamedTuple):
    folder: str
    foresight: float
    """The λ of the labels: the share of each that comes from the next position's."""
    schedule: Schedule

    @property
    def weights(self) -> Path:
        return ROOT / "cpp" / "games" / self.folder / "weights.inc"

    def shipped(self) -> Floats:
        return from_source(self.weights.read_text(encoding="utf-8"))


COURSES = {
    "checkers": Course("checkers", 0.7, Schedule(rate=0.01, decay=0.02)),
    "chess": Course("chess", 0.6, Schedule(decay=0.15, damping=0.1)),
    "five": Course("mnk/five", 0.6, Schedule(rate=0.001, decay=0.15, damping=0.1)),
    "othello": Course("othello", 0.7, Schedule(batch=16384, rate=0.006, decay=0.2, damping=0.1)),
}
