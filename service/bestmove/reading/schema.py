"""What the fields of a request type may hold."""

import functools
import re

from msgspec import inspect


@functools.lru_cache(maxsize=256)
def types_at(kind: type, path: str) -> list[inspect.Type]:
    """The types allowed at a path such as `random.depth`: none if there is no such field."""
    types = [inspect.type_info(kind)]
    for name in re.findall(r"\[[^]]*\]|[^.[]+", path):
        types = [option for parent in types for option in _types_inside(parent, name)]
    return types


def plain_types(info: inspect.Type) -> list[inspect.Type]:
    """The types inside annotations, unions and lists."""
    return [
        plain
        for option in alternatives(info)
        for plain in (
            plain_types(option.item_type) if isinstance(option, inspect.ListType) else [option]
        )
    ]


def alternatives(info: inspect.Type) -> list[inspect.Type]:
    """The types inside annotations and unions."""
    if isinstance(info, inspect.Metadata):
        return alternatives(info.type)
    if isinstance(info, inspect.UnionType):
        return [option for member in info.types for option in alternatives(member)]
    return [info]


def _types_inside(parent: inspect.Type, name: str) -> list[inspect.Type]:
    if isinstance(parent, inspect.StructType):
        return [t for f in parent.fields if f.encode_name == name for t in alternatives(f.type)]
    if isinstance(parent, inspect.DictType):
        return alternatives(parent.value_type)
    return alternatives(parent.item_type) if isinstance(parent, inspect.ListType) else []
