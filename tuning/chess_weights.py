"""The chess weights as one array of (middlegame, endgame) rows, and as a C++ header."""

import subprocess
import sys
from math import prod
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from tuning.chess_terms import TERMS, Term

ROOT = Path(__file__).resolve().parents[1]
HEADER = ROOT / "cpp/games/chess/weights.hpp"

Floats = NDArray[np.float64]

TEMPLATE = """\
// The evaluation's weights, as {{middlegame, endgame}} centipawns.
// Written by `python -m tuning.chess`, from the terms in tuning/chess_terms.py.
#pragma once

#include "games/chess/tapered.hpp"

namespace bestmove::chess {{

struct Weights {{
{members}
}};

inline constexpr Weights kWeights;

}}  // namespace bestmove::chess
"""


def starting_weights() -> Floats:
    return np.array([term.start(*at) for term in TERMS for at in np.ndindex(term.shape)], float)


def covariance(term: Term) -> Floats:
    """How a term's errors vary together: within a smooth table, mostly as its neighbours' do."""
    places = np.array(list(np.ndindex(term.shape)), float)
    gaps = (places[:, None] - places[None, :]) ** 2
    rough = len(term.shape) - term.smooth
    same_table = gaps[..., :rough].sum(axis=-1) == 0
    shared = same_table * np.exp(-gaps[..., rough:].sum(axis=-1) / 8)
    result: Floats = term.spread**2 * (0.85 * shared + 0.15 * np.eye(len(places)))
    return result


def write_header(weights: Floats) -> None:
    members = []
    rest = np.rint(weights).astype(int)
    for term in TERMS:
        values, rest = np.split(rest, [prod(term.shape)])
        sizes = "".join(f"[{size}]" for size in term.shape)
        braces = str(values.reshape(*term.shape, 2).tolist()).replace("[", "{").replace("]", "}")
        members.append(f"/// {term.meaning}.\nTapered {term.name}{sizes} = {braces};")
    HEADER.write_text(TEMPLATE.format(members="\n".join(members)))
    subprocess.run([Path(sys.executable).with_name("clang-format"), "-i", HEADER], check=True)
