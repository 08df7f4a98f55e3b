"""The steps that are sure of themselves: the proofs of a false promise, and the certified step."""

from collections import Counter
from collections.abc import Callable, Collection, Iterable
from functools import partial
from heapq import nsmallest
from itertools import chain, islice
from math import comb
from typing import NoReturn

from learner.adaptive.residual import Residual
from learner.adaptive.subcubes import coefficients, descend, flipped, step_down
from learner.errors import PromiseError
from learner.points import Bits, batch_limit, indicator, subsets, support, to_rows
from learner.polynomial import Monomial, Polynomial
from learner.task import Task


class Disproof(PromiseError):
    """With the variables `ones` at 1, and at 0 all others that `monomials` lack, the box has these monomials.

    Fixing variables never raises the degree or adds monomials, so anyone can confirm this with the box alone.
    """

    ones: Monomial = ()
    monomials: tuple[Monomial, ...] = ()


class RankDisproof(PromiseError):
    """Over the points a and a′ with these `supports`, the matrix of the box's answers at a∗a′ has full rank.

    A monomial is 1 at a∗a′ just if it is 1 at both, so its own matrix has rank 1 at most.
    """

    supports: tuple[Monomial, ...] = ()


def lower_or_disprove_degree(g: Residual, point: Bits, degree: int) -> Bits:
    """From a point with more than `degree` ones where g is 1, a lower such point. h must keep the promise."""
    ones = support(point)
    free = ones[: degree + 1]
    lower = step_down(g.ask_many, point, window=len(free), depth=len(free))
    if lower is None:
        # g sums to 1 over the subcube and h sums to 0, so f sums to 1: that is the coefficient of `free`.
        _disprove(g, f"degree at most {degree}", ones[degree + 1 :], [free])
    return lower


def disprove_degree(g: Residual, degree: int) -> None:
    """Raise if the d + 1 variables that h met last, with the others at 0, are a monomial of the box.

    On a box that is far from sparse they often are, while shrinking finds nothing but small monomials.
    """
    free = tuple(sorted(islice(dict.fromkeys(chain.from_iterable(reversed(g.monomials))), degree + 1)))
    if len(free) > degree and free in coefficients(g.f, indicator((), g.n), list(subsets(free, 0, len(free)))):
        _disprove(g, f"degree at most {degree}", (), [free])


def disprove_sparsity(g: Residual, sparsity: int) -> None:
    """Raise if the box shows more than s monomials where h, which has more than s, says to look.

    Otherwise the box differs from h there, which leaves a sample where g is 1.
    """
    affordable = 256 + g.f.questions
    ones, expected = _cheap_subcube(g.found, sparsity + 1)
    costs = [1 << len(monomial) for monomial in expected]
    if max(costs) <= affordable and sum(costs) <= max(affordable, comb(sparsity + 2, 2)):
        _count_coefficients(g, ones, expected, sparsity)
    else:
        disprove_by_rank(g, sparsity)
    # A box that is far from sparse differs from h almost everywhere, but is rich around any monomial.
    ones, free = _subcube_across(g.found, sparsity.bit_length() + 2)
    if 2 ** len(free) <= affordable // 4:
        _count_coefficients(g, ones, [free], sparsity)


def disprove_by_rank(g: Residual, sparsity: int) -> None:
    """The same in at most (s+1)(s+2)/2 queries, however large the monomials are.

    Take the s + 1 smallest monomials of h as points a. The matrix h(a∗a′) is Z·Zᵀ, where Z says which of them
    lies below which. Z is triangular, so the rank is s + 1; and f has the same matrix unless g is 1 somewhere in it.
    """
    smallest = sorted(g.found, key=_by_size)[: sparsity + 1]
    sets = list(map(frozenset, smallest))
    asked: set[Monomial] = set()
    for index, row in enumerate(sets):
        meets = {tuple(sorted(meet)) for meet in set(map(row.intersection, sets[: index + 1]))} - asked
        asked |= meets
        if any(1 in g.ask_many(points) for points in flipped(indicator((), g.n), sorted(meets))):
            return
    error = RankDisproof(
        f"the box breaks the promise of at most {sparsity} monomials: its answers at the points whose ones are what "
        f"two terms of the following sum share form a matrix of rank {sparsity + 1}, and each monomial adds at most 1 "
        f"to that rank: {Polynomial(smallest)}"
    )
    error.supports = tuple(smallest)
    error.evidence = _answers(g, map(_number, sorted(asked)))
    raise error


def _count_coefficients(g: Residual, ones: Monomial, monomials: list[Monomial], sparsity: int) -> None:
    family = sorted({subset for monomial in monomials for subset in subsets(monomial, 0, len(monomial))})
    base = indicator(ones, g.n)
    true = coefficients(g.f, base, family)
    if len(true) > sparsity:
        _disprove(g, f"at most {sparsity} monomials", ones, true[: sparsity + 1])
    for points in flipped(base, family):
        g.ask_many(points)


def certify(g: Residual, point: Bits, sparsity: int) -> Bits:
    """From a point where g is 1 down to a monomial of f, if f has at most s and those of h are among them.

    Then g has at most t = s − |h| monomials. Below the point, g plus the point's own monomial has at most
    t + 1, so by Lemma 2 it is zero if it vanishes wherever up to ⌊log(t + 1)⌋ ones are cleared.
    """
    left = sparsity - len(g.found)
    if not left:
        error = PromiseError(
            f"the box breaks the promise of at most {sparsity} monomials: under it, its answers leave only "
            f"{Polynomial(g.found)}, which is wrong at the point whose ones are {list(support(point))}"
        )
        # Whichever step found the constant, the i-th other monomial had at most s − i still to come.
        steps = [(monomial, _depth(sparsity - i)) for i, monomial in enumerate(g.monomials)]
        near = (_number(ones) ^ _number(cleared) for ones, depth in steps for cleared in subsets(ones, 0, depth))
        error.evidence = _answers(g, chain([_number(support(point)), 0], near))
        raise error
    return descend(g.ask_many, point, window=g.n, depth=_depth(left))


def _depth(left: int) -> int:
    return (left + 1).bit_length() - 1


def disproof_by_table(values: Bits, f: Polynomial, task: Task) -> Disproof | None:
    """The proof that f, which has this truth table, breaks a promise; or None if it keeps them."""
    s, d = task.sparsity, task.degree

    def look_up(points: Iterable[int]) -> list[tuple[int, int]]:
        return [(point, int(values[point])) for point in points]

    if d is not None and f.degree > d:
        # No other monomial inside the smallest one that is too large holds d + 1 of its variables.
        large = min((monomial for monomial in f.monomials if len(monomial) > d), key=_by_size)
        return _disproof(look_up, f"degree at most {d}", large[d + 1 :], [large[: d + 1]])
    if s is not None and f.sparsity > s:
        return _disproof(look_up, f"at most {s} monomials", (), nsmallest(s + 1, f.monomials, _by_size))
    return None


def _cheap_subcube(h: Collection[Monomial], wanted: int) -> tuple[Monomial, list[Monomial]]:
    """Variables to fix at 1, and `wanted` short monomials that h has once they are, and the rest are at 0."""
    used = set().union(*sorted(h, key=_by_size)[:wanted])
    current = {frozenset(monomial) for monomial in h if used.issuperset(monomial)}
    counts = Counter(variable for monomial in current for variable in monomial)
    ones = []
    for variable in sorted(counts, key=lambda variable: (-counts[variable], variable)):
        holders = {monomial for monomial in current if variable in monomial}
        changes = holders | {monomial - {variable} for monomial in holders}
        if len(current) + len(changes) - 2 * len(changes & current) >= wanted:
            current ^= changes
            ones.append(variable)
    shortest = sorted((tuple(sorted(monomial)) for monomial in current), key=_by_size)
    return tuple(sorted(ones)), shortest[:wanted]


def _subcube_across(h: Collection[Monomial], dimension: int) -> tuple[Monomial, Monomial]:
    """Variables to fix at 1 and variables to leave free: half from a smallest monomial, half from others."""
    smallest = min(h, key=_by_size)
    others = sorted(set().union(*h).difference(smallest))
    half = dimension // 2
    return smallest[half:], tuple(sorted([*smallest[:half], *others[: dimension - len(smallest[:half])]]))


def _by_size(monomial: Monomial) -> tuple[int, Monomial]:
    return len(monomial), monomial


def _disprove(g: Residual, promise: str, ones: Monomial, monomials: list[Monomial]) -> NoReturn:
    raise _disproof(partial(_answers, g), promise, ones, monomials)


def _disproof(
    answers: Callable[[Iterable[int]], list[tuple[int, int]]], promise: str, ones: Monomial, monomials: list[Monomial]
) -> Disproof:
    fixed = f"{', '.join(f'x{i}' for i in ones)} at 1 and " if ones else ""
    error = Disproof(
        f"the box breaks the promise of {promise}: with {fixed}every variable not named here at 0, "
        f"its polynomial includes {Polynomial(monomials)}"
    )
    error.ones, error.monomials = ones, tuple(monomials)
    # A coefficient is the sum of the answers below its monomial.
    below = set(monomials)
    layer = below.copy()
    while layer := {m[:i] + m[i + 1 :] for m in layer for i in range(len(m))} - below:
        below |= layer
    error.evidence = answers(_number(ones + subset) for subset in sorted(below, key=_by_size, reverse=True))
    return error


def _number(ones: Monomial) -> int:
    return sum(1 << variable for variable in ones)


def _answers(g: Residual, points: Iterable[int]) -> list[tuple[int, int]]:
    distinct, step = list(dict.fromkeys(points)), batch_limit(g.n)
    batches = (to_rows(distinct[start : start + step], g.n) for start in range(0, len(distinct), step))
    return list(zip(distinct, chain.from_iterable(g.f.ask_many(rows).tolist() for rows in batches), strict=True))
