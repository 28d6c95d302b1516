"""Keeps the fit in step with self-play."""

import math
import time
from collections.abc import Callable

from bestmove.learning.fit import Fit
from bestmove.learning.folder import Folder, State
from bestmove.learning.replay import Replay
from bestmove.learning.self_play import SelfPlay, follow_recipe

_FIT_SHARE = 0.3
"""The most of the workers' time that the fit takes from them."""
_LESSON_SECONDS = 0.5
_LAST_PASSES = 8


class Lessons:
    def __init__(
        self,
        play: SelfPlay,
        replay: Replay,
        folder: Folder,
        state: State,
        passes: Callable[[int], float],
    ) -> None:
        self._play, self.replay, self._folder, self._state = play, replay, folder, state
        self._passes, self._started = passes, time.monotonic()
        self._fitted, self._spent = 0, 0.0
        self._left: float | None = None

    def take_games(self, seconds: float = 0) -> None:
        for games in self._play.collect(seconds):
            before = self.replay.total
            follow_recipe(self.replay.game, self._play.orders.recipe)
            self.replay.add(games)
            self._folder.add(games)
            self._state.games += games.count(b"\n")
            self._state.positions += self.replay.total - before

    def teach(self, fit: Fit, pace: Callable[[], float], workers: int, seconds: float) -> bool:
        """Gives a lesson if one is due, and otherwise waits for games. Says which it did."""
        owed = self._passes(self.replay.games) * self.replay.total - self._fitted
        allowed = _FIT_SHARE * workers * (time.monotonic() - self._started) - self._spent
        is_due = self.replay.size > 0 and (self._play.has_ended or (owed > 0 and allowed > 0))
        if is_due:
            with self._play.one_core():
                started, steps = time.monotonic(), 0
                end = started + min(seconds, _LESSON_SECONDS)
                while steps == 0 or (time.monotonic() < end and self._wants_more(owed)):
                    fit.step(self.replay, pace())
                    steps, owed = steps + 1, owed - fit.schedule.batch
                    self._fitted += fit.schedule.batch
                self._state.lessons += 1
                # The first step compiles the fit.
                self._spent += min(time.monotonic() - started, 2 * _LESSON_SECONDS)
        self.take_games(0 if is_due else min(seconds, 0.05))
        return is_due

    def _wants_more(self, owed: float) -> bool:
        return self.done_since_games_ended() < 1 if self._play.has_ended else owed > 0

    def done_since_games_ended(self) -> float:
        """Once there are no more games, a few more passes are all that is worth doing."""
        if not self._play.has_ended:
            return 0
        if self._left is None:
            self._left = self._fitted
        return (self._fitted - self._left + 1) / (_LAST_PASSES * self.replay.size + 1)

    def cram(self, fit: Fit, seconds: float, most: float = math.inf) -> int:
        """A whole fit of what there is, for at most so long and so many samples. Gives those."""
        fit.step(self.replay, 1)
        started, samples = time.monotonic(), 0
        most = min(most, self._passes(self.replay.games) * self.replay.size)
        while (done := max((time.monotonic() - started) / seconds, samples / most)) < 1:
            fit.step(self.replay, 1 - done)
            samples += fit.schedule.batch
        return samples
