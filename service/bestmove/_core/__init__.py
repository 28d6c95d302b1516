"""The C++ core, in the fastest build that this processor can run."""

import importlib.util
import os
from pathlib import Path
from typing import TYPE_CHECKING

from bestmove._core._cpu import HAS_AVX2

__all__ = ["BUILT", "DATA_FOLDERS", "VARIANT", "games", "trees"]

BUILT = [name for name in ("avx2", "portable") if importlib.util.find_spec(f"{__name__}._{name}")]
"""A wheel has both. An editable install has only the best one for the machine that built it."""

_portable = os.environ.get("BESTMOVE_PORTABLE", "").lower() not in ("", "0", "false", "no", "off")
VARIANT = "portable" if not HAS_AVX2 or (_portable and "portable" in BUILT) else BUILT[0]

if TYPE_CHECKING:
    from bestmove._core import games, trees
else:
    _build = importlib.import_module(f"{__name__}._{VARIANT}")
    games, trees = _build.games, _build.trees

_folders = [os.environ.get("BESTMOVE_TABLES"), Path(__file__).parents[1] / "data"]
DATA_FOLDERS = [Path(os.path.expanduser(it)).absolute() for it in _folders if it]  # noqa: PTH111
"""Where models, books and endgame tables are looked for, in this order."""

games.set_data_folders(DATA_FOLDERS)
