"""`bestmove experiment`: mean comparisons by depth, order and algorithm."""

import re
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

import click
import msgspec

from bestmove.cli.fields import F
from bestmove.cli.output import check_output, check_plot, overwrite_option, writing
from bestmove.cli.table import write_table
from bestmove.reading.validation import convert, suggest
from bestmove.trees.requests import Algorithm, Order, RandomTree
from bestmove.trees.studies import ALGORITHMS, ORDERS, Mean, measure
from bestmove.trees.text.nested import MAX_DEPTH


def _read_depths(_: click.Context, __: click.Parameter, texts: tuple[str, ...]) -> list[int]:
    depths: set[int] = set()
    for part in _words(texts):
        span = re.fullmatch(r"(\d{1,9})(?:(?:-|–|\.\.)(\d{1,9}))?", part)
        if span is None or not 1 <= int(span[1]) <= int(span[2] or span[1]) <= MAX_DEPTH:
            raise click.BadParameter(f"write it like 4, 2,4,6 or 1-6, from 1 to {MAX_DEPTH:,}")
        depths.update(range(int(span[1]), int(span[2] or span[1]) + 1))
    return sorted(depths)


def _read_names(known: Sequence[str]) -> Callable[..., list[str]]:
    def read(_: click.Context, __: click.Parameter, texts: tuple[str, ...]) -> list[str]:
        names = _words(texts)
        for name in names:
            if name not in known:
                raise click.BadParameter(f'"{name}" is unknown. {suggest(name, known)}')
        return list(dict.fromkeys(names))

    return read


def _words(texts: tuple[str, ...]) -> list[str]:
    words = " ".join(texts).lower().replace(",", " ").split()
    if not words:
        raise click.BadParameter("give at least one")
    return words


def _list_option(name: str, default: str, read: Callable[..., Any], text: str) -> Callable[[F], F]:
    flags = f"--{name}", f"{name}s"
    return click.option(*flags, multiple=True, default=[default], callback=read, help=text)


@click.command(context_settings={"show_default": True})
@_list_option("depth", "1-6", _read_depths, "Depths, such as 4, 2,4,6 or 1-6.")
@_list_option("order", ",".join(ORDERS), _read_names(ORDERS), "Orders of children.")
@_list_option("algorithm", ",".join(ALGORITHMS), _read_names(ALGORITHMS), "Algorithms.")
@click.option("--branching", default=3, help="Children per node.")
@click.option("--min", "least", default=1, help="The least leaf.")
@click.option("--max", "greatest", default=10**9, help="The greatest leaf. A low one gives ties.")
@click.option("--seeds", default=100, type=click.IntRange(1, 10**9), help="Trees for each mean.")
@click.option("--seed", default=0, type=click.IntRange(0, 2**62), help="The first seed.")
@click.option("--csv", "as_csv", is_flag=True, help="Print CSV, a row for each mean.")
@click.option("--json", "as_json", is_flag=True, help="Print the same rows as JSON.")
@click.option(
    "--plot",
    type=click.Path(dir_okay=False, path_type=Path),
    help="Also save a plot, as .png, .svg or .pdf.",
)
@overwrite_option
def command(
    depths: list[int],
    orders: list[Order],
    algorithms: list[Algorithm],
    branching: int,
    least: int,
    greatest: int,
    seeds: int,
    seed: int,
    as_csv: bool,
    as_json: bool,
    plot: Path | None,
    overwrite: bool,
) -> None:
    """Report mean comparisons over many random trees."""
    if as_csv and as_json:
        raise click.UsageError("Give --csv or --json, not both.")
    if plot:
        check_plot(plot)
    check_output(plot, overwrite)
    common = {"branching": branching, "min": least, "max": greatest}
    shapes = [
        convert({**common, "depth": depth, "order": order}, RandomTree)
        for order in orders
        for depth in depths
    ]
    means = list(measure(shapes, algorithms, range(seed, seed + seeds)))
    if as_json:
        click.echo(msgspec.json.encode(means))
    else:
        click.echo(_csv(means) if as_csv else _table(means, algorithms))
    if plot:
        from bestmove.cli.plot import save_plot

        with writing(plot):
            save_plot(means, plot)


def _csv(means: list[Mean]) -> str:
    rows = [Mean.__struct_fields__, *map(msgspec.structs.astuple, means)]
    return "\n".join(",".join(map(str, row)) for row in rows)


def _table(means: list[Mean], algorithms: list[Algorithm]) -> str:
    rows = [["order", "depth", *algorithms, "Knuth–Moore"]]
    for start in range(0, len(means), len(algorithms)):
        first, *_ = group = means[start : start + len(algorithms)]
        cells = [f"{mean.mean:,.2f}" for mean in group]
        rows.append([first.order, str(first.depth), *cells, f"{first.knuth_moore:,}"])
    return write_table(rows)
