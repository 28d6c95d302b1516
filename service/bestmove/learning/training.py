"""A run of training. The workers play and the network learns, with stops for matches."""

import datetime
import itertools
import time
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import NamedTuple

import numpy as np
from msgspec.structs import replace

from bestmove.games.catalog import custom_of
from bestmove.games.model.file import write_model
from bestmove.games.model.finding import StaleModelError, model_at, model_of, untrained
from bestmove.games.model.model import Model
from bestmove.learning.answers import Strength, TrainAnswer
from bestmove.learning.arena import Arena
from bestmove.learning.calibration import calibrate
from bestmove.learning.courses import BuiltInCourse, Course, UserCourse
from bestmove.learning.folder import Folder, State
from bestmove.learning.lessons import Lessons
from bestmove.learning.plan import make_plan
from bestmove.learning.self_play import Orders, SelfPlay, follow_recipe
from bestmove.learning.tally import GAIN, Tally
from bestmove.learning.trials import Trials, is_clear
from bestmove.learning.workers import Workers

_LEARNING = 0.85
"""Of the time. The rest is for the last matches and the calibration."""
_LONGEST_END = 1800
_LEAST_SECONDS_TO_CHOOSE = 50
"""In a shorter run, the matches that choose a design and settings would be too short to tell."""
_SECONDS_BETWEEN_CHECKS, _SECONDS_BETWEEN_SAVES = 900, 15


class Wishes(NamedTuple):
    """The arguments of `train`."""

    out: Path
    seconds: float
    games: int
    nodes: int | None
    data: Path | None
    afresh: bool
    resume: bool
    workers: int | None
    scheduler: str | None


class Training:
    def __init__(self, arena: Arena, wishes: Wishes, say: Callable[[str], object]) -> None:
        self._arena, self._wishes, self._say = arena, wishes, say
        self._began, self._custom = time.monotonic(), custom_of(arena.game)
        self._untrained = untrained(arena.game)
        self._folder = Folder(wishes.out, self._untrained.game, wishes.data)
        self._end = min((1 - _LEARNING) * wishes.seconds, _LONGEST_END)
        self.state = State(student=self._untrained, best=self._untrained)

    def seconds(self) -> float:
        """Of training so far."""
        return time.monotonic() - self._began

    def run(self) -> TrainAnswer:
        """The output always holds the best model so far."""
        self._begin()
        seconds = min(self._wishes.seconds, _LONGEST_END)
        if course := self._find_course():
            self._learn(course)
            most = self._share(1 - _LEARNING)
            seconds = min(max(self._wishes.seconds - self.seconds(), 0.7 * most), most)
        self._keep(self.state.best, self._arena, seconds, self._say)
        self._folder.clear()
        state = self.state
        return TrainAnswer(
            positions=state.positions,
            improved=state.improved,
            has_network=state.best.network is not None,
            strength=state.strength,
        )

    # --- The start ---

    def _begin(self) -> None:
        game, wishes = self._arena.game, self._wishes
        self._arena.start([]).perft(2)  # The core explains what is wrong with any rules.
        best = self._untrained if self._custom else model_of(game)
        try:
            best = model_at(wishes.out, game) if wishes.out.exists() else best
        except StaleModelError:
            self._say(f"{wishes.out} no longer fits the game, so training starts afresh.")
        else:
            if wishes.resume and (state := self._folder.read_state(best.game)):
                self.state, self._began = state, self._began - state.seconds
                self._say(f"Going on from {_clock(state.seconds)}.")
                return
        self._folder.clear()
        student = Model(best.game, selectivity=best.selectivity) if wishes.afresh else best
        self.state = State(student=student, best=best, lessons=100 if best.network else 0)
        write_model(wishes.out, best)

    def _find_course(self) -> Course | None:
        state, arena = self.state, self._arena
        if not self._custom:
            if not (game := arena.start([]).self_play()):
                return None
            course = BuiltInCourse(game, state.best)
            state.best, state.student = map(course.resized, (state.best, state.student))
            return course
        if not state.plan:
            rules = self._custom.rules
            start = rules.start() if isinstance(arena.game, str) else self._custom.start
            state.plan = make_plan(rules, start, max(2, 0.05 * self._wishes.seconds))
            if (network := state.best.network) and network.inputs:  # Its games use its scale.
                inputs = replace(state.plan.inputs, range=network.inputs.range)
                state.plan = replace(state.plan, inputs=inputs)
            self._say(state.plan.summary())
        return UserCourse(arena.game, state.best.game, state.plan)

    # --- Learning ---

    def _learn(self, course: Course) -> None:
        state, wishes, arena = self.state, self._wishes, self._arena
        self._course, self._fit = course, course.fit(state.student.network)
        settings = state.student.selectivity if state.student.network else course.settings
        state.student = Model(state.best.game, self._fit.network(False), settings)
        replay, plies = course.replay(), state.plan.plies if state.plan else 80
        follow_recipe(replay.game, course.recipe(plies, state.lessons))
        self._folder.open(replay)
        state.positions = max(state.positions, replay.total)
        self._trials = Trials(arena._replace(workers=1), plies)
        self._speed = 0.0
        # A second run with the same seed must not repeat the games that are kept.
        seeds = type(arena.random)(f"{arena.random.random()} {replay.total} {state.games}")
        games = max(0, wishes.games - state.games)
        with (
            Workers(arena.game, wishes.workers, wishes.scheduler) as self._workers,
            SelfPlay(
                self._workers, not wishes.scheduler, self._orders(), games, seeds
            ) as self._play,
        ):
            self._lessons = Lessons(self._play, replay, self._folder, state, course.passes)
            try:
                self._follow_timetable()
            finally:
                self._save()
        self._trials.arena = arena
        self._conclude()

    def _follow_timetable(self) -> None:
        state, timetable = self.state, list(self._timetable())
        if not state.best.curve:
            self._keep(state.best, self._trials.arena, min(2, self._share(0.005)))
        for (due, stop), (next_due, _) in itertools.pairwise(timetable):
            if due <= state.timetable_done:
                continue
            self._learn_until(due)
            is_in_time = self._progress() < max(next_due, due + 0.1)
            if is_in_time and self._fit.steps and not self._play.has_ended:
                with self._play.one_core():
                    stop()
            state.timetable_done = due
            self._save()
        self._learn_until(1)

    def _timetable(self) -> Iterator[tuple[float, Callable[[], None]]]:
        """The stops, each at a share of the learning."""
        seconds, course = self._wishes.seconds, self._course
        is_long = seconds >= _LEAST_SECONDS_TO_CHOOSE
        count = int(seconds / _SECONDS_BETWEEN_CHECKS)
        checks = [0.04, 0.12, 0.36, 0.6, 0.8] if is_long else [0.4]
        stops = dict.fromkeys(
            [*checks, *(part / count for part in range(1, count)), 1], self._check
        )
        if is_long and course.designs:
            stops[0.13] = self._choose_design
        if is_long and course.changes:
            stops[0.45] = self._choose_settings
        yield from sorted(stops.items())

    def _learn_until(self, due: float) -> None:
        """However short the run, the network gets a lesson if there are games to be had."""
        wishes, lessons, saved = self._wishes, self._lessons, time.monotonic()
        is_taught = self._fit.steps > 0
        while self._progress() < due or not (is_taught or due < 1 or self._has_no_games()):
            workers = self._workers.slots() if wishes.scheduler else self._arena.workers
            if lessons.teach(
                self._fit, lambda: max(0.01, 1 - self._progress()), workers, self._share(0.01)
            ):
                is_taught = True
                self.state.student = replace(self.state.student, network=self._fit.network(False))
                self._play.orders = self._orders()
            if time.monotonic() > saved + min(_SECONDS_BETWEEN_SAVES, self._share(0.02)):
                self._save()
                saved = time.monotonic()

    def _has_no_games(self) -> bool:
        return self._play.has_ended and not self._lessons.replay.size

    def _progress(self) -> float:
        """The share of the learning that is done."""
        by_time = self.seconds() / (self._wishes.seconds - self._end)
        return max(by_time, self._lessons.done_since_games_ended())

    def _share(self, share: float) -> float:
        """So much of the run's time. One that has run out of games is as long as it has been."""
        seconds = self._end / (1 - _LEARNING)
        return share * (min(seconds, self.seconds()) if self._play.has_ended else seconds)

    def _orders(self) -> Orders:
        """A network from an earlier run plays the games until this run's has beaten it."""
        state, wishes = self.state, self._wishes
        model = state.best if state.best.network and not state.improved else state.student
        nodes = self._course.nodes(self._speed, wishes.seconds, self.seconds() / wishes.seconds)
        lot = min(max(wishes.seconds / 1000, 0.05), 1)
        return Orders(
            model,
            wishes.nodes or nodes,
            self._course.recipe(self._trials.plies, state.lessons),
            lot,
        )

    def _save(self) -> None:
        self.state.seconds = self.seconds()
        self._folder.save(self.state, self._lessons.replay)

    # --- The stops ---

    def _check(self) -> None:
        student, seconds = self.state.student, self._share(0.008)
        self._speed = self._trials.nodes_in(1, student)
        if self._challenge(seconds, is_last=False) and self._custom:
            self._keep(self.state.best, self._trials.arena, self._share(0.003))

    def _challenge(self, seconds: float, is_last: bool) -> bool:
        """The student takes the best model's place if it beats that, and the untrained engine."""
        state = self.state
        network = self._fit.network()
        student = replace(state.best, network=network, selectivity=state.student.selectivity)
        is_close = not self._custom and is_last
        decided = (lambda tally: tally.verdict(GAIN) is not None) if is_close else is_clear
        tally = self._trials.match(
            student,
            state.best,
            seconds,
            1000 if is_close else 150,
            decided,
            insists=not state.improved,
        )
        # Within a run, the later network has learned more, and gets the benefit of the doubt.
        wins = tally.share + tally.error * is_last >= 0.5 if state.improved else _is_ahead(tally)
        if wins and self._custom and state.best.network:
            wins = _is_ahead(
                self._trials.match(student, self._untrained, seconds, 100, insists=True)
            )
        elo = tally.elo + next((each.elo for each in state.strength[::-1] if each.is_kept), 0)
        rival = "the best so far" if state.best.network else "the untrained engine"
        self._say(
            f"{_clock(self.seconds())}, {state.positions:,} positions: {elo:+.0f} Elo. "
            f"It takes {tally} from {rival}{'' if wins else ', and is not kept'}."
        )
        state.strength.append(Strength(self.seconds(), state.positions, elo, wins))
        if wins:
            state.best, state.improved = student, True
            if not self._custom:
                write_model(self._wishes.out, student)
        return wins

    def _choose_design(self) -> None:
        """Each design is fitted for as long, and those that fit best are matched."""
        course, lessons, seconds = self._course, self._lessons, self._share(0.016)
        samples = []
        for design in course.designs:
            is_present = (design.shape, design.inputs) == (self._fit.shape, self._fit.inputs)
            fit = self._fit if is_present else course.fit_of(design)
            lessons.cram(fit, seconds / 2 if is_present else seconds)
            samples.append((fit, design))
        known = lessons.replay.total
        lessons.take_games(1)
        replay = lessons.replay
        unseen = np.arange(max(0, known - replay.forgotten - 1), replay.size)[:50_000]
        samples.sort(key=lambda each: each[0].error(replay.samples, unseen))
        (self._fit, design), *rivals = samples[:3]
        for fit, other in rivals:
            first, second = (
                replace(self.state.student, network=f.network()) for f in (fit, self._fit)
            )
            if _is_likely_ahead(self._trials.match(first, second, seconds, 200)):
                self._fit, design = fit, other
        self._say(f"Of {len(samples)} networks, the strongest sees {design}.")

    def _choose_settings(self) -> None:
        state = self.state
        student = replace(state.student, network=self._fit.network())
        for change in self._course.changes:
            changed = replace(student, selectivity=student.selectivity | change)
            if _is_likely_ahead(self._trials.match(changed, student, self._share(0.016), 150)):
                student = changed
            self._lessons.take_games()
        state.student = student
        chosen = ", ".join(
            f"{name} {value}" for name, value in student.selectivity.items() if value
        )
        self._say(f"The search's settings are: {chosen}.")

    # --- The end ---

    def _conclude(self) -> None:
        """Playouts gain more from time than a network does, so the last match is a slow one."""
        state = self.state
        if self._fit.steps:
            self._challenge(self._share(0.012 if self._custom else 0.08), is_last=True)
        if not (self._custom and state.best.network):
            return
        tally = self._trials.match(state.best, self._untrained, self._share(0.025), 40)
        self._say(f"At a slower pace, the best takes {tally} from the untrained engine.")
        if tally.share + tally.error * (not state.improved) < 0.5:
            state.best, state.improved = self._untrained, False

    def _keep(
        self, model: Model, arena: Arena, seconds: float, say: Callable[[str], object] = len
    ) -> None:
        """Calibrates a model, and writes it."""
        if self._custom and self.state.improved:
            model = Model(model.game, model.network, model.selectivity)
        self.state.best = calibrate(arena, model, seconds, say)
        write_model(self._wishes.out, self.state.best)


def _is_ahead(tally: Tally) -> bool:
    return tally.share - tally.error > 0.5


def _is_likely_ahead(tally: Tally) -> bool:
    return tally.share - tally.error / 3 > 0.5


def _clock(seconds: float) -> str:
    return str(datetime.timedelta(seconds=round(seconds))).removeprefix("0:")
