"""The search for a proof by intervals: it finds each variable's range, and tells the kernel where to split it."""

import math
from collections.abc import Callable, Iterator, Mapping
from fractions import Fraction
from itertools import count

from proofs_check.induction.notation import real
from proofs_check.induction.script import concluded, symbol
from specs.kernel.intervals import holds_throughout
from specs.kernel.rules import Region, Rejected, Theorem, by_intervals
from specs.kernel.statements.goals import Given, goal
from specs.kernel.statements.phrases import Number
from specs.kernel.statements.reading import read
from specs.kernel.terms import Symbol, Term
from specs.verdicts import Undecided
from specs.vocabulary.enclosure import Enclosure
from specs.vocabulary.structure import is_whole, limits, variables_of
from specs.vocabulary.text import text

MOST_SPLITS = 2500


def bisect(given: Given, try_point: Callable[[Given, Mapping[str, Fraction]], object]) -> Theorem:
    """Raises unless the conclusions hold wherever the premises do. `try_point` may end it with a counterexample."""
    variables = {symbol(read(x).term): x for x in variables_of(given)}
    whole, splits = {letter: _range(x, given) for letter, x in variables.items()}, count()
    concludes = " and ".join(map(text, given.conclusions))

    def cut(region: Region) -> tuple[Symbol, Fraction]:
        """In the middle of the side that has been split least."""
        middles = {
            x: Fraction((low + high) // 2) if x.sort == "Int" else (low + high) / 2 for x, (low, high) in region.items()
        }
        try_point(given, {variables[x].args[0]: middle for x, middle in middles.items()})
        shares = {x: (high - low) / (whole[x][1] - whole[x][0]) for x, (low, high) in region.items() if low < high}
        if not shares:
            where = "".join(f" at {text(variables[x])} = {middle}" for x, middle in middles.items())
            raise Undecided(f"intervals do not settle {concludes}{where}: it has no value, or no room to spare")
        if next(splits) == MOST_SPLITS:
            raise Undecided(f"{2 * MOST_SPLITS} regions do not settle {concludes}")
        widest = max(shares, key=shares.__getitem__)
        return widest, middles[widest]

    within = by_intervals(stated := goal(given), whole, cut)
    try:
        known = [by_intervals(fact, {}, cut) for fact in _about_constants(given)]
        return concluded(stated, within, *known) if whole else within
    except Rejected:
        raise Undecided("a premise may have no value outside the ranges: give those first") from None


def _ends(variable: Number, given: Given) -> Iterator[tuple[bool, Number, Fraction]]:
    """Each fraction that a premise compares the variable with: whether it is the lower, its phrase and its value."""
    for premise in (*limits(variable), *given.premises):
        plain = premise.args[0] if premise.op == "not" else premise
        if plain.op == "at_most":
            small, large = plain.args if plain is premise else plain.args[::-1]
            for side, other in ((large, small), (small, large)):
                is_bound = side.op == "variable" and side.free == variable.free and not other.free
                if is_bound and isinstance(end := Enclosure({}).of(other), int | Fraction):
                    yield side is large, other, Fraction(end)


def _range(variable: Number, given: Given) -> tuple[Fraction, Fraction]:
    ends = list(_ends(variable, given))
    lows, highs = ([end for is_low, _, end in ends if is_low == wanted] for wanted in (True, False))
    if not (lows and highs):
        raise Undecided(f"{text(variable)} has no finite range")
    low, high = max(lows), min(highs)
    if is_whole(variable):
        low, high = Fraction(math.ceil(low)), Fraction(math.floor(high))
    if low > high:
        raise Undecided(f"the range of {text(variable)} is empty")
    return low, high


def _about_constants(given: Given) -> list[Term]:
    """What Z3 cannot work out in the premises: an end such as 2^10, or that ln 2 is not 0."""
    facts = [real(read(end).term) == value for x in variables_of(given) for _, end, value in _ends(x, given)]
    facts += [need for premise in given.premises for need in read(premise).needs]
    return [fact for fact in facts if holds_throughout(fact, {})]
