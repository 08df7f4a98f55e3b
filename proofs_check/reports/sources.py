"""The code behind a claim, as a reviewer needs to see it."""

import inspect
import textwrap
from collections.abc import Iterator
from functools import partial
from types import CodeType
from typing import Any

from specs.claim import Part

NO_SOURCE = "# It has no Python source."
# The language that statements are written in, which the docs explain once.
_LANGUAGE = ("specs.vocabulary", "specs.verdicts", "specs.recording", "specs.symbolic", "specs.strategies")


def name_of(code: Any) -> str:
    return code.__name__ if inspect.ismodule(code) else f"{code.__module__}.{code.__qualname__}"


def short_name_of(code: Any) -> str:
    return name_of(code).removeprefix("learner.") if inspect.ismodule(code) else code.__qualname__


def source_of(code: Any) -> str:
    try:
        return textwrap.dedent(inspect.getsource(_plain(code))).rstrip()
    except (OSError, TypeError):  # a user's procedure may be compiled, or an object
        return NO_SOURCE


def statement_source(part: Part) -> str:
    """The part's statements, and the functions of `specs` or of their own file that they call."""
    functions = [_plain(check.statement) for check in part.checks]
    for function in functions:  # grows as it is read
        for name in _names(function.__code__):
            used = _plain(function.__globals__.get(name))
            if inspect.isfunction(used) and used not in functions and _is_part_of_statement(used, function):
                functions.append(used)
    return "\n\n\n".join(dict.fromkeys(map(source_of, functions)))


def _plain(function: Any) -> Any:
    while isinstance(function, partial):
        function = function.func
    return inspect.unwrap(function) if callable(function) else function


def _names(code: CodeType) -> Iterator[str]:
    yield from code.co_names
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _names(constant)


def _is_part_of_statement(used: Any, user: Any) -> bool:
    module: str = used.__module__
    return (module == user.__module__ or module.startswith("specs.")) and not module.startswith(_LANGUAGE)
