"""An output as a sum of candidate terms. Each point of the sheet is a linear equation in their coefficients.

A term is a product of variables and of outputs that are already solved: in a shift register, a Feistel network or an
adder, an output with many monomials is a short expression in the others.
"""

import math
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import reduce
from itertools import chain, combinations, product
from operator import and_

from learner.adaptive.search.portable import log
from learner.points import from_row
from learner.polynomial import Monomial
from learner.randomness import Source

# A term names variable i as i, and output j as n + j.
Product = tuple[int, ...]

MOST_TERMS = 3000


@dataclass(frozen=True)
class Plan:
    """`size` candidate terms, the likeliest first. Plans of the same `name` have the same terms."""

    size: int
    name: tuple[object, ...]
    terms: Callable[[], Iterable[Product]]


@dataclass(frozen=True)
class Solution:
    """`unseen` has the smallest term of each sum that is 0 on the whole sheet, and so could join any of `sums`.

    `suspects` are points at which alone an output misses. Such an answer is likelier to be wrong than the plan.
    """

    sums: dict[int, list[Product]]
    unseen: list[Product]
    suspects: list[int]
    tried: int


def products(factors: Sequence[int], degree: int) -> Plan:
    """All products of up to `degree` factors: by size, and within a size so that late factors come last."""

    def terms() -> Iterator[Product]:
        yield ()
        for size, (place, last) in product(range(degree), enumerate(factors)):
            yield from (tuple(sorted((*others, last))) for others in combinations(factors[:place], size))

    return Plan(sum(math.comb(len(factors), size) for size in range(degree + 1)), (frozenset(factors), degree), terms)


def equations_needed(terms: int, variables: int) -> int:
    """Random points repeat, so terms that nearly fill the table of their variables take many more than their number."""
    points = 1 << min(variables, 30)
    return max(terms, int(points * min(-log(1 - min(terms / points, 0.999)), 6)))


def extended(plan: Plan, monomials: Collection[Monomial]) -> Plan:
    """A plan of degree 2, and after it as many larger monomials again, the smallest first."""
    more = sorted((monomial for monomial in monomials if len(monomial) > 2), key=lambda m: (len(m), m))[: plan.size]
    return Plan(plan.size + len(more), (plan.name, len(more).bit_length()), lambda: chain(plan.terms(), more))


def cliques(monomials: Collection[Monomial], degree: int) -> Plan | None:
    """The monomials in which every two variables have been seen together, unless there are too many."""
    later: dict[int, set[int]] = {}
    for monomial in monomials:
        for place, variable in enumerate(monomial):
            later.setdefault(variable, set()).update(monomial[place + 1 :])
    terms: list[tuple[Product, set[int]]] = [((), set(later))]
    for term, extensions in terms:
        if len(term) < degree:
            terms += (((*term, variable), extensions & later[variable]) for variable in sorted(extensions))
        if len(terms) > min(MOST_TERMS, 24 * len(monomials)):
            return None
    found = tuple(term for term, _ in terms)
    return Plan(len(found), (hash(found),), found.__iter__)


def solve(
    factors: Sequence[int], terms: Sequence[Product], answers: Mapping[int, int], used: int, source: Source
) -> Solution:
    """Write outputs as sums of terms, at the points `used`. No more terms are tried once the first output is one."""
    factor, tags, count = factors.__getitem__, len(terms), used.bit_length()
    answers = {j: column & used for j, column in answers.items()}
    # The rows stand by their length. The low bits of each say which terms it is the sum of.
    rows = [0] * (count + tags + 1)
    first = next(iter(answers.values())) << tags
    tried, unseen = 0, []
    while tried < tags and first >> tags:
        row = _reduced(reduce(and_, map(factor, terms[tried]), used) << tags | 1 << tried, rows)
        tried += 1
        if row >> tags:
            rows[row.bit_length()] = row
            first = _reduced(first, rows)
        else:
            unseen.append(terms[(row & -row).bit_length() - 1])
    suspects = (
        _lone_errors([row >> tags for row in rows if row], answers.values(), count, source) if first >> tags else []
    )
    rests = {j: _reduced(column << tags, rows) for j, column in answers.items()}
    return Solution({j: _chosen(terms, row) for j, row in rests.items() if not row >> tags}, unseen, suspects, tried)


def _lone_errors(basis: Sequence[int], columns: Iterable[int], count: int, source: Source) -> list[int]:
    """The places at which one flip would make some column a sum of the basis, whose rows grow in length.

    A random parity check of the basis fails on such a column just if it includes that place.
    """
    suspects = dict.fromkeys(columns, (1 << count) - 1)
    for _ in range(count.bit_length() + 8):
        check = from_row(source.bits(1 / 2, count))
        for row in basis:
            if (row & check).bit_count() & 1:
                check ^= 1 << row.bit_length() - 1
        suspects = {
            column: left
            for column, places in suspects.items()
            if (left := places & (check if (column & check).bit_count() & 1 else ~check))
        }
        if not suspects:
            break
    return [places.bit_length() - 1 for places in suspects.values() if places.bit_count() == 1]


def _reduced(row: int, rows: Sequence[int]) -> int:
    while pivot := rows[row.bit_length()]:
        row ^= pivot
    return row


def _chosen(terms: Sequence[Product], tags: int) -> list[Product]:
    return [term for term, digit in zip(terms, reversed(f"{tags:b}"), strict=False) if digit == "1"]
