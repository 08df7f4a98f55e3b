"""The counts of the paper's three learners, against the formulas in `specs`."""

import math
from collections.abc import Iterator
from fractions import Fraction
from functools import partial
from itertools import product

from learner.paper import bounds
from proofs_check.vectors.topic import Topic, Vector, all_agreed, one, places
from specs import formulas
from specs.exponents import best_eta

_INPUTS = {"sparsity": one("natural", "s."), "epsilon": one("fraction", "ε.")}


def _sizes(*sparsities: int) -> Iterator[tuple[str, int, Fraction]]:
    for s, inverse in product(sparsities, (8, 10, 100, 1024)):
        yield f"s{s}-epsilon-1-over-{inverse}", s, Fraction(1, inverse)


def _learn_poly() -> Iterator[Vector]:
    for name, s, epsilon in _sizes(1, 2, 3, 4, 8, 100):
        formula = partial(formulas.value, s=s, epsilon=epsilon)
        pairs = {
            "draws": (bounds.sample_draws(s, float(epsilon)), math.ceil(formula(formulas.SAMPLE_DRAWS))),
            "hit_limit": (bounds.hit_limit(s), math.ceil(formula(formulas.HIT_LIMIT))),
            "degree": (bounds.sample_degree(s, float(epsilon)), math.floor(formula(formulas.SAMPLE_DEGREE))),
            "monomial_delta": (
                Fraction(bounds.sample_delta(s)).limit_denominator(),
                formula(formulas.SAMPLE_DELTA).limit_denominator(),
            ),
        }
        yield name, {"sparsity": s, "epsilon": epsilon}, all_agreed(pairs, name)


def _theorem_4() -> Iterator[Vector]:
    """β is defined from s = 2 on, and these sizes keep it at 1 or more."""
    for name, s, epsilon in _sizes(2, 3, 4, 8):
        beta, p = math.log(1 / epsilon, s), bounds.zero_projection_density(s, float(epsilon))
        eta = places(best_eta(beta), 3)
        formula = partial(formulas.value, s=s, epsilon=epsilon, p=math.exp2(-float(eta) / (beta + 1)))
        degree, our_degree = (
            math.floor(formula(formulas.PROJECTED_DEGREE)),
            bounds.projection_degree(s, float(epsilon), p),
        )
        pairs = {
            "eta": (places(-math.log2(p) * (beta + 1), 3), eta),
            "p": (places(p), places(formula(formulas.p))),
            "projections": (bounds.projection_count(s, float(epsilon), p), math.ceil(formula(formulas.PROJECTIONS))),
            "inner_degree": (our_degree, degree),
            "hash_range": (bounds.hash_range(our_degree, s), formula(formulas.HASH_RANGE, d=degree)),
        }
        yield name, {"sparsity": s, "epsilon": epsilon}, all_agreed(pairs, name)


def _theorem_6() -> Iterator[Vector]:
    """s stays small, so that a double holds m with digits to spare."""
    for name, s, epsilon in _sizes(1, 2, 3, 4):
        formula, rough = partial(formulas.value, s=s, epsilon=epsilon), float(epsilon)
        buckets, degree = math.ceil(formula(formulas.WIDE_HASH_RANGE)), math.floor(formula(formulas.NAMING_DEGREE))
        our_degree = bounds.sample_degree(s, rough / 2)
        pairs = {
            "zero_rate": (places(bounds.thinning_rate(s, rough)), places(formula(formulas.THINNING_RATE))),
            "hash_range": (bounds.wide_hash_range(s, rough), buckets),
            "degree": (our_degree, degree),
            "test_draws": (
                bounds.difference_draws(our_degree, s, bounds.witness_delta(s, rough)),
                formulas.printed_draws(degree, s, Fraction(1, 32 * buckets)),
            ),
        }
        yield name, {"sparsity": s, "epsilon": epsilon}, all_agreed(pairs, name)


LEARN_POLY_COUNTS = Topic(
    "learn-poly-counts",
    "The counts of LearnPoly (Figure 3, Lemma 14).",
    _INPUTS,
    {
        "draws": one("natural", "Step 4: ⌈8/(7ε)·ln(128s)⌉ points without a hit end the search."),
        "hit_limit": one("natural", "Step 8: v = ⌈64s·ln(128s)⌉."),
        "degree": one("natural", "Steps 9 to 11: ⌊log(s/ε)⌋ + 3."),
        "monomial_delta": one("fraction", "Steps 9 and 11: the δ of FindMonomial."),
    },
    _learn_poly,
)
THEOREM_4_COUNTS = Topic(
    "theorem-4-counts",
    "What the learner of Theorem 4 hands to both reductions, where ε = 1/s^β.",
    _INPUTS,
    {
        "eta": one("decimal", "The η that attains γ(β). The other values use it as it is rounded here."),
        "p": one("decimal", "2^(−η/(β+1)), the probability of keeping a variable."),
        "projections": one("natural", "Lemma 6's w, rounded up."),
        "inner_degree": one("natural", "Lemma 6's D, rounded down."),
        "hash_range": one("natural", "Lemma 9's m at that degree."),
    },
    _theorem_4,
)
THEOREM_6_COUNTS = Topic(
    "theorem-6-counts",
    "The counts of the learner of Theorem 6, which runs LearnPoly at ε/2.",
    _INPUTS,
    {
        "zero_rate": one("decimal", "1/(64s·log(2s/ε)), the probability of setting a variable to 0."),
        "hash_range": one("natural", "m = ⌈16(ds)²⌉, where d = 64s·log(2s/ε)·ln(64s) is not rounded."),
        "degree": one("natural", "⌊log(2s/ε)⌋ + 3, the degree given to Test when a variable is named."),
        "test_draws": one("natural", "The draws of that Test, at δ = 1/(32m)."),
    },
    _theorem_6,
)
