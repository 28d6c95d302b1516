"""What the benchmarks need from outside the repository: public suites and peers."""

import os
import shutil
from pathlib import Path


def suite_path(name: str) -> Path:
    """A public suite, from the folder that BESTMOVE_SUITES names."""
    beside = Path(__file__).resolve().parents[2] / "shared" / "data"
    path = Path(os.environ.get("BESTMOVE_SUITES", beside)) / name
    if not path.exists():
        raise SystemExit(f"This benchmark needs {path}. docs/benchmarks.md says where to get it.")
    return path


def suite_lines(name: str) -> list[str]:
    return suite_path(name).read_text(encoding="utf-8").splitlines()


def spread(items: list[str], share: float) -> list[str]:
    """That share of the items, at even distances."""
    wanted = min(len(items), max(1, round(share * len(items))))
    return [items[index * len(items) // wanted] for index in range(wanted)]


def peer_path(variable: str, what: str) -> str:
    if variable not in os.environ:
        raise SystemExit(f"This benchmark needs {what} in {variable}. See docs/benchmarks.md.")
    return os.environ[variable]


def find_engine(name: str) -> str:
    path = shutil.which(name, path=f"{os.environ.get('PATH', '')}{os.pathsep}/usr/games")
    if path is None:
        raise SystemExit(f"This benchmark needs {name}: install Debian's package of that name.")
    return path
