"""A network's weights, in the order and the text that cpp/knowledge/weights.hpp describes."""

import re
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float32]

ONE = 512
"""A stored weight is a whole multiple of 1 / ONE, as in cpp/knowledge/network.hpp."""
WINDOW_SHARE = 1 / 4
"""What the windows' scores count for in the logit."""
FIRST_DIGIT = ord("#")
LINE = 4000


class Sizes(NamedTuple):
    inputs: int
    hidden: int
    views: int
    buckets: int
    local: int
    """The length of a local row, as in cpp/knowledge/tiles.hpp, or 0 with no tiles."""
    tile_rows: int
    tile_columns: int

    @property
    def tiles(self) -> int:
        return self.tile_rows * self.tile_columns

    @property
    def weights(self) -> int:
        rows = self.inputs + 1 + self.buckets * self.views
        return self.inputs * self.local + rows * self.hidden + self.buckets


class Layers(NamedTuple):
    """Views into one vector of weights."""

    local_rows: Floats
    rows: Floats
    biases: Floats
    outputs: Floats
    output_biases: Floats

    @classmethod
    def of(cls, weights: Floats, sizes: Sizes) -> "Layers":
        inputs, hidden, views, buckets, local, *_ = sizes
        local_rows, table, output_biases = np.split(weights, [inputs * local, -buckets])
        table = table.reshape(-1, hidden)
        outputs = table[inputs + 1 :].reshape(buckets, views, hidden)
        return cls(
            local_rows.reshape(inputs, local), table[:inputs], table[inputs], outputs, output_biases
        )


def widened(weights: Floats, sizes: Sizes) -> Floats:
    """A network of `sizes` from one with half the hidden units. Each unit becomes two that differ a
    little, so that it starts out knowing what the other did."""
    old = Layers.of(weights, sizes._replace(hidden=sizes.hidden // 2))
    noise = np.random.default_rng(0).normal(0, 0.004, old.rows.shape) * (old.rows != 0)
    layers = (
        old.local_rows,
        np.hstack([old.rows + noise, old.rows - noise]),
        np.hstack([old.biases + 0.1, old.biases - 0.1]),
        np.tile(old.outputs / 2, 2),
        old.output_biases,
    )
    return np.concatenate([layer.ravel() for layer in layers], dtype=np.float32)


def to_text(weights: Floats) -> str:
    numbers = np.rint(weights * ONE).astype(int)
    codes = np.where(numbers < 0, ~(2 * numbers), 2 * numbers)
    words = [_word(code) for code in range(codes.max() + 1)]
    return "".join(words[code] for code in codes).replace(8 * words[0], "~")


def from_text(text: str) -> Floats:
    words = re.findall("[c-}]*[#-b]", text.replace("~", 8 * _word(0)))
    code_of = {_word(code): code for code in range(1 << 16)}
    codes = np.array([code_of[word] for word in words])
    return (np.where(codes % 2, ~(codes // 2), codes // 2) / ONE).astype(np.float32)


def to_source(weights: Floats) -> str:
    """The text as a list of C++ string literals."""
    text = to_text(weights)
    lines = (f'R"({text[start : start + LINE]})",' for start in range(0, len(text), LINE))
    return "\n".join(["// Written by `python -m training.network`. Do not edit.", *lines, ""])


def from_source(source: str) -> Floats:
    return from_text("".join(re.findall(r'R"\((.*)\)",', source)))


def _word(code: int) -> str:
    rest, digit = divmod(code, 64)
    digits = [digit]
    while rest:
        rest, digit = divmod(rest, 27)
        digits.insert(0, 64 + digit)
    return "".join(chr(FIRST_DIGIT + digit) for digit in digits)
