"""Kalah: a game with extra turns, which ends in a margin."""

import re
from typing import NamedTuple

from bestmove.protocol import Game


class Board(NamedTuple):
    """The mover's houses and store, in the order of sowing, and then the opponent's."""

    pits: tuple[int, ...]
    player: int


class Kalah(Game[Board, int]):
    """Kalah: sow the seeds of one house, and gather more than your opponent.

    A last seed in the mover's store earns another turn. A last seed in an empty house of the
    mover's captures itself and the seeds opposite, if there are any. Once either side's houses
    are empty, each player keeps what is on their side.

    A position is x's houses and store, o's, and the mover: "4 4 4 4 4 4 0 / 4 4 4 4 4 4 0 x".
    A move is one of the mover's houses, from 1. The value is the final lead in seeds.
    """

    def __init__(self, houses: int = 6, seeds: int = 4) -> None:
        self._houses = houses
        self._seeds = seeds

    def start(self) -> Board:
        return Board(((self._seeds,) * self._houses + (0,)) * 2, 0)

    def to_move(self, state: Board) -> int:
        return state.player

    def moves(self, state: Board) -> list[int]:
        return [house for house in range(1, self._houses + 1) if state.pits[house - 1]]

    def play(self, state: Board, move: int) -> Board:
        pits, store, pit = list(state.pits), self._houses, move - 1
        seeds, pits[pit] = pits[pit], 0
        for _ in range(seeds):
            pit = (pit + 1) % (len(pits) - 1)  # the last pit is the opponent's store
            pits[pit] += 1
        if pit == store:
            return Board(tuple(pits), state.player)
        opposite = 2 * store - pit
        if pit < store and pits[pit] == 1 and pits[opposite]:
            pits[store] += 1 + pits[opposite]
            pits[pit] = pits[opposite] = 0
        return Board((*pits[store + 1 :], *pits[: store + 1]), 1 - state.player)

    def outcome(self, state: Board) -> int | None:
        first, second = self._sides(state)
        return None if any(first[:-1]) and any(second[:-1]) else sum(first) - sum(second)

    def estimate(self, state: Board) -> int:
        first, second = self._sides(state)
        return first[-1] - second[-1]

    def write_position(self, state: Board) -> str:
        first, second = (" ".join(map(str, side)) for side in self._sides(state))
        return f"{first} / {second} {'xo'[state.player]}"

    def read_position(self, text: str) -> Board:
        *pits, mover = re.findall(r"[^\s,/]+", text.lower()) or [""]
        half = self._houses + 1
        counted = len(pits) == 2 * half and all(re.fullmatch("[0-9]{1,3}", pit) for pit in pits)
        if not counted or mover not in ("x", "o"):
            start = self.write_position(self.start())
            raise ValueError(f'Give each side\'s houses and store, then the mover: "{start}".')
        player = "xo".index(mover)
        return Board(tuple(map(int, pits[player * half :] + pits[: player * half])), player)

    def board(self, state: Board) -> dict[str, object]:
        """South sows to the right along the bottom row, and North to the left along the top."""
        south, north = self._sides(state)
        sides, end, cells = {"x": "South", "o": "North"}, self._houses + 1, {}
        for side, pits, row in ("x", south, 1), ("o", north, 0):
            for number, seeds in enumerate(pits, 1):
                label = str(number) if number < end else ""
                place = {"x": number if row else end - number, "y": row, "label": label}
                cells[f"{sides[side]} {label or 'store'}"] = place | {"side": side, "count": seeds}
        mover = sides["xo"[state.player]]
        moves = {str(house): [f"{mover} {house}"] for house in self.moves(state)}
        kept = slice(-1 if self.outcome(state) is None else 0, None)
        score = {"x": sum(south[kept]), "o": sum(north[kept])}
        return {"look": "pits", "sides": sides, "cells": cells, "moves": moves, "score": score}

    def _sides(self, state: Board) -> tuple[tuple[int, ...], tuple[int, ...]]:
        """Player 0's houses and store, and player 1's."""
        mine, theirs = state.pits[: self._houses + 1], state.pits[self._houses + 1 :]
        return (theirs, mine) if state.player else (mine, theirs)
