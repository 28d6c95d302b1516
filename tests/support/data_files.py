"""Reads and writes the files of the book and the tables, apart from the core, to plant faults."""

import struct
from array import array
from pathlib import Path

import bestmove

SHIPPED = Path(bestmove.__file__).with_name("data")
MASK = 2**64 - 1
BLOCK, WHOLE = 1024, 2**15


def mix(x):
    x = (x ^ x >> 30) * 0xBF58476D1CE4E5B9 & MASK
    x = (x ^ x >> 27) * 0x94D049BB133111EB & MASK
    return x ^ x >> 31


def read(path, kinds):
    """The file's arrays, whose items have these `array` type codes."""
    data, at, arrays = path.read_bytes(), 24, []
    for kind in kinds:
        size = int.from_bytes(data[at : at + 8], "little") * array(kind).itemsize
        arrays.append(array(kind, data[at + 8 : at + 8 + size]))
        at += 8 + size + -size % 8
    return arrays


def write(path, arrays):
    """With a checksum that holds."""
    body = b""
    for items in arrays:
        body += struct.pack("<Q", len(items)) + items.tobytes()
        body += bytes(-len(body) % 8)
    total = len(body)
    for letter in path.name.encode():
        total = mix(total + letter & MASK)
    for word in array("Q", body):
        total = (total ^ word) * 0x9E3779B97F4A7C15 & MASK
        total = (total << 29 | total >> 35) & MASK
    path.write_bytes(b"bestmove" + struct.pack("<QQ", 1, total) + body)


def longest_mate(path):
    """In moves. A table's settings end with one more than its largest code."""
    (settings,) = read(path, "I")
    return (settings[3] - 1) // 2


def write_checkers_table(path, material, codes):
    """A table of one block, in which each of 16 codes is as likely as any other."""
    edge, share, state, words = 16, WHOLE // 16, 2**16, []
    for code in reversed(codes):
        if state >> 17 >= share:
            words.append(state & 0xFFFF)
            state >>= 16
        state = state // share * WHOLE + state % share + code * share
    words += [state & 0xFFFF, state >> 16]
    pairs = range((edge + 1) ** 2)
    odds = [share << 16 | code for _ in pairs for code in range(edge)]
    arrays = [[material, 1, 2, edge], odds, [0], words[::-1], pairs]
    write(path, [array(kind, items) for kind, items in zip("IIIHH", arrays, strict=True)])
