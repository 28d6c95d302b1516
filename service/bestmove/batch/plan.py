"""What a user asks of a batch job, and the layout of output that follows from it."""

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from bestmove.batch.errors import JobError
from bestmove.batch.input.choices import Choices
from bestmove.batch.output.columns import answer_columns
from bestmove.batch.output.layouts import Csv, JsonLines, Layout, Parquet
from bestmove.batch.output.reviews import Records, Report
from bestmove.batch.rows import Defaults
from bestmove.batch.workers.pools import Resources

OUTPUT_FORMATS = ("jsonl", "csv", "parquet", "records")
_BY_SUFFIX = {".csv": "csv", ".parquet": "parquet", ".pgn": "records", ".pdn": "records"}
_MISLEADING_SUFFIXES = (".gz", ".zip", ".tsv", ".xls", ".xlsx", ".feather", ".ggf", ".psq")


@dataclass(frozen=True, kw_only=True)
class Plan:
    """A format that is None is told from the file."""

    input: str
    output: str
    input_format: str | None
    output_format: str | None
    game: str | None
    fields: Mapping[str, Any]
    choices: Choices
    each_move: bool
    resume: bool
    overwrite: bool
    resources: Resources

    def layout(self, defaults: Defaults, extra_columns: list[str]) -> Layout:
        suffix = Path(self.output).suffix.lower()
        if self.output_format is None and suffix in _MISLEADING_SUFFIXES:
            raise JobError(
                "The output is JSON Lines (.jsonl), CSV (.csv), Parquet (.parquet) or annotated "
                f"records (.pgn, .pdn), not {suffix}."
            )
        match self.output_format or _BY_SUFFIX.get(suffix):
            case "csv":
                extra = (f"extra.{name}" for name in extra_columns)
                return Csv((*answer_columns(defaults, self.each_move), *extra))
            case "parquet":
                return Parquet.of(defaults, self.each_move)
            case "records" if self.each_move or not defaults.review:
                raise JobError("Annotated records need --review, and have no rows for --each-move.")
            case "records":
                return Records()
            case "report":
                return Report()
        return JsonLines()
