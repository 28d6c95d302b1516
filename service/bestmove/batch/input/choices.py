"""What the user has said about how rows are to be read."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from bestmove.batch.errors import JobError
from bestmove.batch.rows import FIELDS
from bestmove.games.requests import ReviewRequest
from bestmove.reading.validation import suggest

EXPECTED_VALUES = ("score", "expected", "expected_score", "expected_value")
EXPECTED_MOVES = ("bm", "expected_move")
WITH_PARTS = ("options", "random")


@dataclass(frozen=True)
class Choices:
    review: bool = False
    columns: Mapping[str, str] = field(default_factory=dict)
    """For a field, the column or key that holds it."""
    extra: Sequence[str] = ()
    """The columns or keys to pass through, whatever their names."""

    def __post_init__(self) -> None:
        for name in self.columns:
            if not (self.is_field(name) or self.is_expectation(name)):
                advice = suggest(name, self.fields)
                raise JobError(f'There is no field "{name}" to take from a column. {advice}')

    @property
    def fields(self) -> tuple[str, ...]:
        return (*(ReviewRequest.__struct_fields__ if self.review else FIELDS), "id", "game")

    def is_field(self, name: str) -> bool:
        parent, dot, _ = name.partition(".")
        return parent in self.fields and (parent in WITH_PARTS or not dot)

    def is_expectation(self, name: str) -> bool:
        return not self.review and name in EXPECTED_VALUES + EXPECTED_MOVES


BY_NAME = Choices()
"""Every column and key means what its name says."""
