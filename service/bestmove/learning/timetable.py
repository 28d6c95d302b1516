"""How a run of training spends its time."""

import datetime
import itertools
import time
from collections.abc import Iterator
from typing import Literal, NamedTuple

_LEARNING = 0.85
"""Of the time. The rest is for the last matches and the calibration."""
_LONGEST_END = 1800
_LEAST_SECONDS_TO_CHOOSE = 50
"""In a shorter run, the matches that choose a design and settings would be too short to tell."""
_SECONDS_BETWEEN_CHECKS = 900

Purpose = Literal["check", "design", "settings"]


class Stop(NamedTuple):
    """A pause in the learning, for matches. Its times are shares of the learning."""

    purpose: Purpose
    due: float
    too_late: float


class Timetable:
    def __init__(self, seconds: float) -> None:
        self.seconds, self._began = seconds, time.monotonic()
        self._end = min((1 - _LEARNING) * seconds, _LONGEST_END)
        self.is_cut_short = False
        """Whether self-play has run out of games."""

    def go_on_from(self, seconds: float) -> None:
        self._began -= seconds

    def spent(self) -> float:
        return time.monotonic() - self._began

    def progress(self) -> float:
        """The share of the time for learning that is spent."""
        return self.spent() / (self.seconds - self._end)

    def share(self, share: float) -> float:
        """So much of the run's time. One that is cut short is as long as it has been."""
        seconds = self._end / (1 - _LEARNING)
        return share * (min(seconds, self.spent()) if self.is_cut_short else seconds)

    def for_calibration(self, has_learned: bool) -> float:
        """What is left of the end's time, but most of it even if the run is late."""
        most = self.share(1 - _LEARNING) if has_learned else min(self.seconds, _LONGEST_END)
        return min(max(self.seconds - self.spent(), 0.7 * most), most)

    def stops(self) -> Iterator[Stop]:
        purposes: dict[float, Purpose] = {0.4: "check"}
        if self.seconds >= _LEAST_SECONDS_TO_CHOOSE:
            count = int(self.seconds / _SECONDS_BETWEEN_CHECKS)
            checks = [0.04, 0.12, 0.36, 0.6, 0.8, *(part / count for part in range(1, count))]
            purposes = dict.fromkeys(checks, "check")
            purposes |= {0.13: "design", 0.45: "settings"}
        for due, next_due in itertools.pairwise([*sorted(purposes), 1]):
            yield Stop(purposes[due], due, too_late=max(next_due, due + 0.1))

    def __str__(self) -> str:
        """The time spent, as a clock shows it."""
        return str(datetime.timedelta(seconds=round(self.spent()))).removeprefix("0:")
