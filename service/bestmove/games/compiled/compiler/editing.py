"""Rewrites a function in Numba's intermediate form, one statement at a time."""

from collections.abc import Callable, Iterator
from typing import Any

from numba.core import ir, ir_utils


def is_operation(source: Any, operation: str) -> bool:
    return isinstance(source, ir.Expr) and source.op == operation


class Editor:
    """While `statements` runs, what is added takes the place of the statement that it gave."""

    def __init__(self, function: Any) -> None:
        self.function = function
        self.loc = function.loc
        self._block = function.blocks[min(function.blocks)]

    def statements(self, prologue: Callable[[], object] = lambda: None) -> Iterator[Any]:
        """What `prologue` adds comes at the function's start."""
        blocks = self.function.blocks
        for label in sorted(blocks):
            self._block = blocks[label]
            old, self._block.body = self._block.body, []
            if label == min(blocks):
                prologue()
            for statement in old:
                self.loc = statement.loc
                yield statement
        self.function._definitions = ir_utils.build_definitions(self.function.blocks)

    def first_argument(self) -> Any:
        """Anew, since Numba drops the function's own copy if it is unused."""
        return self.assign(ir.Arg(self.function.arg_names[0], 0, self.loc))

    def add(self, statement: Any) -> None:
        self._block.body.append(statement)

    def new_variable(self) -> Any:
        return self._block.scope.make_temp(self.loc)

    def assign(self, value: Any, target: Any = None) -> Any:
        target = target or self.new_variable()
        self.add(ir.Assign(value, target, self.loc))
        return target

    def constant(self, value: Any) -> Any:
        return self.assign(ir.Const(value, self.loc))

    def external(self, value: Any) -> Any:
        """A variable that holds a function, as a global would."""
        return self.assign(ir.Global(getattr(value, "__name__", "value"), value, self.loc))

    def group(self, *items: Any) -> Any:
        return self.assign(ir.Expr.build_tuple(list(items), self.loc))

    def item(self, group: Any, index: int) -> Any:
        return self.assign(ir.Expr.static_getitem(group, index, self.constant(index), self.loc))

    def call(self, function: Any, *arguments: Any, keywords: Any = ()) -> Any:
        return self.assign(ir.Expr.call(self.external(function), arguments, keywords, self.loc))

    def call_primitive(self, primitive: Any, *arguments: Any) -> Any:
        return self.call(primitive, self.group(*arguments))
