"""The way in for every front end: reads a tree request, and answers it with the C++ core."""

import codecs
import functools

import msgspec
from msgspec import Raw
from msgspec.structs import replace

from bestmove._core import trees as core
from bestmove.control import UNLIMITED, Control
from bestmove.errors import InvalidTreeError, MalformedBodyError, TooLargeError, UnknownFieldError
from bestmove.reading import validation
from bestmove.trees.answers import TreeAnswer
from bestmove.trees.drawing import PAINTERS, Kind, check_drawable, compose
from bestmove.trees.fields import convert_request as convert_request
from bestmove.trees.findings import check_returnable, make_answer, normal_form
from bestmove.trees.pictures.scene import Scene
from bestmove.trees.requests import RandomTree, TreeRequest, fit_levels
from bestmove.trees.text.nested import write_json
from bestmove.trees.text.reader import TOO_LONG, as_json, is_too_long, read_text, typed_text
from bestmove.trees.trace import MAX_EVENTS

_LONG_TEXT = 10_000
"""Text longer than this is first tried as JSON, which the core reads far faster."""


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


def split_tree(text: bytes) -> tuple[bytes, dict[str, Raw]]:
    """A JSON request with blanks in place of its tree, and the field that held the tree."""
    if (found := core.find_tree(text)) is None:
        return text, {}
    (start, end), is_leaves = found
    rest = text[:start] + b"0".ljust(end - start) + text[end:]
    return rest, {"leaves" if is_leaves else "tree": Raw(text[start:end])}


def run_tree(request: TreeRequest, control: Control = UNLIMITED) -> TreeAnswer:
    """Answers a request. Its time limit covers reading the tree and writing the answer too."""
    allowance = allow(request, control)
    return answer_about(*load(request, allowance), request, allowance)


def draw_tree(request: TreeRequest, kind: Kind, control: Control = UNLIMITED) -> str:
    """Searches the request's tree, and draws it with the values, the cuts and the best line."""
    return PAINTERS[kind](scene_of(request, control))


def scene_of(request: TreeRequest, control: Control = UNLIMITED) -> Scene:
    allowance = allow(request, control)
    tree, seed = load(request, allowance)
    check_drawable(tree.size)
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


def _load_json(json: Raw | bytes, request: TreeRequest, allowance: core.Allowance) -> core.Tree:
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
