"""Rewrites that come before folding: of `raise`, `+=`, unassigned variables, and entries."""

import operator
from typing import Any

from numba.core import analysis, ir, ir_utils

from bestmove.games.compiled.compiler import library, records
from bestmove.games.compiled.compiler.editing import Editor, is_operation
from bestmove.games.compiled.layout import Layout, Number

TAKE_A_MOVE = ("play", "is_progress", "probability")


def drop_exceptions(function: Any) -> None:
    """A failed call is run again in the interpreter, so machine code need not say why it failed."""
    for block in function.blocks.values():
        if isinstance(block.terminator, ir.Raise):
            block.body = [ir.StaticRaise(RuntimeError, (), block.terminator.loc)]


def extend_lists(editor: Editor) -> None:
    """Writes `items.extend(more)` for `items += more`, from which Numba infers the type of `[]`."""
    definitions = ir_utils.build_definitions(editor.function.blocks)

    def is_list(source: Any) -> bool:
        if isinstance(source, ir.Var):
            sources = definitions[source.name]
            return len(sources) == 1 and source.is_temp and is_list(sources[0])
        return is_operation(source, "build_list")

    sums = set()
    for statement in editor.statements():
        source: Any = getattr(statement, "value", None)
        adds = is_operation(source, "inplace_binop") and source.fn is operator.iadd
        if adds and not source.lhs.is_temp and any(map(is_list, definitions[source.lhs.name])):
            extend = editor.assign(ir.Expr.getattr(source.lhs, "extend", editor.loc))
            editor.assign(ir.Expr.call(extend, [source.rhs], (), editor.loc))
            sums.add(statement.target.name)
        elif not (isinstance(source, ir.Var) and source.is_temp and source.name in sums):
            editor.add(statement)


def check_assignment(editor: Editor) -> None:
    """Numba reads a variable that has no value yet as zeros, which a list does not survive."""
    doubtful = _live_at_start(editor.function.blocks)
    flags = {name: editor.new_variable() for name in sorted(doubtful) if name[0] != "$"}

    def prologue() -> None:
        for flag in flags.values():
            editor.assign(ir.Const(False, editor.loc), flag)

    for statement in editor.statements(prologue):
        is_assignment = isinstance(statement, ir.Assign)
        source = statement.value if is_assignment else statement
        for variable in [source] if isinstance(source, ir.Var) else _variables_in(source):
            if variable.name in flags:
                editor.call(library.require, flags[variable.name])
        editor.add(statement)
        if is_assignment and statement.target.name in flags:
            editor.assign(ir.Const(True, editor.loc), flags[statement.target.name])


def _live_at_start(blocks: dict[int, Any]) -> set[str]:
    """The variables that some path reads before it assigns them."""
    live, assigned = analysis.compute_use_defs(blocks)
    has_grown = True
    while has_grown:
        has_grown = False
        for label, block in blocks.items():
            later = set().union(*(live[target] for target in block.terminator.get_targets()))
            fresh = later - assigned[label] - live[label]
            live[label] |= fresh
            has_grown |= bool(fresh)
    return set(live[min(blocks)])


def _variables_in(source: Any) -> list[Any]:
    return list(source.list_vars()) if isinstance(source, ir.Inst) else []


def make_entry(editor: Editor, game: object, name: str, state: Layout, move: Layout) -> None:
    """Turns a method into a function of cpp/games/compiled/rules.hpp.

    The address for its result comes in the place of `self`. Each `return` writes there by itself,
    so that they need not all have one type, and each `yield` in `moves` does too.
    """
    function, out = editor.function, editor.new_variable()
    write = {
        "to_move": records.write_player,
        "moves": records.move_writer(move),
        "features": records.move_writer(Number("a feature", int)),
        "play": records.state_writer(state),
        "outcome": records.write_value,
        "estimate": records.write_value,
        "probability": records.write_value,
        "key": records.write_key,
        "is_progress": records.write_truth,
    }[name]
    lists = name in ("moves", "features")
    yields = lists and function.is_generator
    if yields:
        function.is_generator = function.func_id.is_generator = False
        function.generator_info = None
    unused = _drop_returned_empty_lists(function) if lists else set()

    def prologue() -> None:
        editor.assign(editor.first_argument(), out)
        if lists or name == "play":
            editor.call_primitive(records.reset_arena)

    for statement in editor.statements(prologue):
        source = getattr(statement, "value", None)
        if isinstance(source, ir.Arg) and source.index == 0:
            statement.value = ir.Global("self", game, editor.loc)
        elif isinstance(source, ir.Arg) and source.index <= 1 + (name in TAKE_A_MOVE):
            reader = records.reader(state if source.index == 1 else move)
            statement.value = editor.call_primitive(reader, editor.assign(source))
        elif isinstance(source, ir.Yield) and yields:
            statement.value = editor.call_primitive(write, out, source.value)
        elif isinstance(statement, ir.Return):
            if not lists:
                editor.call_primitive(write, out, statement.value)
            elif not yields and statement.value.name not in unused:
                editor.call(library.write_each, editor.external(write), out, statement.value)
            statement.value = editor.assign(ir.Expr.cast(editor.constant(None), editor.loc))
        editor.add(statement)


def _drop_returned_empty_lists(function: Any) -> set[str]:
    """`return []` has no type that Numba could infer. Gives the variables that it returned."""
    dropped = set()
    for block in function.blocks.values():
        match block.body[-3:]:
            case [ir.Assign() as first, ir.Assign() as cast, ir.Return()]:
                is_returned = is_operation(cast.value, "cast") and cast.value.value == first.target
                if (
                    is_returned
                    and is_operation(first.value, "build_list")
                    and not first.value.items
                ):
                    first.value = ir.Const(None, first.loc)
                    dropped.add(cast.target.name)
    return dropped
