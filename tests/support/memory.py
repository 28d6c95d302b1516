"""The memory bound of docs/deploy.md, and what a server really uses."""

import re
from pathlib import Path


def bound_mb(settings, cores):
    """The manual's formula, with its numbers written out again."""
    threads = 104 + 2 * cores
    worker = 60 + 3 * threads + max(2, cores) * settings.table_mb
    body = settings.max_body_mb
    request = 400 + 5 * body + min(25 * body, 1600)
    return 80 + settings.workers * worker + cores * request


def memory_mb(process, measure="VmRSS"):
    """What the process holds now or, with "VmHWM", the most since `forget_peak`."""
    status = Path(f"/proc/{process.pid}/status").read_text()
    return int(re.search(rf"{measure}:\s+(\d+)", status)[1]) / 1024


def forget_peak(process):
    Path(f"/proc/{process.pid}/clear_refs").write_text("5")
