"""Stand-ins for libraries that are not installed. They do nothing, and report what they are handed."""

from __future__ import annotations

import functools
from collections.abc import Generator, Iterator
from importlib.machinery import ModuleSpec
from types import ModuleType
from typing import Any

from .channel import Handler, is_plugins, report_value
from .watching import Origin

# The plugin's functions that a library was handed, and would have called.
callbacks: list[Handler] = []


@functools.cache
def member(library: str, name: str) -> Any:
    if name.startswith("__"):
        raise AttributeError(name)
    # Only a real class can follow `except`.
    return type(name, (Exception,), {}) if name.endswith(("Error", "Exception")) else StandIn(library)


class StandIn:
    """Any object at all. One without a library stands for an argument, and reports nothing."""

    def __init__(self, library: str = "") -> None:
        self.__library = library

    def __call__(self, *args: Any, **keywords: Any) -> Any:
        if self.__library:
            Origin()
            report_value(self.__library, "library", [args, keywords])
            callbacks.extend(value for value in [*args, *keywords.values()] if is_plugins(value))
        is_decorator = len(args) == 1 and not keywords and is_plugins(args[0])
        return args[0] if is_decorator else self

    def __getattr__(self, name: str) -> Any:
        return member(vars(self).get("_StandIn__library", ""), name)

    def __mro_entries__(self, _: object) -> tuple[type]:
        return (type("Base", (), {"__init__": lambda _, *args, **more: None}),)

    def __await__(self) -> Generator[None, None, StandIn]:
        yield
        return self

    def __iter__(self) -> Iterator[Any]:
        return iter(())

    def __anext__(self) -> Any:
        raise StopAsyncIteration

    def __instancecheck__(self, _: object) -> bool:
        return False

    def __int__(self) -> int:
        return 1

    def __repr__(self) -> str:
        return "stand-in"

    def itself(self, *_: object) -> StandIn:
        return self

    def nothing(self, *_: object) -> None:
        pass

    async def __aexit__(self, *_: object) -> None:
        pass

    __getitem__ = __enter__ = __aenter__ = __aiter__ = __or__ = __ror__ = __and__ = __invert__ = itself
    __setitem__ = __exit__ = __lt__ = __le__ = __gt__ = __ge__ = nothing


class Loader:
    def create_module(self, spec: ModuleSpec) -> ModuleType:
        return ModuleType(spec.name)

    def exec_module(self, module: ModuleType) -> None:
        library = module.__name__.partition(".")[0]
        vars(module).update(__getattr__=functools.partial(member, library), __version__="1.0")


def spec_of(name: str) -> ModuleSpec:
    loader: Any = Loader()
    return ModuleSpec(name, loader, is_package=True)
