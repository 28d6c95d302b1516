"""Builds a game's arena.hpp program, and runs it on several cores."""

import subprocess
import zlib
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
from training.network.samples import Samples
from training.network.weights import Floats, Sizes, to_text

ROOT = Path(__file__).parents[2]
BUILD = ROOT / "build" / "arena"
GAMES_PER_FILE = 250
PAIRS_PER_BATCH = 10


class Arena:
    """Keeps every game played, and the networks that played, in `folder`."""

    def __init__(self, game: str, folder: Path, cores: int) -> None:
        self.game = game
        self.folder = folder
        self.cores = cores
        folder.mkdir(parents=True, exist_ok=True)
        for words in (
            ["-S", ROOT, "-B", BUILD, "-DCMAKE_BUILD_TYPE=Release"],
            ["--build", BUILD, "--target", game, "--parallel", cores],
        ):
            subprocess.run(["cmake", *map(str, words)], stdout=subprocess.DEVNULL, check=True)
        self.sizes = Sizes(*map(int, self._run("sizes").split()))
        self.blank = np.zeros(self.sizes.weights, np.float32)

    def self_play(self, weights: Floats, games: int, nodes: int) -> None:
        """Plays those of the games that the folder lacks. A file's name seeds its games."""
        network = self._save(weights)

        def play(index: int) -> None:
            path = self.folder / f"{self.game}-{network.stem}-{nodes}-{index}.games"
            if not path.exists():
                seed = zlib.crc32(path.name.encode())
                partial = path.with_suffix(".partial")
                partial.write_bytes(self._run("play", seed, GAMES_PER_FILE, nodes, network))
                partial.rename(path)

        with ThreadPoolExecutor(self.cores) as pool:
            list(pool.map(play, range(-(-games // GAMES_PER_FILE))))

    def records(self) -> list[Path]:
        return sorted(self.folder.glob(f"{self.game}-*.games"))

    def samples(self, foresight: float) -> Samples:
        """The positions of all games in the folder. `foresight` is the λ of their labels."""
        blank = self._save(self.blank)

        def label(path: Path) -> bytes:
            return self._run("samples", foresight, blank, text=path.read_bytes())

        with ThreadPoolExecutor(self.cores) as pool:
            return Samples.read(pool.map(label, self.records()))

    def probes(self, weights: Floats, records: list[Path]) -> Floats:
        """The lines that probes.hpp describes."""
        text = b"".join(path.read_bytes() for path in records)
        return np.loadtxt(self._run("probes", self._save(weights), text=text).splitlines(), "f4")

    def match(
        self, new: Floats, old: Floats, pairs: int, nodes: int, changes: Sequence[str] = ()
    ) -> Iterator[list[float]]:
        """The new network's points for each pair of games, played as they are asked for.

        `changes` are made to its search.
        """
        files = self._save(new), self._save(old)

        def play(batch: int) -> list[float]:
            seed = zlib.crc32(f"{files[0].name} {batch}".encode())
            points = self._run("match", seed, PAIRS_PER_BATCH, nodes, *files, *changes)
            return list(map(float, points.split()))

        with ThreadPoolExecutor(self.cores) as pool:
            yield from pool.map(play, range(-(-pairs // PAIRS_PER_BATCH)))

    def _save(self, weights: Floats) -> Path:
        text = to_text(weights).encode()
        path = self.folder / f"{zlib.crc32(text):08x}.network"
        path.write_bytes(text)
        return path

    def _run(self, *words: object, text: bytes = b"") -> bytes:
        command = [str(word) for word in (BUILD / "training" / "network" / self.game, *words)]
        done = subprocess.run(command, input=text, capture_output=True, check=False)
        if done.returncode:
            raise SystemExit(f"{self.game} {words[0]} failed: {done.stderr.decode().strip()}")
        return done.stdout
