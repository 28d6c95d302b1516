"""The way in for every front end: reads a tree request, and answers it with the C++ core."""

import functools

from msgspec import Raw
from msgspec.structs import replace

from bestmove._core import trees as core
from bestmove.control import UNLIMITED, Control
from bestmove.errors import InvalidTreeError, MalformedBodyError, TooLargeError, UnknownFieldError
from bestmove.trees.answers import TreeAnswer
from bestmove.trees.body import MAX_TEXT_BYTES, only_json
from bestmove.trees.body import decode_request as decode_request
from bestmove.trees.body import is_request as is_request
from bestmove.trees.body import split_tree as split_tree
from bestmove.trees.body import typed_tree as typed_tree
from bestmove.trees.drawing import PAINTERS, Kind, check_drawable, compose, compose_blank
from bestmove.trees.fields import convert_request as convert_request
from bestmove.trees.findings import check_returnable, make_answer, normal_form
from bestmove.trees.pictures.scene import Scene
from bestmove.trees.requests import RandomTree, TreeRequest, fit_levels
from bestmove.trees.text.nested import write_json
from bestmove.trees.text.reader import TOO_LONG, as_json, is_too_long, read_text, typed_text
from bestmove.trees.trace import MAX_EVENTS

_LONG_TEXT = 10_000
"""Text longer than this is first tried as JSON, which the core reads far faster."""


def run_tree(request: TreeRequest, control: Control = UNLIMITED) -> TreeAnswer:
    """Answers a request. Its time limit covers reading the tree and writing the answer too."""
    allowance = allow(request, control)
    return answer_about(*load(request, allowance), request, allowance)


def draw_tree(
    request: TreeRequest, kind: Kind, control: Control = UNLIMITED, *, blank: bool = False
) -> str:
    return PAINTERS[kind](scene_of(request, control, blank=blank))


def scene_of(request: TreeRequest, control: Control = UNLIMITED, *, blank: bool = False) -> Scene:
    """The request's tree with the values, the cuts and the best line or, if blank, with none."""
    allowance = allow(request, control)
    tree, seed = load(request, allowance)
    check_drawable(tree.size)
    if blank:  # The search is still run, since it is what checks the request.
        answer = answer_about(tree, seed, replace(request, include=["tree"]), allowance)
        return compose_blank(answer.tree or {}, request.depth, seed)
    answer = answer_about(tree, seed, replace(request, include=["tree", "trace"]), allowance)
    return compose(request, answer, allowance.tick)


def run_and_draw(request: TreeRequest, kind: Kind) -> tuple[TreeAnswer, str | TooLargeError]:
    """From one search: the answer, perhaps with more parts, and its picture or why it has none."""
    allowance = allow(request)
    tree, seed = load(request, allowance)
    try:
        check_drawable(tree.size)
    except TooLargeError as error:
        return answer_about(tree, seed, request, allowance), error
    traced = replace(request, include=[*request.include, "tree", "trace"])
    answer = answer_about(tree, seed, traced, allowance)
    try:
        return answer, PAINTERS[kind](compose(request, answer, allowance.tick))
    except TooLargeError as error:
        return answer, error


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
    if len(source) > MAX_TEXT_BYTES and memoryview(source)[0] == ord('"'):
        # As a `str`, it could take four times its size, and would hold the GIL meanwhile.
        utf8 = memoryview(core.unquote(source))
        if len(utf8) > MAX_TEXT_BYTES:
            return _load_json(only_json(utf8), request, allowance), None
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
    findings = core.search(
        tree,
        allowance,
        algorithm=request.algorithm,
        window=request.window(),
        fail_hard=request.fail == "hard",
        prune_on_equal=request.prune_on_equal,
        depth=request.depth,
        pruned="pruned" in include,
        moves="moves" in include,
        events=MAX_EVENTS + 1 if "trace" in include else 0,
    )
    answer = make_answer(request, findings, allowance.tick)
    answer.seed = seed
    if "tree" in include:
        answer.tree_json = normal_form(tree.nodes(), allowance.tick)
    return answer


def _load_json(
    json: Raw | bytes | memoryview, request: TreeRequest, allowance: core.Allowance
) -> core.Tree:
    if request.branching is None:
        return core.from_json(json, request.root, allowance)
    fit = functools.partial(fit_levels, branching=request.branching)
    return core.from_leaves(json, fit, request.root, allowance)


def _load_text(text: str, request: TreeRequest, allowance: core.Allowance) -> core.Tree:
    if len(text) > _LONG_TEXT and (json := as_json(text, request.branching is not None)):
        try:
            return _load_json(json, request, allowance)
        except (MalformedBodyError, InvalidTreeError, UnknownFieldError) as error:
            if is_too_long(text):
                raise InvalidTreeError(f"{error.detail} {TOO_LONG}", error.field) from None
    tree = read_text(text, request.branching, request.root, allowance.tick)
    return _load_json(write_json(tree, allowance.tick), request, allowance)
