"""A run of training: self-play, the fit, the match that accepts it, the curve and the ladder."""

import time
from collections.abc import Callable
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
from msgspec.structs import replace

from bestmove._core import games as core
from bestmove.errors import InvalidRequestError
from bestmove.games.model.file import model_of, read_model, write_model
from bestmove.games.model.model import Model, Network, Shape
from bestmove.games.requests import SearchRequest
from bestmove.learning.answers import TrainAnswer
from bestmove.learning.arena import Arena, both_ways
from bestmove.learning.calibration import calibrate
from bestmove.learning.fit import Schedule, error, fit
from bestmove.learning.openings import level_openings
from bestmove.learning.players import Engine
from bestmove.learning.samples import Samples, read_samples
from bestmove.learning.self_play import play_until, record_files
from bestmove.learning.tally import Tally, sprt
from bestmove.learning.weights import from_network, to_network, widened

_SHARES = {"self-play": 9, "fit": 3, "match": 3, "calibration": 5}
"""Of the time. What one stage leaves goes to those after it."""
_MATCH_NODES = 2000


class Training:
    def __init__(self, game: str, arena: Arena, seconds: float, say: Callable[[str], object]):
        self._game, self._arena, self._say = game, arena._replace(game=game), say
        self._seconds, self._end = seconds, time.monotonic() + seconds

    def run(
        self, out: Path, folder: Path | None, games: int, nodes: int, afresh: bool
    ) -> TrainAnswer:
        """Writes `out` after each stage that changes it, so that stopping loses little."""
        model = read_model(out, self._game) if out.exists() else model_of(self._game)
        write_model(out, model)
        answer = TrainAnswer(positions=0, improved=False)
        if game := self._arena.start([]).self_play():
            model = self._resized(model, Shape(*game.shape()))
            with TemporaryDirectory(prefix="bestmove-") as scratch:
                samples = self._self_play(model, folder or Path(scratch), games, nodes)
            new = replace(model, network=self._fit(game, model, samples, afresh))
            accepted, tally = self._match(new, model)
            answer = TrainAnswer(positions=len(samples.table), improved=accepted)
            write_model(out, model := new if accepted else model)
            verdict = "is accepted" if accepted else "is not shown to be stronger than the old one"
            self._say(f"The new network takes {tally}, and {verdict}.")
        seconds = self._deadline("calibration") - time.monotonic()
        write_model(out, calibrate(self._arena, model, seconds, self._say))
        return answer

    def _deadline(self, stage: str) -> float:
        """A stage gets its share even if those before it, or compiling the fit, ran late."""
        now = time.monotonic()
        shares = list(_SHARES.values())
        later = shares[list(_SHARES).index(stage) :]
        return now + later[0] * max((self._end - now) / sum(later), self._seconds / sum(shares))

    def _resized(self, model: Model, shape: Shape) -> Model:
        """What can be kept of a model that was made before the game's network changed."""
        old = model.network
        if old is None or old.shape == shape:
            return model
        if old.shape != shape._replace(hidden=shape.hidden // 2):
            raise InvalidRequestError(
                f"The model does not fit the network that {self._game} has. Delete it first.", "out"
            )
        return replace(model, network=to_network(widened(from_network(old), shape), shape))

    def _self_play(self, model: Model, folder: Path, games: int, nodes: int) -> Samples:
        try:
            folder.mkdir(parents=True, exist_ok=True)
        except OSError as fault:
            raise InvalidRequestError(f"Cannot make {folder}: {fault.strerror}.", "data") from None
        position = self._arena.start([])
        position.use(model.in_core)
        game = position.self_play()
        assert game
        deadline = self._deadline("self-play")
        self._say(f"Self-play, for up to {deadline - time.monotonic():,.0f} s.")
        played = play_until(deadline, games, game, self._arena, nodes, folder)
        samples = read_samples(game, record_files(folder, self._game))
        self._say(f"{played:,} games were played. The fit has {len(samples.table):,} positions.")
        return samples

    def _fit(
        self, game: core.SelfPlay, model: Model, samples: Samples, afresh: bool
    ) -> Network | None:
        shape, rows = Shape(*game.shape()), np.arange(len(samples.table))
        is_held_out = rows // 500 % 40 == 0  # in long runs, since a game's positions are alike
        if is_held_out.all():
            return model.network
        blank = np.zeros(shape.weights, np.float32)
        old = from_network(model.network) if model.network else blank
        before = error(old, shape, samples, rows[is_held_out])
        schedule = Schedule(*game.schedule(), seconds=self._deadline("fit") - time.monotonic())
        new = fit(blank if afresh else old, shape, samples, rows[~is_held_out], schedule)
        after = error(new, shape, samples, rows[is_held_out])
        self._say(f"The held-out error went from {before:.5f} to {after:.5f}.")
        return to_network(new, shape)

    def _match(self, new: Model, old: Model) -> tuple[bool, Tally]:
        request = SearchRequest(nodes=_MATCH_NODES, lookup=False)
        games = self._arena.play(
            [Engine(new, request), Engine(old, request)],
            both_ways(level_openings(self._arena, old)),
            self._deadline("match"),
        )
        return sprt(game.points for game in games)
