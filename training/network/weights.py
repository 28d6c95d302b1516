"""A network's weights, in the order and the text that cpp/knowledge/weights.hpp describes."""

import re
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float32]

ONE = 512
"""A stored weight is a whole multiple of 1 / ONE, as in cpp/knowledge/network.hpp."""
FIRST_DIGIT = ord("#")
LINE = 4000


class Sizes(NamedTuple):
    inputs: int
    hidden: int
    views: int
    buckets: int

    @property
    def weights(self) -> int:
        return (self.inputs + 1 + self.buckets * self.views) * self.hidden + self.buckets


class Layers(NamedTuple):
    """Views into one vector of weights."""

    rows: Floats
    biases: Floats
    outputs: Floats
    output_biases: Floats

    @classmethod
    def of(cls, weights: Floats, sizes: Sizes) -> "Layers":
        table = weights[: -sizes.buckets].reshape(-1, sizes.hidden)
        outputs = table[sizes.inputs + 1 :].reshape(sizes.buckets, sizes.views, sizes.hidden)
        return cls(table[: sizes.inputs], table[sizes.inputs], outputs, weights[-sizes.buckets :])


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
