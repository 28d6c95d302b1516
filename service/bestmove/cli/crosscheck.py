"""`bestmove crosscheck`."""

import itertools
from collections.abc import Iterator

import click
import msgspec

from bestmove.cli.games import HELP, name_game
from bestmove.crosscheck.blunders import survey
from bestmove.crosscheck.cases import Case, Evidence
from bestmove.crosscheck.files import file_cases
from bestmove.crosscheck.knowledge import samples
from bestmove.crosscheck.runner import TREES, Failure, Report, random_cases, run
from bestmove.crosscheck.subjects import game_names
from bestmove.errors import Error

DEFAULT_CASES = 3400
CASES_PER_SURVEYED_POSITION = 12
CASES_PER_TABLE_SAMPLE = 700

EVIDENCE = {
    Evidence.REFERENCE: "against the reference",
    Evidence.TEXTBOOK: "against the core's textbook search, being too deep for the reference",
    Evidence.RULES: "for legal moves alone, being estimates or too deep for both",
}


@click.command("crosscheck", epilog=HELP)
@click.argument("file", required=False)
@click.option("--seed", default=1, show_default=True, help="Chooses the random cases.")
@click.option(
    "--cases",
    type=click.IntRange(min=1, max=10**12),
    help=f"How many to check.  [default: {DEFAULT_CASES}, or all of FILE]",
)
@click.option(
    "--game",
    metavar="GAME",
    help='Check only this game, or "trees". For FILE, the game of its rows.',
)
def command(file: str | None, seed: int, cases: int | None, game: str | None) -> None:
    """Check the C++ core against the pure-Python reference.

    The cases are random trees and positions, or the rows of FILE, in any format that
    `bestmove batch` reads. The first disagreement is shrunk and printed, and the exit status is 1.
    """
    names = _choose(game)
    bad_lines = []

    def refuse(line: int, error: Error) -> None:
        bad_lines.append(line)
        click.echo(f"Line {line} was not checked: {error.detail}", err=True)

    if file is None:
        cases = cases or DEFAULT_CASES
        each = min(1 + cases // CASES_PER_TABLE_SAMPLE, 1000)
        stored = itertools.chain.from_iterable(samples(name, seed, each) for name in names)
        report = run(itertools.chain(stored, itertools.islice(random_cases(names, seed), cases)))
    else:
        stream = file_cases(file, names[0] if game and names != [TREES] else None, seed, refuse)
        report = run(itertools.islice(stream, cases))
    for line in _coverage(report):
        click.echo(line)
    if report.failure:
        click.echo(_describe(report.failure))
    elif not report.modes and not bad_lines:
        raise Error(f"{file} has no rows to check.")
    elif file is None and not _survey(names, seed, cases or 0):
        raise SystemExit(1)
    elif report.modes:
        click.echo("No disagreement.")
    if report.failure or bad_lines:
        raise SystemExit(1)


def _choose(game: str | None) -> list[str]:
    names = [TREES, *game_names()]
    if game is None:
        return names
    return [game.lower() if game.lower() in names else name_game(game)]


def _survey(names: list[str], seed: int, cases: int) -> bool:
    """Prints how often each selective game blunders at shallow depths. False if too often."""
    for name in names:
        if found := survey(name, seed, cases // CASES_PER_SURVEYED_POSITION):
            click.echo(f"{name}: {len(found.blunders)} blunders in {found.searches:,} searches")
            if not found.passed:
                click.echo(
                    "\nDisagreement. That is too many. In this search, for one, the move is far "
                    "worse than another that multipv finds:\n" + _as_json(found.blunders[0])
                )
                return False
    return True


def _coverage(report: Report) -> Iterator[str]:
    for name, counts in itertools.groupby(sorted(report.modes.items()), lambda item: item[0][0]):
        yield f"{name:<10} " + "; ".join(f"{mode} {count:,}" for (_, mode), count in counts)
    yield f"\nCases passed: {report.modes.total():,}"
    for evidence, text in EVIDENCE.items():
        if count := report.evidence[evidence]:
            yield f"{count:>8,} {text}"


def _describe(failure: Failure) -> str:
    refused = "A valid request was refused: " if isinstance(failure.fault, Error) else ""
    return (
        f"\nDisagreement. {refused}{failure.fault}\n"
        "To replay it, give this row to `bestmove crosscheck -`:\n" + _as_json(failure.case)
    )


def _as_json(case: Case) -> str:
    return msgspec.json.format(msgspec.json.encode(case), indent=0).decode()
