"""From a statement to the goal that a proof must show. An engine may say "proved" only if `confirm` accepts."""

import inspect
from collections.abc import Callable, Sequence
from functools import reduce

from specs.kernel.rules import Theorem, showing
from specs.kernel.statements.phrases import Amount, N, Truth, as_a, implies
from specs.kernel.statements.reading import LIMITS, read
from specs.kernel.terms import Term, all_of, apply


class Given:
    """Premises, and what follows from them. Each may rely on those before it to have a value."""

    def __init__(self, *premises: Truth) -> None:
        self.premises = premises
        self.conclusions: Sequence[Truth] = ()
        self.tangents: Sequence[tuple[Amount, Amount]] = ()

    def then(self, *conclusions: Truth, tangents: Sequence[tuple[Amount, Amount]] = ()) -> "Given":
        """Each pair (u, v) in `tangents` reminds Z3 that ln u ≤ ln v + u/v − 1. A wrong hint proves nothing."""
        given = Given(*self.premises)
        given.conclusions, given.tangents = (*self.conclusions, *conclusions), (*self.tangents, *tangents)
        return given


Formulas = Truth | Given | Sequence[Truth | Given]


def truth_of(statement: Callable[..., Truth]) -> Truth:
    """What a function says of all values of its arguments, by their annotations. Keyword-only ones are for controls."""
    parameters = inspect.signature(statement, eval_str=True).parameters
    if "n" in parameters:
        raise TypeError("n cannot be an argument: it is always there, as N")
    sorts = {name: each.annotation for name, each in parameters.items() if each.kind is not each.KEYWORD_ONLY}
    return statement(**{name: sort("variable", name) for name, sort in sorts.items()})


def goal(stated: Truth | Given) -> Term:
    """For every n, and all values of its variables within their limits, it has a value and holds."""
    if isinstance(stated, Given):
        conclusion = reduce(Truth.__and__, stated.conclusions)
        stated = reduce(lambda later, premise: implies(premise, later), reversed(stated.premises), conclusion)
    term, needs = read(as_a(Truth, stated))
    variables = sorted((term.symbols | read(N).term.symbols) & LIMITS.keys(), key=lambda x: x.name)
    return apply("=>", all_of([limit for x in variables for limit in LIMITS[x]]), all_of([*needs, term]))


def confirm(stated: Formulas, theorems: Sequence[Theorem]) -> list[Theorem]:
    """The theorems, if they are the goals of the statement, one for each."""
    parts = stated if isinstance(stated, Sequence) else [stated]
    return [showing(theorem, goal(part)) for part, theorem in zip(parts, theorems, strict=True)]
