"""What the chess benchmarks share."""

import os
import shutil


def spread(items: list[str], share: float) -> list[str]:
    """That share of the items, at even distances."""
    wanted = min(len(items), max(1, round(share * len(items))))
    return [items[index * len(items) // wanted] for index in range(wanted)]


def find_engine(name: str) -> str:
    path = shutil.which(name, path=f"{os.environ.get('PATH', '')}{os.pathsep}/usr/games")
    if path is None:
        raise SystemExit(f"This benchmark needs {name}: install Debian's package of that name.")
    return path
