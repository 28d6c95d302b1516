"""Searches a tree with the C++ core."""

import codecs
import functools
from typing import Any

import msgspec
from msgspec import Raw

from bestmove._core import trees as core
from bestmove.control import UNLIMITED, Control
from bestmove.errors import InvalidTreeError, MalformedBodyError, UnknownFieldError
from bestmove.formats.nested import write_json
from bestmove.formats.text import MAX_TEXT, read_text, typed_text
from bestmove.reading import validation
from bestmove.trees.answers import TreeAnswer
from bestmove.trees.fields import convert_request
from bestmove.trees.findings import check_returnable, make_answer, normal_form
from bestmove.trees.requests import RandomTree, TreeRequest, fit_levels
from bestmove.trees.trace import MAX_EVENTS

__all__ = [
    "allow",
    "answer_about",
    "convert_request",
    "decode_request",
    "is_request",
    "load",
    "run_tree",
    "search_tree",
]

_LONG_TEXT = 10_000
"""Text longer than this is first tried as JSON, which the core reads far faster."""


def search_tree(tree: Any = None, **fields: Any) -> TreeAnswer:
    """Finds the best move in a game tree, given as nested lists, node objects or text.

    `fields` are those of an HTTP request, such as `algorithm`, `root` and `include`. In place of
    `tree`, give `leaves` with `branching`, or `random`.

    >>> search_tree([[3, 5], [2, 9]]).value
    3
    """
    return run_tree(convert_request({"tree": tree, **fields}))


def is_request(body: bytes) -> bool:
    """Whether some text is a whole request in JSON, and not just a tree."""
    if core.find_tree(body) is not None:
        return True
    try:
        fields = msgspec.json.decode(body.removeprefix(codecs.BOM_UTF8), type=dict[str, Raw])
    except (msgspec.DecodeError, UnicodeError, RecursionError):
        return False
    return not fields.keys().isdisjoint({"tree", "leaves", "random"})


def decode_request(body: bytes) -> TreeRequest:
    """Reads a request from JSON. The tree, however big or deep, is left as bytes for the core."""
    found = core.find_tree(body)
    if found is None:
        return validation.decode(body, TreeRequest)
    (start, end), is_leaves = found
    try:
        request = validation.decode(b"%b[]%b" % (body[:start], body[end:]), TreeRequest)
    except MalformedBodyError:
        # Again at full length, so that the message names the right byte.
        validation.decode(body[:start] + b"[]".ljust(end - start) + body[end:], TreeRequest)
        raise
    tree = Raw(memoryview(body)[start:end])
    if is_leaves:
        request.leaves = tree
    else:
        request.tree = tree
    return request


def run_tree(request: TreeRequest, control: Control = UNLIMITED) -> TreeAnswer:
    """Answers a request. Its time limit covers reading the tree and writing the answer too."""
    allowance = allow(request, control)
    return answer_about(*load(request, allowance), request, allowance)


def allow(request: TreeRequest, control: Control = UNLIMITED) -> core.Allowance:
    """Starts the request's clock."""
    return core.Allowance(request.nodes, control.remaining_ms(request.time_ms), control.cancelled)


def load(request: TreeRequest, allowance: core.Allowance) -> tuple[core.Tree, int | None]:
    """The request's tree, and its seed if it is random."""
    source = request.source()
    if isinstance(source, RandomTree):
        seed = source.pick_seed()
        shape = source.levels(), source.min, source.max
        return core.generate(*shape, seed, source.order, request.root, allowance), seed
    text = typed_text(source)
    if text is None:
        return _load_json(source, request, allowance), None
    return _load_text(text, request, allowance), None


def answer_about(
    tree: core.Tree, seed: int | None, request: TreeRequest, allowance: core.Allowance
) -> TreeAnswer:
    """Searches a loaded tree with the request's options."""
    include = request.include
    if "tree" in include:
        check_returnable(tree.size)
    alpha, beta = request.window()
    findings = core.search(
        tree,
        request.algorithm,
        alpha,
        beta,
        request.fail == "hard",
        request.prune_on_equal,
        request.depth,
        "pruned" in include,
        "moves" in include,
        MAX_EVENTS + 1 if "trace" in include else 0,
        allowance,
    )
    answer = make_answer(request, findings, allowance.tick)
    answer.seed = seed
    if "tree" in include:
        answer.tree_json = normal_form(tree.nodes(), allowance.tick)
    return answer


def _load_json(json: Raw | bytes, request: TreeRequest, allowance: core.Allowance) -> core.Tree:
    if request.branching is None:
        return core.from_json(json, request.root, allowance)
    fit = functools.partial(fit_levels, branching=request.branching)
    return core.from_leaves(json, fit, request.root, allowance)


def _load_text(text: str, request: TreeRequest, allowance: core.Allowance) -> core.Tree:
    if len(text) > _LONG_TEXT and text[:_LONG_TEXT].lstrip().startswith(("[", "{")):
        try:
            return _load_json(text.encode(), request, allowance)
        except (MalformedBodyError, InvalidTreeError, UnknownFieldError) as error:
            if len(text) > MAX_TEXT:
                advice = f"Text of more than {MAX_TEXT:,} characters must be a tree in plain JSON."
                raise InvalidTreeError(f"{error.detail} {advice}", error.field) from None
    tree = read_text(text, request.branching, allowance.tick)
    return _load_json(write_json(tree, allowance.tick), request, allowance)
