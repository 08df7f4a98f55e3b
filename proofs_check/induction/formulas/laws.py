"""The lemmas from which the proof of a formula is put together. Each use of one needs only linear reasoning."""

from collections.abc import Callable, Mapping
from typing import Any

from proofs_check.induction.definitions import floor_log, power
from proofs_check.induction.library import analysis
from proofs_check.induction.library.analysis import exp_above_tangent, exp_adds, exp_keeps_order, exp_undoes_ln
from proofs_check.induction.library.numbers import logarithm_brackets, two_to_is_a_power
from proofs_check.induction.notation import HALF, ONE, exp, floor, i, j, k, ln, r, real, s, w, when, y, z
from proofs_check.induction.script import Lemma, Proof, algebra, lemma, unfold
from specs.kernel.terms import Symbol, Term

_NAMES = ("y_top", "y_bottom", "z_top", "z_bottom", "top", "bottom", "common")
y_top, y_bottom, z_top, z_bottom, top, bottom, common = (Symbol(name, (), "Real")() for name in _NAMES)
case = Symbol("case", (), "Bool")()

# Fractions


def is_fraction(y: Term, top: Term, bottom: Term) -> Term:
    return (y * bottom == top) & (bottom != 0)


# The top and bottom of a result before anything cancels, from those of the operands: terms, or polynomials.
CROSSED: Mapping[str, Callable[[Any, Any, Any, Any], tuple[Any, Any]]] = {
    "+": lambda a, b, c, d: (a * d + c * b, b * d),
    "-": lambda a, b, c, d: (a * d - c * b, b * d),
    "*": lambda a, b, c, d: (a * c, b * d),
    "/": lambda a, b, c, d: (a * d, b * c),
}


def _of_fractions(operator: str, name: str) -> Lemma:
    def script(proof: Proof) -> None:
        result, (above, below) = Term(operator, (y, z)), CROSSED[operator](y_top, y_bottom, z_top, z_bottom)
        operands = [is_fraction(y, y_top, y_bottom), is_fraction(z, z_top, z_bottom), *[z != 0] * (operator == "/")]
        cancels = [top * common == above, bottom * common == below]
        proof.assume(*operands, *cancels)
        proof.show(is_fraction(result, top, bottom))
        known = [*operands, result * z == y] if operator == "/" else operands
        atoms = [result] * (operator == "/")
        proof.using(algebra(z != 0, show=y / z * z == y))
        proof.using(algebra(*known, show=is_fraction(result, above, below), atoms=atoms))
        uncancelled = is_fraction(result, above, below)
        proof.using(algebra(uncancelled, *cancels, show=proof.conclusion, atoms=[result, above, below]))

    script.__name__ = f"fractions_{name}"
    return Lemma(script)


OF_FRACTIONS = dict(zip("+-*/", map(_of_fractions, "+-*/", ("add", "subtract", "multiply", "divide")), strict=True))


@lemma
def same_fraction(proof: Proof) -> None:
    proof.assume(is_fraction(y, top, bottom))
    proof.show(is_fraction(z, top, bottom) == (y == z))


@lemma
def is_the_quotient(proof: Proof) -> None:
    proof.assume(is_fraction(y, top, bottom))
    proof.show(y == top / bottom)


@lemma
def signs_multiply(proof: Proof) -> None:
    proof.assume(y * z == w)
    proof.show((w > 0) == ((y > 0) & (z > 0) | (y < 0) & (z < 0)), (w < 0) == ((y > 0) & (z < 0) | (y < 0) & (z > 0)))


@lemma
def equal_arguments(proof: Proof) -> None:
    proof.assume(y == z)
    proof.show(ln(y) == ln(z))


# Whole numbers


@lemma
def compares_as_reals(proof: Proof) -> None:
    proof.assume(y == real(i), z == real(j))
    proof.show((i <= j) == (y <= z), (j <= i) == (z <= y))


@lemma
def branches_as_reals(proof: Proof) -> None:
    proof.show(when(case, real(when(case, i, j)) == real(i), real(when(case, i, j)) == real(j)))


@lemma
def is_whole(proof: Proof) -> None:
    proof.assume(y == real(k))
    proof.show(y == real(floor(y)), (y == 0) | (y >= 1) | (y <= -1))
    proof.using(floor_is_known())


@lemma
def floor_brackets(proof: Proof) -> None:
    proof.assume(y == z)
    proof.show(real(floor(y)) == real(floor(z)), real(floor(y)) <= y, y < real(floor(y)) + 1)


@lemma
def floor_is_known(proof: Proof) -> None:
    proof.assume(real(k) <= y, y < real(k) + 1)
    proof.show(real(floor(y)) == real(k))


@lemma
def floor_log_is_a_floor(proof: Proof) -> None:
    log, quotient = floor_log(s), ln(y) / ln(2)
    proof.assume(y == real(s))
    proof.show(log == when(s > 0, floor(quotient), -1))
    proof.case("no logarithm", s <= 0, unfold(log))
    hints = [logarithm_brackets(), analysis.sign_of_ln(y=2), floor_is_known(k=log, y=quotient)]
    for exponent in (log, log + 1):
        hints += [two_to_is_a_power(k=exponent), analysis.ln_of_power(y=2, k=exponent)]
        hints += [analysis.ln_keeps_order(y=power(2, exponent), z=y)]
        scaled = real(exponent) * ln(2) <= ln(y)
        hints += [algebra(ln(2) > 0, show=scaled == (real(exponent) <= quotient))]
    proof.otherwise("between two powers of 2", *hints)


# Powers


@lemma
def equal_exponents(proof: Proof) -> None:
    proof.assume(i <= j, j <= i)
    proof.show(power(y, i) == power(y, j), power(z, 0 - i) == power(z, 0 - j))


@lemma
def whole_power_is_an_exponential(proof: Proof) -> None:
    proof.assume(y > 0, z == ONE / y, w == real(k))
    proof.show(when(k >= 0, power(y, k), power(z, 0 - k)) == exp(w * ln(y)))
    proof.case("k ≥ 0", k >= 0, analysis.power_of_exp(y=ln(y)), exp_undoes_ln(y))
    same = algebra(ln(z) == 0 - ln(y), w == real(k), show=real(0 - k) * ln(z) == w * ln(y))
    proof.otherwise("k < 0", analysis.power_of_exp(y=ln(z), k=0 - k), exp_undoes_ln(z), analysis.ln_of_inverse(), same)


@lemma
def power_of_zero(proof: Proof) -> None:
    proof.assume(y == 0)
    proof.show(power(y, k) == when(k > 0, 0, ONE))
    proof.using(unfold(power(y, k)))


# Points on the graph of ln


def on_graph(y: Term, w: Term) -> Term:
    return (y > 0) & (ln(y) == w)


@lemma
def points_multiply(proof: Proof) -> None:
    proof.assume(on_graph(y, r), on_graph(z, w))
    proof.show(on_graph(y * z, r + w))
    proof.using(analysis.ln_of_product(w=y * z), signs_multiply(w=y * z))


@lemma
def points_divide(proof: Proof) -> None:
    proof.assume(on_graph(y, r), on_graph(z, w))
    proof.show(on_graph(y / z, r - w))
    proof.using(analysis.ln_of_quotient())


@lemma
def points_are_in_order(proof: Proof) -> None:
    proof.assume(on_graph(y, r), on_graph(z, w))
    proof.show((y <= z) == (r <= w), (y < z) == (r < w))
    proof.using(analysis.ln_keeps_order())


@lemma
def is_the_exponential(proof: Proof) -> None:
    proof.assume(on_graph(y, r))
    proof.show(exp(r) == y)
    proof.using(exp_undoes_ln(y))


@lemma
def exp_leaves_its_tangent(proof: Proof) -> None:
    half, root = y * HALF, exp(y * HALF)
    proof.assume(y != 0)
    proof.show(exp(y) > 1 + y)
    proof.using(exp_adds(half, half), exp_above_tangent(half), analysis.exp_is_positive(y=half))
    proof.using(algebra(y != 0, root > 0, root >= 1 + half, show=root * root > 1 + y))


@lemma
def below_its_tangent(proof: Proof) -> None:
    gap = r - w
    proof.assume(on_graph(y, r), on_graph(z, w))
    proof.show((z * gap < y - z) | ((y == z) & (r == w)))
    proof.using(points_divide(), is_the_exponential(y=y / z, r=gap), exp_leaves_its_tangent(y=gap))
    proof.using(points_are_in_order(), algebra(z > 0, y / z > 1 + gap, show=z * gap < y - z, atoms=[gap]))


# Constants


@lemma
def exp_squares(proof: Proof) -> None:
    proof.assume(exp(y) >= r, r >= 0, w <= r * r, z == y + y)
    proof.show(exp(z) >= w)
    proof.using(exp_adds(y, y), algebra(exp(y) >= r, r >= 0, show=exp(y) * exp(y) >= r * r))


@lemma
def exp_inverts(proof: Proof) -> None:
    proof.assume(exp(y) >= r, r > 0, w * r >= 1, y + z == 0)
    proof.show(exp(z) <= w)
    proof.using(exp_adds(y, z), analysis.exp_of_zero())
    proof.using(algebra(exp(y) >= r, r > 0, w * r >= 1, exp(y) * exp(z) == 1, show=exp(z) <= w))


@lemma
def beside_a_constant(proof: Proof) -> None:
    proof.assume(on_graph(y, r))
    proof.show((r <= z) == (y <= exp(z)), (r < z) == (y < exp(z)))
    proof.using(is_the_exponential(), exp_keeps_order(y=r))
