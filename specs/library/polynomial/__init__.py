"""Every other claim speaks through `Polynomial`, so this one holds it to a model that shares no code with it."""

from learner.polynomial import core, evaluation, monomials, product, quadratic, substitution, tables, weight
from specs.claim import Claim
from specs.library.polynomial.algebra import ALGEBRA
from specs.library.polynomial.values import VALUES

CLAIM = Claim(
    id="polynomial",
    title="The polynomial type is right",
    says="A Polynomial behaves as a set of monomials over GF(2) with x·x = x: in its arithmetic, its values, its "
    "truth table and its distance from another.",
    latex=[
        r"f(a) = \bigoplus_{M \in f} \prod_{i \in M} a_i",
        r"\mathrm{dist}(f, g) = 2^{-n} \left| \{ a : f(a) \neq g(a) \} \right|",
    ],
    covers=[core, evaluation, monomials, product, quadratic, substitution, tables, weight],
    parts=[*ALGEBRA, *VALUES],
)
