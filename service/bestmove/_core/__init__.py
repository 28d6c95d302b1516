"""The C++ core, in the fastest build that this processor can run."""

import importlib
import os
from typing import TYPE_CHECKING

from bestmove._core._cpu import HAS_AVX2

__all__ = ["VARIANT", "games", "trees"]

_portable = os.environ.get("BESTMOVE_PORTABLE", "").lower() not in ("", "0", "false", "no", "off")
VARIANT = "avx2" if HAS_AVX2 and not _portable else "portable"

if TYPE_CHECKING:
    from bestmove._core import games, trees
else:
    _build = importlib.import_module(f"{__name__}._{VARIANT}")
    games, trees = _build.games, _build.trees
