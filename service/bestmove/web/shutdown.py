"""The stages of a worker's shutdown."""

import math
import time

from bestmove.web.settings import Settings


class Shutdown:
    """After `begin`: unready but serving, then refusing new searches, then ending the rest."""

    def __init__(self, settings: Settings) -> None:
        self._drain_s = settings.drain_ms / 1000
        self.longest_s = self._drain_s + settings.max_time_ms / 1000
        self._refuse_at = self._end_at = math.inf

    def begin(self) -> None:
        if not self.begun():
            now = time.monotonic()
            self._refuse_at, self._end_at = now + self._drain_s, now + self.longest_s

    def begun(self) -> bool:
        return self._refuse_at != math.inf

    def refusing(self) -> bool:
        """Load balancers have had their time to notice, so no new work is taken."""
        return time.monotonic() >= self._refuse_at

    def overdue(self) -> bool:
        """Whatever still runs must end now. Only a batch lasts this long."""
        return time.monotonic() >= self._end_at
