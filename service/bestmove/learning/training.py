"""A run of training. The workers play and the network learns, with stops for matches."""

import random
import time
from pathlib import Path
from typing import NamedTuple

from msgspec.structs import replace

from bestmove.errors import InvalidRequestError
from bestmove.games.catalog import custom_of
from bestmove.games.model.finding import StaleModelError, model_at, model_of, untrained
from bestmove.games.model.model import Model
from bestmove.learning.answers import TrainAnswer
from bestmove.learning.arena import Arena
from bestmove.learning.champion import Champion, Say
from bestmove.learning.choices import choose_design, choose_settings
from bestmove.learning.courses import BuiltInCourse, Course, UserCourse
from bestmove.learning.folder import Folder, State
from bestmove.learning.lessons import Lessons
from bestmove.learning.move_order import moves_checksum, start_of
from bestmove.learning.plan import UnlearnableError, make_plan
from bestmove.learning.self_play import Orders, SelfPlay, follow_recipe
from bestmove.learning.timetable import Purpose, Timetable
from bestmove.learning.trials import Trials
from bestmove.learning.workers import Workers

_SECONDS_BETWEEN_SAVES = 15
_LONGEST_WAIT = 30
"""Seconds past the run's end, for a first game to learn from."""
_LAST_MATCH_SECONDS = 8
"""However short the run, a last match may take so long, since fewer games could show nothing."""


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
    """Making one checks the game and the output, and writes nothing."""

    def __init__(self, arena: Arena, wishes: Wishes, say: Say) -> None:
        self._arena, self._wishes, self._say = arena, wishes, say
        self.time, self._custom = Timetable(wishes.seconds), custom_of(arena.game)
        arena.start([]).perft(2)  # The core explains what is wrong with any rules.
        if arena.start([]).result():
            raise InvalidRequestError("The game is over at its start.", "game")
        name = untrained(arena.game).game
        # A user may change the rules, and games that were played by others teach nothing.
        prefix = f"{name}_{moves_checksum(arena):08x}" if self._custom else name
        self._folder = Folder(wishes.out, prefix, wishes.data)
        self.state = self._first_state()
        self._champion = Champion(arena, wishes.out, self.state, self.time, say)

    def run(self) -> TrainAnswer:
        state = self.state
        if not state.seconds:
            self._folder.clear()
        self._champion.begin()
        if course := self._find_course():
            self._learn(course)
        self._champion.calibrate(self.time.for_calibration(has_learned=bool(course)))
        self._folder.clear()
        return TrainAnswer(
            positions=state.positions,
            improved=state.improved,
            has_network=state.best.network is not None,
            strength=state.strength,
        )

    def _first_state(self) -> State:
        game, wishes = self._arena.game, self._wishes
        best = untrained(game) if self._custom else model_of(game)
        try:
            best = model_at(wishes.out, game) if wishes.out.exists() else best
        except StaleModelError:
            self._say(f"{wishes.out} no longer fits the game, so training starts afresh.")
        else:
            if wishes.resume and (state := self._state_to_resume(best)):
                return state
        student = Model(best.game, selectivity=best.selectivity) if wishes.afresh else best
        return State(student=student, best=best, lessons=100 if best.network else 0)

    def _state_to_resume(self, best: Model) -> State | None:
        if not (state := self._folder.read_state(best.game)):
            return None
        if self._custom and not state.fit_to(self._custom.rules):
            self._say("The game has changed, so the run starts again.")
            return None
        if self._wishes.out.exists():  # It may have been written since the state was.
            state.best, state.improved = best, state.improved and best.network is not None
        self.time.go_on_from(state.seconds)
        # With more minutes than before, some of the stops lie ahead again.
        state.timetable_done = min(state.timetable_done, self.time.progress())
        self._say(f"Going on from {self.time}.")
        return state

    def _find_course(self) -> Course | None:
        state, arena = self.state, self._arena
        if not self._custom:
            if not (game := arena.start([]).self_play()):
                return None
            course = BuiltInCourse(game, state.best)
            state.best, state.student = map(course.resized, (state.best, state.student))
            return course
        if not state.plan:
            seconds = max(2, 0.05 * self._wishes.seconds)
            try:
                state.plan = make_plan(self._custom.rules, start_of(self._custom), seconds)
            except UnlearnableError as error:
                self._say(error.detail)
                return None
            if (network := state.best.network) and network.inputs:  # Its games use its scale.
                inputs = replace(state.plan.inputs, range=network.inputs.range)
                state.plan = replace(state.plan, inputs=inputs)
            self._say(state.plan.summary())
        return UserCourse(arena.game, state.best.game, state.plan)

    def _learn(self, course: Course) -> None:
        state, wishes, arena = self.state, self._wishes, self._arena
        self._course, self._fit = course, course.fit(state.student.network)
        settings = state.student.selectivity if state.student.network else course.settings
        state.student = Model(state.best.game, self._fit.network(), settings)
        replay, plies = course.replay(), state.plan.plies if state.plan else 80
        follow_recipe(replay.game, course.recipe(plies, state.lessons))
        self._folder.open(replay)
        state.positions = max(state.positions, replay.total)
        self._trials = Trials(arena._replace(workers=1), plies)
        if state.plan and (state.plan.inputs.estimate_weight or state.nodes_per_ms):
            # With an estimate, searches are worth their depth before the network knows anything.
            # A resumed run's game may have another speed.
            (state.nodes_per_ms,) = self._trials.nodes_in(1, state.student)
        # A second run with the same seed must not repeat the games that are kept.
        seeds = random.Random(f"{arena.random.random()} {replay.total} {state.games}")
        games = max(0, wishes.games - state.games)
        with (
            Workers(arena.game, wishes.workers, wishes.scheduler) as self._workers,
            SelfPlay(
                arena.game, self._workers, not wishes.scheduler, self._orders(), games, seeds
            ) as self._play,
        ):
            self._lessons = Lessons(self._play, replay, self._folder, state, course.passes)
            try:
                self._follow_timetable()
            finally:
                self._save()
        self._trials.arena, self._trials.least_seconds = arena, _LAST_MATCH_SECONDS
        self._champion.conclude(self._trials, self._fit.network() if self._fit.steps else None)
        self._save()

    def _follow_timetable(self) -> None:
        for purpose, due, too_late in self.time.stops():
            if due <= self.state.timetable_done:
                continue
            self._learn_until(due)
            if self._progress() < too_late and self._fit.steps and not self._play.has_ended:
                with self._play.one_core():
                    self._stop_for(purpose)
            self.state.timetable_done = due
            self._save()
        self._learn_until(1)
        last_chance = max(self._wishes.seconds, self.time.spent()) + _LONGEST_WAIT
        while not (self._fit.steps or self._has_no_games()) and self.time.spent() < last_chance:
            self._teach()
        self.time.is_cut_short = self._play.has_ended

    def _learn_until(self, due: float) -> None:
        saved = time.monotonic()
        while self._progress() < due:
            self._teach()
            if time.monotonic() > saved + min(_SECONDS_BETWEEN_SAVES, self.time.share(0.02)):
                self._save()
                saved = time.monotonic()

    def _teach(self) -> None:
        def pace() -> float:
            return max(0.01, 1 - self._progress())

        workers = self._workers.slots() if self._wishes.scheduler else self._arena.workers
        if self._lessons.teach(self._fit, pace, workers, self.time.share(0.01)):
            self.state.student = replace(self.state.student, network=self._fit.network())
            self._play.orders = self._orders()

    def _stop_for(self, purpose: Purpose) -> None:
        state, course, lessons, trials = self.state, self._course, self._lessons, self._trials
        network, seconds = self._fit.network(), self.time.share(0.016)
        student = replace(state.student, network=network)
        if purpose == "check":
            (state.nodes_per_ms,) = trials.nodes_in(1, student)
            self._champion.check(trials, network)
        elif purpose == "design" and isinstance(course, UserCourse) and not self._is_heir():
            self._fit, design = choose_design(course, lessons, trials, student, self._fit, seconds)
            state.student = replace(student, network=self._fit.network())
            self._say(f"Of {len(course.designs)} networks, the strongest sees {design}.")
        elif purpose == "settings" and isinstance(course, UserCourse) and course.changes:
            state.student = choose_settings(course, lessons, trials, student, seconds)
            chosen = (f"{name} {size}" for name, size in state.student.selectivity.items() if size)
            self._say(f"The search's settings are: {', '.join(chosen)}.")

    def _has_no_games(self) -> bool:
        return self._play.has_ended and not self._lessons.replay.size

    def _progress(self) -> float:
        """The share of the learning that is done."""
        return max(self.time.progress(), self._lessons.done_since_games_ended())

    def _has_elder(self) -> bool:
        return self.state.best.network is not None and not self.state.improved

    def _is_heir(self) -> bool:
        """Whether a user's game goes on from the weights of the best model."""
        elder = self.state.best.network if self._custom and self._has_elder() else None
        return elder is not None and elder.shape == self._fit.shape and not self._wishes.afresh

    def _orders(self) -> Orders:
        """An earlier run's network plays the games, unless this one has beaten or inherited it."""
        state, seconds = self.state, self._wishes.seconds
        nodes = self._course.nodes(state.nodes_per_ms, seconds, self.time.spent() / seconds)
        return Orders(
            state.best if self._has_elder() and not self._is_heir() else state.student,
            self._wishes.nodes or nodes,
            self._course.recipe(self._trials.plies, state.lessons),
            seconds=min(max(seconds / 1000, 0.05), 1),
        )

    def _save(self) -> None:
        self.state.seconds = self.time.spent()
        self._folder.save(self.state, self._lessons.replay)
