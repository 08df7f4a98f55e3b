"""Bounds, loop counts and exponents, against the formulas in `specs`."""

import math
from collections.abc import Iterator
from fractions import Fraction
from functools import partial
from itertools import product

from learner.paper import bounds
from learner.paper.lower_bounds import Needles
from learner.points import cube
from proofs_check.vectors.algebra import N
from proofs_check.vectors.topic import Topic, Vector, agreed, all_agreed, one, places
from specs import exponents, formulas


def _detection(summands: int) -> Iterator[Vector]:
    """Lemma 3 is about one polynomial, and Lemma 4 about the sum of two."""
    for degree, sparsity in product((1, 2, 3, 6, 10), (1, 2, 3, 4, 7, 8, 16)):
        zeros = min(degree, bounds.floor_log(summands * sparsity))
        tight = Needles(degree, summands * sparsity, degree).member(tuple(range(zeros)))
        points = cube(degree)
        weights = points[tight.evaluate(points) == 1].sum(axis=1).tolist()
        k = int(formulas.value(formulas.log2(formulas.s), s=sparsity)) + summands - 1
        best = max(1 - Fraction(k, degree), Fraction(1, 2))
        for p in sorted({Fraction(1, 2), Fraction(3, 4), best}):
            name = f"d{degree}-s{sparsity}-p{p.numerator}-over-{p.denominator}"
            attained = sum(p**weight * (1 - p) ** (degree - weight) for weight in weights)
            printed = p ** (degree - k) * (1 - p) ** k if degree >= k else (1 - p) ** degree
            output = {"bound": agreed(attained, printed, name), "tight": tight, "best_p": best}
            yield name, {"degree": degree, "sparsity": sparsity, "p": p}, output


def _figures() -> Iterator[Vector]:
    sizes = product((1, 2, 6, 7, 20), (1, 2, 3, 4, 8, 100), (Fraction(1, 2), Fraction(1, 100)), (16, 1000))
    # A δ that is floored, or a count that is kept in 32 bits, shows only here.
    extreme = product((2, 8, 24, 40, 64), (1, 8, 100), (Fraction(1, 10**4), Fraction(1, 10**12)), (200,))
    for d, s, delta, n in (*sizes, *extreme):
        name = f"n{n}-d{d}-s{s}-delta-1-over-{delta.denominator}"
        formula = partial(formulas.value, n=n, d=d, s=s, delta=delta)
        density = formula(formulas.TEST_DENSITY).limit_denominator(2 * d)
        agreed(places(bounds.difference_density(d, s)), places(density), name)
        pairs = {
            "test_draws": (bounds.difference_draws(d, s, float(delta)), math.ceil(formula(formulas.TEST_DRAWS))),
            "rounds": (bounds.monomial_rounds(n, d, float(delta)), math.ceil(formula(formulas.SHRINK_ROUNDS))),
            "round_density": (places(bounds.monomial_density(d)), places(formula(formulas.SHRINK_DENSITY))),
            "hash_range": (bounds.hash_range(d, s), formula(formulas.HASH_RANGE)),
        }
        output = {"test_density": density} | all_agreed(pairs, name)
        yield name, {"n": n, "degree": d, "sparsity": s, "delta": delta}, output


def _projection_counts() -> Iterator[Vector]:
    for s, inverse, p in product((1, 2, 3, 4, 8, 100), (4, 100, 1024), (Fraction(1, 2), Fraction(3, 4))):
        name, epsilon = f"s{s}-epsilon-1-over-{inverse}-p{p.numerator}-over-{p.denominator}", Fraction(1, inverse)
        formula = partial(formulas.value, s=s, epsilon=epsilon, p=p)
        count = math.ceil(formula(formulas.PROJECTIONS))
        needed = formula(formulas.log2(16 * count * formulas.s) / formulas.log2(1 / formulas.p))
        pairs = {
            "projections": (bounds.projection_count(s, float(epsilon), float(p)), count),
            "small_degree": (bounds.small_degree(s, float(epsilon)), math.floor(formula(formulas.SMALL_DEGREE))),
            "inner_degree": (
                bounds.projection_degree(s, float(epsilon), float(p)),
                math.floor(max(formula(formulas.PROJECTED_DEGREE), needed)),
            ),
        }
        output = all_agreed(pairs, name)
        yield name, {"sparsity": s, "epsilon": epsilon, "p": p}, output


def _gamma() -> Iterator[Vector]:
    for beta in (*map(Fraction, range(1, 11)), Fraction(3, 2), Fraction(25, 4), Fraction(20), Fraction(100)):
        # At s = 2 the learner of Theorem 4 chooses p = 2^(−η/(β+1)), which gives its η away.
        share = 1 / (float(beta) + 1)
        eta = -math.log2(bounds.zero_projection_density(2, math.exp2(-beta))) / share
        ours = {
            "gamma": (eta + 1) * share + (1 + 1 / eta) * bounds.entropy(share / (1 + 1 / eta)),
            "gamma_prime": max(1, share + bounds.entropy(share)),
        }
        name = f"beta-{float(beta):g}"
        output = {
            key: agreed(places(ours[key], 4), places(exponents.exponent_at(formula, float(beta)), 4), name)
            for key, formula in (("gamma", exponents.GAMMA), ("gamma_prime", exponents.GAMMA_PRIME))
        }
        yield name, {"beta": beta}, output


_D, _S = one("natural", "d."), one("natural", "s.")


def _detection_topic(name: str, summands: int, event: str, whose: str) -> Topic:
    return Topic(
        name,
        f"The least probability that {event} when each variable is 1 with probability p.",
        {"degree": _D, "sparsity": _S, "p": one("fraction", "At least 1/2.")},
        {
            "bound": one("fraction", "The lemma's bound."),
            "tight": one("polynomial", f"One {whose} whose probability is exactly the bound."),
            "best_p": one("fraction", "The lemma's p′, at which the bound is greatest."),
        },
        partial(_detection, summands),
    )


LEMMA_3 = _detection_topic("lemma-3", 1, "a non-zero f within d and s is 1", "f")
LEMMA_4 = _detection_topic("lemma-4", 2, "two different f and g within d and s differ", "f + g")
LOOP_COUNTS = Topic(
    "loop-counts",
    "The densities and counts of Test (Figure 1), FindMonomial (Figure 2) and Lemma 9. Counts are rounded up.",
    {"n": N, "degree": _D, "sparsity": _S, "delta": one("fraction", "δ.")},
    {
        "test_density": one("fraction", "Figure 1, step 1."),
        "test_draws": one("natural", "Figure 1, step 2."),
        "rounds": one("natural", "Figure 2, step 2."),
        "round_density": one("decimal", "Figure 2, step 3."),
        "hash_range": one("natural", "Lemma 9's m."),
    },
    _figures,
)
PROJECTION_COUNTS = Topic(
    "projection-counts",
    "The counts of Lemma 6.",
    {"sparsity": _S, "epsilon": one("fraction", "ε."), "p": one("fraction", "The chance of keeping a variable.")},
    {
        "projections": one("natural", "w, rounded up."),
        "small_degree": one("natural", "⌊log(s/ε)⌋."),
        "inner_degree": one("natural", "⌊max(D, log(16ws)/log(1/p))⌋, with log log 1 read as 0 in D."),
    },
    _projection_counts,
)
GAMMA = Topic(
    "gamma",
    "The exponents of s/ε in the query bounds, where ε = 1/s^β.",
    {"beta": one("fraction", "β.")},
    {"gamma": one("decimal", "γ(β) of Theorem 4."), "gamma_prime": one("decimal", "γ′(β) of Theorem 6.")},
    _gamma,
)
