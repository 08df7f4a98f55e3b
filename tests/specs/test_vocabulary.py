"""The two readings of the vocabulary mean the same, and a statement that is not well formed is refused."""

from fractions import Fraction

import pytest
import z3
from hypothesis import given, settings

from proofs_check.engines.circuits import CircuitReading, Wires
from specs.vocabulary import (
    Degree,
    Hash,
    N,
    Point,
    Poly,
    Probability,
    Variable,
    bit,
    every_point,
    floor_log,
    if_else,
    implies,
    maximum,
    point,
    some_variable,
)
from specs.vocabulary.concrete import ConcreteReading, ones
from specs.vocabulary.domains import cases
from specs.vocabulary.statements import formula

SORTS = {"f": Poly, "g": Poly, "a": Point, "b": Point, "phi": Hash, "j": Variable, "d": Degree, "p": Probability}
f, g, a, b, phi, j, d, p = (sort("variable", name) for name, sort in SORTS.items())
TRUTHS = {
    "value": (f + g)(a) ^ (f * g + 1)(b.flipped(j)),
    "has": f.has(a * b) | g.cofactor(j).has(b),
    "degree": f.degree <= d - 1,
    "sparsity": f.up_to(a.weight).sparsity > g.sparsity / 2,
    "probability": f.probability(p) >= Fraction(1, 3),
    "restricted": f.restricted(a) == f.restricted(b),
    "mentions": some_variable(lambda i: f.mentions(i) & a[phi[i]]),
    "below": every_point(lambda m: implies(f.has(m), m.below(a))),
    "logarithm": floor_log(f.sparsity) * a.weight >= maximum(N - d, 1),
    "power": if_else(f(a), 2**g.degree, -b.weight) < 2,
    "fine weights": f.probability(0.333333) >= 0.2 * p,
    "guarded division": implies(f.nonzero, if_else(g.nonzero, 1 / g.sparsity, 1) + 1 / f.sparsity > 1),
    "logarithm below 0": floor_log(f.degree - d) == -1,
    "point": f(point(lambda i: bit(i + a.weight, 0))),
}


@pytest.mark.parametrize("name", TRUTHS)
@settings(max_examples=40, deadline=None, database=None)
@given(cases(SORTS).filter(lambda case: case["n"] <= 4))
def test_readings_agree(name, case):
    n, solver, unknowns = case["n"], z3.Solver(), {}
    for variable in "fgab":
        if SORTS[variable] is Poly:
            bits = [ones(each) in case[variable].monomials for each in ConcreteReading(n).points]
        else:
            bits = [digit == "1" for digit in case[variable]]
        unknowns[variable] = Wires(z3.BoolVector(variable, len(bits)))
        solver.add([wire == value for wire, value in zip(unknowns[variable].wires, bits, strict=True)])
    solver.add(CircuitReading(n).read(TRUTHS[name], case | unknowns))
    assert solver.check() == (z3.sat if ConcreteReading(n).read(TRUTHS[name], case) else z3.unsat)


def python_and(f: Poly, d: Degree):
    return f.nonzero and f.degree <= d


def chained(f: Poly, d: Degree):
    return 0 <= f.degree <= d


def unannotated(f):
    return f.nonzero


def constant(f: Poly):
    return True


def number_for_a_truth(f: Poly):
    return some_variable(lambda j: f.cofactor(j).degree)


def polynomial_for_a_point(f: Poly, g: Poly):
    return f.has(g)


@pytest.mark.parametrize(
    ("statement", "message"),
    [
        (python_and, "use & |"),
        (chained, "use & |"),
        (unannotated, "annotate f"),
        (constant, "must return a truth"),
        (number_for_a_truth, "expected a Truth, not Number"),
        (polynomial_for_a_point, "expected a Point, not Poly"),
    ],
)
def test_what_would_be_misread_is_refused(statement, message):
    with pytest.raises(TypeError, match=message.replace("|", r"\|")):
        formula(statement)
