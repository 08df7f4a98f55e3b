"""What can be told from the way in which a phrase is written. It guides searches and wording, and no proof."""

import math
from collections.abc import Iterator
from fractions import Fraction
from functools import lru_cache
from typing import Any

from specs.kernel.statements.goals import Given
from specs.kernel.statements.phrases import N, Number, Phrase, Truth, number


def walk(phrase: Phrase) -> Iterator[Phrase]:
    """The phrase, and each within it."""
    yield phrase
    for arg in phrase.args:
        if isinstance(arg, Phrase):
            yield from walk(arg)


def constants(phrase: Phrase) -> list[Any]:
    return [each.args[0] for each in walk(phrase) if each.op == "constant"]


def extreme(phrase: Phrase) -> str | None:
    """ "min" or "max", if that is what a phrase made by `if_else` is."""
    if phrase.op != "if_else" or phrase.args[0].op != "at_most":
        return None
    compared, branches = [list(map(_shape, pair)) for pair in (phrase.args[0].args, phrase.args[1:])]
    return "min" if compared == branches else "max" if compared == branches[::-1] else None


def _shape(part: Any) -> Any:
    return (part.op, *map(_shape, part.args)) if isinstance(part, Phrase) else part


def is_whole(variable: Number) -> bool:
    return variable.sort == "Int"


def limits(variable: Number) -> list[Truth]:
    """Those that do not depend on n."""
    return [limit for limit in variable.limits(variable, N) if limit.free == variable.free]


def in_range(sort: type[Phrase], value: Fraction | int, n: float = math.inf) -> bool:
    return all(sort.limits(value, n)) and (value.denominator == 1 or sort.sort == "Real")


@lru_cache(1024)
def variables_of(given: Given) -> list[Number]:
    """The free variables, by name."""
    found: dict[str, Number] = {}
    for phrase in (*given.premises, *given.conclusions, *(number(side) for pair in given.tangents for side in pair)):
        for each in walk(phrase):
            if isinstance(each, Number) and each.op == "variable" and each.args[0] in phrase.free:
                first = found.setdefault(each.args[0], each)
                if type(first) is not type(each):
                    raise TypeError(f"two variables of different sorts have the name {each.args[0]}")
    return [found[name] for name in sorted(found)]


def is_evidently_whole(term: Number) -> bool:
    """Whether the way in which it is written shows that it is a whole number."""
    match term.op, term.args:
        case "variable", _:
            return is_whole(term)
        case "constant", (value,):
            return bool(value.denominator == 1)
        case ("plus" | "minus" | "times", operands) | ("if_else", (_, *operands)):
            return all(map(is_evidently_whole, operands))
        case "power", (base, exponent) if exponent.op in ("variable", "constant"):
            is_natural = exponent.args[0] >= 0 if exponent.op == "constant" else not in_range(type(exponent), -1)
            return is_evidently_whole(base) and is_evidently_whole(exponent) and is_natural
    return term.op in ("floor", "floor_log", "digit", "binomial", "degree", "sparsity", "weight", "bucket")
