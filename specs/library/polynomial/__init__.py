"""Every other claim speaks through `Polynomial`, so this one holds it to a model that shares no code with it."""

from learner.polynomial import (
    core,
    evaluation,
    expansion,
    monomials,
    product,
    sympy_bridge,
    tables,
    weight,
)
from learner.polynomial.text import parser, tokens, truth_tables
from specs.claim import Claim
from specs.library.polynomial import arithmetic, distances, inputs, values

CLAIM = Claim(
    id="polynomial",
    title="The polynomial type is right",
    place="",
    says="A Polynomial behaves as a set of monomials over GF(2) with x·x = x: in its arithmetic, its values, its "
    "truth table, its distance from another, and what it reads and prints.",
    latex=[
        r"f(a) = \bigoplus_{M \in f} \prod_{i \in M} a_i",
        r"\mathrm{dist}(f, g) = 2^{-n} \left| \{ a : f(a) \neq g(a) \} \right|",
    ],
    covers=[
        core,
        evaluation,
        expansion,
        monomials,
        parser,
        product,
        sympy_bridge,
        truth_tables,
        tables,
        tokens,
        weight,
    ],
    parts=[*arithmetic.PARTS, *values.PARTS, *distances.PARTS, *inputs.PARTS],
)
