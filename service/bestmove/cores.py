"""How many cores this process can really use."""

import os
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path


def available_cores(root: Path = Path("/")) -> int:
    """The cores allowed by the affinity mask and by every cgroup quota, and at least one.

    A quota is rounded down, because a process that exceeds it is frozen for a while.
    """
    visible = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return max(1, int(min([visible or 1, *_quotas(root)])))


def _quotas(root: Path) -> Iterator[float]:
    for folder in _cgroup_folders(root):
        # A missing file, "max" and -1 all mean that there is no quota.
        with suppress(OSError, ValueError):
            quota, period = map(int, _quota_and_period(folder))
            if quota > 0:
                yield quota / period


def _quota_and_period(folder: Path) -> list[str]:
    if (version_2 := folder / "cpu.max").exists():
        return version_2.read_text().split()
    return [(folder / name).read_text() for name in ("cpu.cfs_quota_us", "cpu.cfs_period_us")]


def _cgroup_folders(root: Path) -> Iterator[Path]:
    """This process's cgroups and their ancestors. A container sees only the topmost."""
    with suppress(OSError):
        for line in (root / "proc/self/cgroup").read_text().splitlines():
            _, controllers, path = line.split(":", 2)
            if not controllers or "cpu" in controllers.split(","):
                group = Path(path.lstrip("/"))
                for level in (group, *group.parents):
                    yield root / "sys/fs/cgroup" / controllers / level
