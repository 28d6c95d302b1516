"""Builds a game's arena.hpp program, and runs it on several cores."""

import subprocess
import zlib
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from training.network.fit import Network, Samples, Sizes

HERE = Path(__file__).parent
CPP = HERE.parents[1] / "cpp"
GAMES_PER_FILE = 250
PAIRS_PER_BATCH = 20


class Arena:
    """Keeps the program, and every game played, in `folder`."""

    def __init__(self, game: str, folder: Path, cores: int) -> None:
        self.folder = folder.resolve()
        self.folder.mkdir(parents=True, exist_ok=True)
        self.cores = cores
        self.program = self.folder / game
        flags = ["-std=c++20", "-O3", "-DNDEBUG", "-march=native", "-pthread", f"-I{CPP}"]
        sources = [HERE / f"{game}.cpp", CPP / "search/parts/table_memory.cpp"]
        subprocess.run(["c++", *flags, *map(str, sources), "-o", self.program], check=True)
        self.sizes = Sizes(*map(int, self._run("sizes").split()))

    def self_play(self, network: Network, games: int, nodes: int) -> None:
        """Plays those of the games that the folder lacks. A file's name seeds its games."""
        weights = self._save(network)

        def play(index: int) -> None:
            path = self.folder / f"{self.program.name}-{weights.stem}-{nodes}-{index}.games"
            if not path.exists():
                seed = zlib.crc32(path.name.encode())
                partial = path.with_suffix(".partial")
                partial.write_bytes(self._run("play", seed, GAMES_PER_FILE, nodes, weights))
                partial.rename(path)

        with ThreadPoolExecutor(self.cores) as pool:
            list(pool.map(play, range(-(-games // GAMES_PER_FILE))))

    def samples(self) -> Samples:
        paths = sorted(self.folder.glob(f"{self.program.name}-*.games"))
        written = (self._run("samples", text=path.read_bytes()) for path in paths)
        return Samples.join([Samples.parse(data, self.sizes) for data in written])

    def match(self, new: Network, old: Network, pairs: int, nodes: int) -> Iterator[list[float]]:
        """The new network's points for each pair of games, played as they are asked for."""
        files = self._save(new), self._save(old)

        def play(batch: int) -> list[float]:
            seed = zlib.crc32(f"{files[0].name} {batch}".encode())
            return list(
                map(float, self._run("match", seed, PAIRS_PER_BATCH, nodes, *files).split())
            )

        with ThreadPoolExecutor(self.cores) as pool:
            yield from pool.map(play, range(-(-pairs // PAIRS_PER_BATCH)))

    def _save(self, network: Network) -> Path:
        data = network.to_bytes()
        path = self.folder / f"{zlib.crc32(data):08x}.network"
        path.write_bytes(data)
        return path

    def _run(self, *words: object, text: bytes = b"") -> bytes:
        command = [str(word) for word in (self.program, *words)]
        return subprocess.run(command, input=text, stdout=subprocess.PIPE, check=True).stdout
