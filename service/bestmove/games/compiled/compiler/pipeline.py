"""Compiles a game's methods, and all that they call, with our passes among Numba's."""

import inspect
import re
from types import FunctionType, MethodType
from typing import Any

from numba.core import codegen, compiler, errors, ir_utils, postproc, registry, types
from numba.core.compiler_machinery import FunctionPass, register_pass
from numba.core.inline_closurecall import InlineClosureCallPass, _get_callee_args
from numba.core.typed_passes import NativeLowering
from numba.core.untyped_passes import InlineClosureLikes

from bestmove.errors import Error
from bestmove.games.compiled.compiler import bytecode, library, preparing
from bestmove.games.compiled.compiler.checks import CheckedLowering
from bestmove.games.compiled.compiler.editing import Editor, is_operation
from bestmove.games.compiled.compiler.folding import Folding, ObjectError, Routine
from bestmove.games.compiled.compiler.members import Members
from bestmove.games.compiled.compiler.refusals import Place, advice_on, refusal
from bestmove.games.compiled.fingerprint import reached, unwrapped
from bestmove.games.compiled.layout import Layout, MisfitError, parts_of
from bestmove.games.compiled.machine_code import RECURSION, ObjectFile, link

_OPTIONS = {
    "nopython": True,
    "boundscheck": True,
    "no_cpython_wrapper": True,
    "no_cfunc_wrapper": True,
}


def compile_methods(game: object, names: list[str], state: Layout, move: Layout) -> ObjectFile:
    session = _Session(game, names, state, move)
    entries = {name: session.compile_entry(name) for name in names}
    libraries, modules, wanted = session.libraries(), {}, list(entries.values())
    for function in wanted:
        if function not in modules:
            modules[function] = libraries[function].get_llvm_str()
            wanted += [callee for _, callee in RECURSION.findall(modules[function])]
    return link(modules.values(), entries)


class _Session:
    def __init__(self, game: object, names: list[str], state: Layout, move: Layout) -> None:
        self.game, self.state, self.move = game, state, move
        kinds = [getattr(part, "kind", None) for each in (state, move) for part in parts_of(each)]
        self.members = Members(reached([game, kinds], names))
        self.failure: tuple[str, Error] | None = None
        """The innermost one: Numba's message, and ours."""
        self._dispatchers: dict[Routine, _Dispatcher] = {}

    def dispatcher(self, routine: Routine) -> Any:
        if routine not in self._dispatchers:
            self._dispatchers[routine] = _Dispatcher(self, routine)
        return self._dispatchers[routine]

    def libraries(self) -> dict[str, Any]:
        """By the name in LLVM of the function that each holds."""
        results = (r for each in self._dispatchers.values() for r in each.overloads.values())
        return {result.fndesc.llvm_func_name: result.library for result in results}

    def compile_entry(self, name: str) -> str:
        """Gives its name in LLVM."""
        method, count = getattr(self.game, name), 2 + (name in preparing.TAKE_A_MOVE)
        function: Any = unwrapped(method.__func__) if isinstance(method, MethodType) else None
        is_plain = isinstance(function, FunctionType) and method.__self__ is self.game
        if (
            not is_plain
            or len(inspect.signature(function, follow_wrapped=False).parameters) != count
        ):
            function = library.forwarder(method, count)
        dispatcher = self.dispatcher(Routine(function, entry=name))
        try:
            dispatcher.compile((types.voidptr,) * count)
        except errors.NumbaError:
            assert self.failure
            raise self.failure[1] from None
        (result,) = dispatcher.overloads.values()
        return str(result.fndesc.llvm_func_name)


class _Dispatcher(registry.CPUDispatcher):
    def __init__(self, session: _Session, routine: Routine) -> None:
        function: Any = routine.copy_of_function()
        function.compiled_as = session, routine
        function.__module__ = (
            __name__  # Numba cannot link a recursion in a module that it cannot import.
        )
        super().__init__(function, targetoptions=_OPTIONS, pipeline_class=_Pipeline)

    def add_overload(self, cres: Any) -> None:
        """Python never calls it, so it needs no wrapper."""
        self.overloads[tuple(cres.signature.args)] = cres

    def get_call_template(self, args: Any, kws: Any) -> Any:
        """Numba would compile it again for each constant, and each width of number."""
        plain = {name: library.widened(kind) for name, kind in kws.items()}
        return super().get_call_template(tuple(map(library.widened, args)), plain)


class _Pipeline(compiler.CompilerBase):
    def define_pipelines(self) -> list[Any]:
        manager = compiler.DefaultPassBuilder.define_nopython_pipeline(self.state)
        ours = {InlineClosureLikes: _Rewrite, NativeLowering: _Lower}
        manager.passes = [(ours.get(step, step), name) for step, name in manager.passes]
        manager.finalize()
        return [manager]

    def compile_extra(self, func: Any) -> Any:
        session, code = func.compiled_as[0], func.__code__
        if line := bytecode.line_of_handler(code):
            advice = "Test with `if`, since machine code has no `try` or `with`"
            raise refusal(_place(code, line), advice)
        try:
            return super().compile_extra(func)
        except Error:
            raise
        except Exception as fault:
            # Numba tries a call with other types if one fails, so this may not be the end.
            text = str(fault)
            if code.co_filename != library.__file__ or func.compiled_as[1].entry:
                is_ours = isinstance(fault, ObjectError | MisfitError)
                line = _line_of(fault, code) or self.state.metadata.get("line")
                error = refusal(_place(code, line), text if is_ours else advice_on(text))
                if not (session.failure and session.failure[0] in text):
                    session.failure = f"<{id(error)}>", error
                text += session.failure[0]
            raise errors.TypingError(text) from None


def _place(code: Any, line: int | None) -> Place:
    name = re.sub(r"^.*<locals>\.(?=\w+\.)|(\.<locals>)?\.<\w+>", "", code.co_qualname)
    return Place(name, code.co_filename, line or code.co_firstlineno)


def _line_of(fault: Exception, code: Any) -> int | None:
    name = re.escape(code.co_filename)
    found = re.search(rf"{name}(?:\", line | \()(\d+)", str(fault))
    loc = getattr(fault, "loc", None)
    if loc and loc.filename == code.co_filename:
        return int(loc.line)
    return int(found[1]) if found else None


class _InlineAllButGenerators(InlineClosureCallPass):
    def _inline_closure(self, work_list: Any, block: Any, i: int, func_def: Any) -> Any:
        ir_utils.require(is_operation(func_def, "make_function"))
        ir_utils.require(not func_def.code.co_flags & inspect.CO_GENERATOR)
        # Numba would ignore keywords, and put defaults in the wrong places.
        call, names = block.body[i].value, func_def.code.co_varnames[: func_def.code.co_argcount]
        defaults = _get_callee_args(call, func_def, call.loc, self.func_ir)[len(call.args) :]
        given = [
            *zip(names[::-1], defaults[::-1], strict=False),
            *zip(names, call.args, strict=False),
        ]
        values = dict([*given, *call.kws])
        call.args, call.kws = [values[name] for name in names], ()
        return super()._inline_closure(work_list, block, i, func_def)


@register_pass(mutates_CFG=True, analysis_only=False)
class _Rewrite(FunctionPass):
    _name = "bestmove_rewrite"

    def __init__(self) -> None:
        FunctionPass.__init__(self)

    def run_pass(self, state: Any) -> bool:
        function, (session, routine) = state.func_ir, state.func_id.func.compiled_as
        _InlineAllButGenerators(function, state.flags.auto_parallel).run()
        preparing.drop_exceptions(function)
        editor = Editor(function)
        try:
            preparing.extend_lists(editor)
            preparing.check_assignment(editor)
            if routine.entry:
                entry = session.game, routine.entry, session.state, session.move
                preparing.make_entry(editor, *entry)
            Folding(editor, routine, session).run()
        except Exception:
            state.metadata["line"] = editor.loc.line
            raise
        state.typingctx.refresh()  # for the primitives that were made
        postproc.PostProcessor(function).run()
        ir_utils.fixup_var_define_in_scope(function.blocks)
        return True


@register_pass(mutates_CFG=True, analysis_only=False)
class _Lower(NativeLowering):
    _name = "bestmove_lower"
    lowering_class = CheckedLowering

    def run_pass(self, state: Any) -> bool:
        state.library = _Library(state.targetctx.codegen(), state.func_id.func_qualname)
        state.flags.no_compile = True
        super().run_pass(state)
        state.library.finalize()
        state.cr = state.cr._replace(cfunc=state.library)  # as the key by which callers find it
        state.targetctx.insert_user_function(state.library, state.cr.fndesc, [state.library])
        return True


class _Library(codegen.CPUCodeLibrary):
    """Only collects LLVM. It is optimised and made into machine code once, for the whole game."""

    def _optimize_functions(self, ll_module: Any) -> None:
        ll_module.data_layout = self._final_module.data_layout

    def _optimize_final_module(self) -> None:
        pass

    def _finalize_final_module(self) -> None:
        self._finalized = True
