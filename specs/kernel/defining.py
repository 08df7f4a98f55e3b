"""How a function is defined: by a Python function of letters that builds its body, when that is first needed."""

import inspect
from collections.abc import Callable
from functools import cached_property

from specs.kernel.notation import LETTERS
from specs.kernel.terms import Function, Operand, Sort, Symbol, Term


class Definition:
    def __init__(self, body: Callable[..., Term], sort: Sort, on: Term | None) -> None:
        self._body, self._sort, self._on = body, sort, on
        self._itself: Symbol | None = None

    @cached_property
    def function(self) -> Function:
        name, letters = self._body.__name__, list(inspect.signature(self._body).parameters)
        parameters = tuple(symbol(LETTERS[letter]) for letter in letters)
        domain = tuple(parameter.sort for parameter in parameters)
        self._itself = itself = Symbol(name, domain, self._sort)
        try:
            body = self._body(*(LETTERS[letter] for letter in letters))
        finally:
            self._itself = None
        on = 0 if self._on is None else parameters.index(symbol(self._on))
        return Function(name, domain, self._sort, parameters, body, itself, on)

    def __call__(self, *arguments: Operand) -> Term:
        return (self._itself or self.function)(*arguments)


def defined(sort: Sort, *, on: Term | None = None) -> Callable[[Callable[..., Term]], Definition]:
    """Define a function by its body. Its parameters are letters, and recursion makes `on` smaller."""
    return lambda body: Definition(body, sort, on)


def symbol(letter: Term) -> Symbol:
    if not isinstance(letter.head, Symbol):
        raise ValueError(f"{letter} is not a letter")
    return letter.head
