"""Links a game's LLVM into an object file for this processor, and loads such a file."""

import re
from collections.abc import Iterable, Mapping

import llvmlite.binding as llvm
import msgspec

from bestmove._core import games as core

# Numba's lists and arrays live in the arena of cpp/games/compiled/runtime.hpp, which is emptied
# between calls. So nothing is freed, and nothing counts references. A %MemInfo has Numba's fields:
# the count, which is 0 only in constants, a destructor, its argument, the data, and its size.
_MEMORY = """
%MemInfo = type { i64, ptr, ptr, ptr, i64 }
declare noalias align 32 ptr @bestmove_allocate(i64) nounwind allocsize(0)
  allockind("alloc,uninitialized") "alloc-family"="arena" memory(inaccessiblemem: readwrite)
declare void @bestmove_on_reset(ptr, ptr) nounwind
declare void @llvm.memcpy.p0.p0.i64(ptr, ptr, i64, i1)

define ptr @NRT_MemInfo_varsize_alloc(ptr %info, i64 %size) alwaysinline {
  %data = call ptr @bestmove_allocate(i64 %size)
  %data_field = getelementptr %MemInfo, ptr %info, i32 0, i32 3
  %size_field = getelementptr %MemInfo, ptr %info, i32 0, i32 4
  store ptr %data, ptr %data_field
  store i64 %size, ptr %size_field
  ret ptr %data
}
define ptr @NRT_MemInfo_varsize_realloc(ptr %info, i64 %size) alwaysinline {
  %old = load %MemInfo, ptr %info
  %old_data = extractvalue %MemInfo %old, 3
  %old_size = extractvalue %MemInfo %old, 4
  %shrinks = icmp ule i64 %size, %old_size
  br i1 %shrinks, label %keep, label %grow
keep:
  ret ptr %old_data
grow:
  %room = shl i64 %size, 2
  %data = call ptr @NRT_MemInfo_varsize_alloc(ptr %info, i64 %room)
  %failed = icmp eq ptr %data, null
  br i1 %failed, label %done, label %copy
copy:
  call void @llvm.memcpy.p0.p0.i64(ptr %data, ptr %old_data, i64 %old_size, i1 false)
  br label %done
done:
  ret ptr %data
}
define void @NRT_MemInfo_varsize_free(ptr %info, ptr %data) alwaysinline {
  ret void
}
define ptr @NRT_MemInfo_alloc(i64 %size) alwaysinline {
  %info = call ptr @bestmove_allocate(i64 40)
  %no_info = icmp eq ptr %info, null
  br i1 %no_info, label %fail, label %fill
fill:
  store i64 1, ptr %info
  %data = call ptr @NRT_MemInfo_varsize_alloc(ptr %info, i64 %size)
  %no_data = icmp eq ptr %data, null
  br i1 %no_data, label %fail, label %done
done:
  ret ptr %info
fail:
  ret ptr null
}
define ptr @NRT_MemInfo_alloc_aligned(i64 %size, i32 %alignment) alwaysinline {
  %info = call ptr @NRT_MemInfo_alloc(i64 %size)
  ret ptr %info
}
define ptr @NRT_MemInfo_new_varsize_dtor(i64 %size, ptr %releases_items) alwaysinline {
  %info = call ptr @NRT_MemInfo_alloc(i64 %size)
  ret ptr %info
}
define ptr @NRT_MemInfo_alloc_dtor(i64 %size, ptr %frees_a_dict) alwaysinline {
  %info = call ptr @NRT_MemInfo_alloc(i64 %size)
  %failed = icmp eq ptr %info, null
  br i1 %failed, label %done, label %note
note:
  %data_field = getelementptr %MemInfo, ptr %info, i32 0, i32 3
  %data = load ptr, ptr %data_field
  call void @bestmove_on_reset(ptr %frees_a_dict, ptr %data)
  br label %done
done:
  ret ptr %info
}
"""
_COUNTING = re.compile(r"^.* call void @NRT_(?:in|de)cref\(.*\n", re.MULTILINE)
RECURSION = re.compile(r'^(@"\.numba\.unresolved\$(.*)") = external .*', re.MULTILINE)
"""Where Numba would fill in a function's address once it is loaded."""

for _name, _address in core.compiled_runtime().items():
    llvm.add_symbol(_name, _address)


class ObjectFile(msgspec.Struct, frozen=True):
    code: bytes
    needs: list[str]
    """The symbols that it takes from the process."""


def processor() -> tuple[str, str]:
    return llvm.get_host_cpu_name(), llvm.get_host_cpu_features().flatten()


def link(modules: Iterable[str], entries: Mapping[str, str]) -> ObjectFile:
    """`entries` has the functions to export, each by the name to give it."""
    machine = _target_machine()
    whole = llvm.parse_assembly(_MEMORY)
    whole.triple, whole.data_layout = machine.triple, str(machine.target_data)
    for text in modules:
        whole.link_in(llvm.parse_assembly(_COUNTING.sub("", text)))
    whole = llvm.parse_assembly(RECURSION.sub(r'\1 = internal constant ptr @"\2"', str(whole)))
    for name, function in entries.items():
        whole.get_function(function).name = name
    for value in (*whole.functions, *whole.global_variables):
        if not value.is_declaration and value.name not in entries:
            value.linkage = "internal"
    options = llvm.create_pipeline_tuning_options(speed_level=3)
    options.inlining_threshold = 1000
    builder = llvm.create_pass_builder(machine, options)
    builder.getModulePassManager().run(whole, builder)
    names = [
        each.name for each in (*whole.functions, *whole.global_variables) if each.is_declaration
    ]
    return ObjectFile(machine.emit_object(whole), [n for n in names if not n.startswith("llvm.")])


class Loaded:
    """Machine code, which stays in memory for as long as this does."""

    def __init__(self, file: ObjectFile) -> None:
        self._engine = llvm.create_mcjit_compiler(llvm.parse_assembly(""), _target_machine())
        if not all(map(llvm.address_of_symbol, file.needs)):
            from numba.core.registry import cpu_target  # This is slow, and few games need it.

            cpu_target.target_context.refresh()
        if missing := [name for name in file.needs if not llvm.address_of_symbol(name)]:
            raise LookupError(missing[0])
        self._engine.add_object_file(llvm.ObjectFileRef.from_data(file.code))
        self._engine.finalize_object()
        if "bestmove_on_reset" in file.needs:
            _never_unloaded.append(self)

    def address(self, name: str) -> int:
        return int(self._engine.get_function_address(name))


_never_unloaded: list[Loaded] = []
"""Code that makes dicts. Any thread may still have to call it, to free those of its last call."""


def _target_machine() -> llvm.TargetMachine:
    llvm.initialize_native_target()
    llvm.initialize_native_asmprinter()
    name, features = processor()
    target = llvm.Target.from_triple(llvm.get_process_triple())
    return target.create_target_machine(cpu=name, features=features, opt=3, jit=True)
