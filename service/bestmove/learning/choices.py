"""Chooses the network's design and the search's settings for a user's game, by matches."""

import numpy as np
from msgspec.structs import replace

from bestmove.games.model.model import Model
from bestmove.learning.courses import UserCourse
from bestmove.learning.designs import Design
from bestmove.learning.fit import Fit
from bestmove.learning.lessons import Lessons
from bestmove.learning.tally import Tally
from bestmove.learning.trials import Trials

_FINALISTS = 3
_MOST_UNSEEN = 50_000


def choose_design(
    course: UserCourse, lessons: Lessons, trials: Trials, student: Model, fit: Fit, seconds: float
) -> tuple[Fit, Design]:
    """The designs are fitted, and those that fit new games best play matches.

    `fit` is the student's, and gets `seconds`. The others get as many samples, since equal time in
    so short a fit would favour networks that are too small for the rest of the run.
    """
    samples, entrants = lessons.cram(fit, seconds), []
    for design in course.designs:
        is_present = (design.shape, design.inputs) == (fit.shape, fit.inputs)
        entrant = fit if is_present else course.fit_of(design)
        if not is_present:
            lessons.cram(entrant, 2 * seconds, max(samples, 1))
        entrants.append((entrant, design))
    replay, known = lessons.replay, lessons.replay.total
    lessons.take_games(1)
    unseen = np.arange(max(0, known - replay.forgotten - 1), replay.size)[:_MOST_UNSEEN]
    entrants.sort(key=lambda each: each[0].error(replay.samples, unseen))
    leader, *rivals = entrants[:_FINALISTS]
    for rival in rivals:
        first, second = (replace(student, network=each.network()) for each, _ in (rival, leader))
        if _is_likely_ahead(trials.match(first, second, seconds, 200), doubt=0.8):
            leader = rival
    return leader


def choose_settings(
    course: UserCourse, lessons: Lessons, trials: Trials, student: Model, seconds: float
) -> Model:
    """Each change gets a match of `seconds`, and stays if it wins."""
    for change in course.changes:
        if all(student.selectivity.get(name, 0) == size for name, size in change.items()):
            continue
        changed = replace(student, selectivity=student.selectivity | change)
        if _is_likely_ahead(trials.match(changed, student, seconds, 150), doubt=0.4):
            student = changed
        lessons.take_games()
    return student


def _is_likely_ahead(tally: Tally, doubt: float) -> bool:
    """`doubt` is the share of the error bar by which it must lead."""
    return tally.share - doubt * tally.error > 0.5
