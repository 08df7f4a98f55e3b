"""The values over which each sort of number ranges. Trusted."""

from collections.abc import Iterable, Mapping
from fractions import Fraction
from typing import NamedTuple

from specs.kernel.statements import phrases
from specs.kernel.statements.phrases import Number, Phrase, Truth


class Range(NamedTuple):
    is_whole: bool
    low: int | None = None
    high: int | None = None


RANGES: Mapping[type[Phrase], Range] = {
    phrases.Real: Range(False),
    phrases.NonNegative: Range(False, 0),
    phrases.Positive: Range(False, 0),  # without 0 itself
    phrases.Probability: Range(False, 0, 1),
    phrases.Integer: Range(True),
    phrases.Degree: Range(True, 0),
    phrases.Variable: Range(True, 0),  # and below n, which a statement about one has as a premise
    phrases.Sparsity: Range(True, 1),
    Number: Range(True, 1),  # n
}


def is_whole(variable: Number) -> bool:
    return RANGES[type(variable)].is_whole


def limits(variable: Number) -> list[Truth]:
    _, low, high = RANGES[type(variable)]
    above = [] if low is None else [variable > low if type(variable) is phrases.Positive else variable >= low]
    return above if high is None else [*above, variable <= high]


def in_range(sort: type[Phrase], value: Fraction | int) -> bool:
    whole, low, high = RANGES[sort]
    above = low is None or (value > low if sort is phrases.Positive else value >= low)
    return above and (high is None or value <= high) and (value.denominator == 1 or not whole)


def variables_of(stated: Iterable[Phrase]) -> list[Number]:
    """The free variables, by name."""
    found: dict[str, Number] = {}
    for term in stated:
        for each in term.walk():
            if isinstance(each, Number) and each.op == "variable" and each.args[0] in term.free:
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
            lowest = exponent.args[0] if exponent.op == "constant" else RANGES[type(exponent)].low
            return is_evidently_whole(base) and is_evidently_whole(exponent) and lowest is not None and lowest >= 0
    return term.op in ("floor", "floor_log", "digit", "binomial", "degree", "sparsity", "weight", "bucket")
