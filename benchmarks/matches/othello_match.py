"""Othello against Zebra, which plays at fixed depths on its command line."""

import re
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import pexpect

from benchmarks.inputs import peer_path
from benchmarks.matches import equal_time
from benchmarks.matches.equal_time import Rival
from benchmarks.matches.match import Played
from benchmarks.matches.openings import othello_openings
from benchmarks.report import Row
from bestmove.learning.arena import Pairing

ZEBRA = Rival("Zebra", move_ms=100, target=0.87)
DEPTHS = ["10", "16", "18"]
"""The middle game's, and the empty squares from which it finds the margin and the winner."""
PROMPTS = ["You must pass", "(Black|White) move: ", r"Black: \d+ +White: \d+"]


def start_zebra(program: Path, folder: Path, our_side: int, moves: list[str]) -> pexpect.spawn:
    """One thread, no book and no random moves. It prompts only on a terminal."""
    (folder / "coeffs2.bin").symlink_to(program.with_name("coeffs2.bin"))
    levels = ["0", *DEPTHS] if our_side == 0 else [*DEPTHS, "0"]
    words = ["-n", "1", "-b", "0", "-r", "0", "-e", "0", "-p", "0", "-l", *levels]
    zebra = pexpect.spawn(
        str(program), [*words, "-seq", "".join(moves)], cwd=folder, encoding="utf-8", echo=False
    )
    zebra.delaybeforesend = zebra.delayafterread = None
    return zebra


def wait_for_our_move(zebra: pexpect.spawn) -> None:
    """Or for the end of the game."""
    while zebra.expect(PROMPTS) == 0:
        zebra.sendline()


def reply(zebra: pexpect.spawn, folder: Path, moves: list[str]) -> str:
    """Zebra keeps the game, and writes its moves to a file. It plays on while we must pass."""

    def written() -> list[str]:
        return re.findall("[a-h][1-8]", (folder / "current.mov").read_text())

    squares = [move for move in moves if move != "pass"]
    if len(written()) < len(squares):
        zebra.sendline(squares[-1])
        wait_for_our_move(zebra)
    return [*written(), "pass"][len(squares)]


def play(program: Path, our_ms: float, pairing: Pairing) -> Played:
    opening, our_side = pairing.opening, pairing.first_side
    # Zebra starts at a move of ours, so that its time to start is not counted.
    given = opening if len(opening) % 2 == our_side else opening[:-1]
    with (
        TemporaryDirectory() as folder,
        start_zebra(program, Path(folder), our_side, given) as zebra,
    ):
        wait_for_our_move(zebra)
        return equal_time.play_against(
            partial(reply, zebra, Path(folder)), "othello", our_ms, pairing
        )


def run(scale: float) -> Iterator[Row]:
    program = Path(peer_path("BESTMOVE_ZEBRA", "the path of Zebra")).resolve()
    yield equal_time.race("Othello", ZEBRA, partial(play, program), othello_openings(), scale)
