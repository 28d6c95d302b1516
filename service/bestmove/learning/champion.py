"""Keeps the best model so far in the output. A network gets there only by winning matches."""

from collections.abc import Callable
from pathlib import Path

from msgspec.structs import replace

from bestmove.games.catalog import custom_of
from bestmove.games.model.file import write_model
from bestmove.games.model.finding import untrained
from bestmove.games.model.model import Model, Network
from bestmove.learning.answers import Strength
from bestmove.learning.arena import Arena
from bestmove.learning.calibration import calibrate
from bestmove.learning.folder import State
from bestmove.learning.tally import GAIN, Tally
from bestmove.learning.timetable import Timetable
from bestmove.learning.trials import Trials, is_clear

Say = Callable[[str], object]

_LEAST_SLOW_SECONDS = 4
"""In a quicker match, the untrained engine might finish no playout, and lose to any network."""
_LEAST_SLOW_GAMES = 8
"""Fewer do not overturn the earlier matches."""


class Champion:
    """The state's `best` is written whenever it changes."""

    def __init__(self, arena: Arena, out: Path, state: State, time: Timetable, say: Say) -> None:
        self._arena, self._out, self._state, self._time, self._say = arena, out, state, time, say
        self._untrained, self._is_users = untrained(arena.game), bool(custom_of(arena.game))

    def begin(self) -> None:
        if self._state.best.curve:
            self._keep(self._state.best)
        else:
            self._calibrate_roughly(min(1, self._time.share(0.005)))

    def check(self, trials: Trials, network: Network) -> None:
        if self._challenge(trials, network, self._time.share(0.008), False) and self._is_users:
            self._calibrate_roughly(self._time.share(0.003))

    def conclude(self, trials: Trials, network: Network | None) -> None:
        """Playouts gain more from time than a network does, so the last match is a slow one."""
        state, share = self._state, self._time.share
        if network:
            self._challenge(trials, network, share(0.012 if self._is_users else 0.08), True)
        if not (self._is_users and state.best.network):
            return
        seconds = max(share(0.025), _LEAST_SLOW_SECONDS)
        tally = trials.match(state.best, self._untrained, seconds, 40, insists=True)
        self._say(f"At a slower pace, the best takes {tally} from the untrained engine.")
        # A new network must lead, and one from an earlier run must only not be clearly behind.
        fails = tally.share <= 0.5 if state.improved else tally.share + tally.error < 0.5
        if fails and tally.games >= _LEAST_SLOW_GAMES:
            state.best, state.improved = self._untrained, False
            self._calibrate_roughly(0)

    def calibrate(self, seconds: float) -> None:
        self._keep(calibrate(self._arena, self._to_calibrate(), seconds, self._say))

    def _calibrate_roughly(self, seconds: float) -> None:
        """On one core, so that the output is a whole model whenever the run is stopped."""
        arena = self._arena._replace(workers=1)
        self._keep(calibrate(arena, self._to_calibrate(), seconds, lambda _: None))

    def _to_calibrate(self) -> Model:
        """Calibration keeps what it cannot show to be wrong, so it must not see a rough one."""
        best = self._state.best
        is_rough = self._is_users and (self._state.improved or not best.network)
        return Model(best.game, best.network, best.selectivity) if is_rough else best

    def _challenge(self, trials: Trials, network: Network, seconds: float, is_last: bool) -> bool:
        """The network takes the best model's place if it beats that, and the untrained engine."""
        state = self._state
        student = replace(state.best, network=network, selectivity=state.student.selectivity)
        games, is_decided = (
            (1000, _has_verdict) if is_last and not self._is_users else (150, is_clear)
        )
        tally = trials.match(student, state.best, seconds, games, is_decided, not state.improved)
        # Within a run, the later network has learned more, and gets the benefit of the doubt.
        benefit = tally.error if is_last else 0
        wins = (
            tally.games > 0 and tally.share + benefit >= 0.5 if state.improved else _is_ahead(tally)
        )
        if wins and self._is_users and state.best.network:
            wins = _is_ahead(trials.match(student, self._untrained, seconds, 100, insists=True))
        elo = tally.elo + next((each.elo for each in state.strength[::-1] if each.is_kept), 0)
        rival = "the best so far" if state.best.network else "the untrained engine"
        state.strength.append(Strength(self._time.spent(), state.positions, elo, wins))
        if wins:
            state.improved = True
            self._keep(student)
        self._say(
            f"{self._time}, {state.positions:,} positions: {elo:+.0f} Elo. "
            f"It takes {tally} from {rival}{'' if wins else ', and is not kept'}."
        )
        return wins

    def _keep(self, model: Model) -> None:
        self._state.best = model
        write_model(self._out, model)


def _has_verdict(tally: Tally) -> bool:
    return tally.verdict(GAIN) is not None


def _is_ahead(tally: Tally) -> bool:
    return tally.share - tally.error > 0.5
