"""What the network of a user's game sees. cpp/knowledge/encoding.hpp explains the terms."""

from typing import Annotated, NamedTuple

import msgspec
from msgspec import Meta

from bestmove._core import games as core
from bestmove.games.model.places import MOST_PLACES, Path, is_path

MOVERS = 2
"""The first features say who is to move."""

Word = Annotated[int, Meta(ge=-(2**63), le=2**63 - 1)]
Index = Annotated[int, Meta(ge=0, le=2**24)]
Location = tuple[Index, Index, bool]
"""A field's lowest bit in a record, its width, and whether it has a sign."""


class Field(NamedTuple):
    path: Path
    values: Annotated[tuple[Word, ...], Meta(min_length=1)]
    """Rising. Any other value is taken for the nearest below it."""


class Site(NamedTuple):
    fields: tuple[Field, ...]
    symbols: tuple[Annotated[int, Meta(ge=0, le=255)], ...]
    first: Index

    @property
    def size(self) -> int:
        """How many symbols it has, the empty one among them."""
        return max(self.symbols) + 1


class Pattern(NamedTuple):
    sites: tuple[Index, ...]
    first: Index


class Inputs(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    range: Annotated[float, Meta(gt=0, le=1e300)]
    estimate_weight: Annotated[float, Meta(ge=0, le=1e300)]
    sites: tuple[Site, ...] = ()
    """With none, the network sees the game's own `features`."""
    patterns: tuple[Pattern, ...] = ()
    lengths: tuple[tuple[Path, Word], ...] = ()
    """Those that are the same in every state, by which a game of another size is known."""
    sample: tuple[str, Word] | None = None
    """A position, and a checksum of the game's own `features` there."""
    record: tuple[Index, tuple[Location, ...]] | None = None
    """Its words, and where each field lies, once the model has been fitted to a compiled game."""

    def __post_init__(self) -> None:
        for paths in (self.paths(), [path for path, _ in self.lengths]):
            if len(paths) > MOST_PLACES or not all(map(is_path, paths)):
                raise ValueError("it reads places that no state has")

    def fields(self) -> list[Field]:
        return [field for site in self.sites for field in site.fields]

    def paths(self) -> list[Path]:
        return [field.path for field in self.fields()]

    def in_core(self, inputs: int) -> core.Encoding:
        paths = self.paths()
        words, locations = self.record or (
            len(paths),
            [(64 * i, 64, True) for i in range(len(paths))],
        )
        places = iter(locations)
        sites = [
            ([(*next(places), field.values[1:]) for field in site.fields], site.symbols, site.first)
            for site in self.sites
        ]
        reader = None if self.record else core.StateReader(paths)
        return core.Encoding(
            inputs, words, sites, self.patterns, reader, self.range, self.estimate_weight
        )
