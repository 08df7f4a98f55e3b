import math
from collections.abc import Mapping

from learner import Polynomial, paper
from learner.paper import bounds, budget, theorem_6_learn_small_beta
from learner.paper.theorem_6_learn_small_beta import find_flip, learn_small_beta_once
from learner.points import Bits, indicator
from learner.polynomial import Monomial
from learner.randomness import Chance
from specs import exponents, symbolic
from specs.checks import Control, Procedure
from specs.claim import Claim
from specs.exponents import GAMMA, GAMMA_PRIME, LOG_RATIO, MONOMIAL_SEARCH, SEARCH_FROM_ONE, beta, eta, log_s
from specs.formulas import HALF, NAMING_DEGREE, THINNING_RATE, WIDE_HASH_RANGE, d, entropy, epsilon, log2, s, value
from specs.guarantees import Guarantee, contract, guarantee, in_range
from specs.paper import audits
from specs.paper.errata import section_5
from specs.stating.scopes import From, grid
from specs.stating.ways import bounded, exhaustive, rate
from specs.strategies import ZERO
from specs.support.stand_ins import altered
from specs.symbolic import Eq, Expr, Formulas, Given, Identity, Inequality, Limit, Numeric, Rational, log, oo, symbols
from specs.verdicts import require
from specs.vocabulary import Point, Poly, Truth, Variable, implies

CLAIM = Claim(
    id="theorem-6",
    title="The learner for small β, its exact count, and γ′",
    place="Theorem 6, section 5",
    says="Projecting, hashing and running Figure 3 learns an s-sparse polynomial properly, to within ε except with "
    "probability δ, within the count of queries that `sparsepoly budget` prints. The function γ′ is below γ up to "
    "β = 6.218, below the exponent of s²/ε for β > 1, and 1 from β = 3.404. That γ′ is the exponent of the count, at "
    "ε = 1/s^β, is asymptotic notation: it stands beside the claim, and is not proved.",
    latex=[
        r"\gamma'(\beta) = \max\left(1, \frac{1}{\beta + 1}"
        r" + H_2\left(\min\left(\frac{1}{\beta + 1}, \frac{1}{2}\right)\right)\right)",
        r"\mathrm{Not\ proved:}\quad q'_U = (s/\epsilon)^{\gamma'(\beta) + o_s(1)} + O(s \log(1/\epsilon) \log n)",
    ],
    conditions=["in q′_U, β > 0 is fixed and s grows", "its first summand is read up to logarithmic factors"],
    uses=["lemma-5", "lemma-7", "lemma-9", "lemma-14", "selection", "theorem-4"],
    covers=[theorem_6_learn_small_beta, bounds.thinning_rate, bounds.wide_hash_range, bounds.witness_delta],
    beside=[
        "That the proved count is of the order q′_U. SymPy computes the limit of each factor, and it is only "
        "argued that these multiply out to (12) and (13), by the continuity of H.",
        "The running time O(q′·n). It needs the m buckets to be stored sparsely, since m can exceed n.",
    ],
    errata=section_5.THEOREM_6,
)


@CLAIM.statement(
    guarantee(
        paper.learn_small_beta,
        rate({"f": Polynomial([(0,), (1, 64)]), "epsilon": 0.4, "delta": 5 / 32}, trials=(16, 100, 2000)),
    ),
    *audits.THEOREM_6,
    control=Control("nothing named", learn_small_beta=lambda *_, **__: ZERO),
)
def success(f: Polynomial, n: int, sparsity: int, epsilon: float, delta: float, result: Polynomial) -> Guarantee:
    """The result is within ε of f except with probability δ, which for one attempt is 5/32. On any box it has at most s
    monomials, and takes no more queries than `sparsepoly budget` prints.
    """
    return Guarantee(
        given=n >= 1 and sparsity >= 1 and 0 < epsilon < 1 and 0 < delta < 1,
        always=result.sparsity <= sparsity,
        queries=budget.small_beta_cost(n, sparsity, epsilon, delta).worst,
        requires=f.sparsity <= sparsity,
        likely=f.distance(result) <= epsilon,
        except_with=delta,
    )


@CLAIM.statement(Numeric, control=Control("up to 6.219", up_to="6.219"))
def better(*, up_to: str = "6.218") -> Formulas:
    """Item 1: for 0 < β ≤ 6.218, 1/(β+1) + H(min(1/(β+1), 1/2)) < γ(β), and 1 < γ(6.218). As γ decreases, γ′ < γ on
    that range.
    """
    return [
        exponents.at(GAMMA, up_to) > 1,
        Given(beta <= Rational(up_to), eta >= HALF, eta <= 1).then(MONOMIAL_SEARCH < exponents.TRADE_OFF),
    ]


@CLAIM.statement(Numeric, control=Control("3.403", threshold="3.403"))
def threshold(*, threshold: str = "3.404") -> Formulas:
    """Item 2: 1/(β+1) + H(1/(β+1)) is below 1 at β = 3.404, and above 1 at 3.403."""
    return exponents.crosses(MONOMIAL_SEARCH, Rational(1), threshold)


@CLAIM.statement(Inequality, control=Control("by 1/100 for each unit of β", slope=Rational(1, 100)))
def decreasing(*, slope: Expr | int = 0) -> Formulas:
    """Item 2: 1/(β+1) + H(1/(β+1)) decreases for β ≥ 1, so γ′ = 1 from 3.404 on."""
    later = symbolic.Symbol("later", positive=True)
    falls = SEARCH_FROM_ONE.subs(beta, later) < SEARCH_FROM_ONE - slope * (later - beta)
    tangents = exponents.entropy_tangents(1 / (later + 1), 1 / (beta + 1))
    return [
        Given(beta >= 1).then(Eq(MONOMIAL_SEARCH, SEARCH_FROM_ONE)),
        Given(beta >= 1, beta < later).then(falls, tangents=tangents),
    ]


@CLAIM.statement(Inequality, control=Control("s^(3/2)/ε", earlier=1 + HALF / (beta + 1)))
def beats_earlier(*, earlier: Expr = exponents.EARLIER_BOUND) -> Formulas:
    """Item 3: γ′(β) < (2+β)/(1+β) for β > 1, and the two are equal for 0 < β ≤ 1."""
    x = 1 / (beta + 1)
    return [
        Given(beta > 1).then(earlier > GAMMA_PRIME, tangents=[(HALF, x), (HALF, 1 - x)]),
        Given(beta <= 1).then(Eq(GAMMA_PRIME, earlier)),
    ]


@CLAIM.statement(Numeric, control=Control("0.839 at β = 8", table={8: exponents.PRINTED_GAMMA[8]}))
def table_gamma(*, table: Mapping[int, str] = exponents.GAMMA_CELLS) -> Formulas:
    """Each of the ten cells for γ is right to the places printed, with 1.334 at β = 4 and 0.838 at β = 8."""
    return exponents.cells_round(GAMMA, table)


@CLAIM.statement(Numeric, control=Control("the printed column", table=exponents.PRINTED_GAMMA_PRIME))
def table_gamma_prime(*, table: Mapping[int, str] = exponents.GAMMA_PRIME_CELLS) -> Formulas:
    """Each of the ten cells for γ′ is right to four places, with 1.2516 at β = 2 and 1.0613 at β = 3."""
    return exponents.cells_round(GAMMA_PRIME, {row: f"{float(cell):.4f}" for row, cell in table.items()})


# L is log(2s/ε). The small monomials hold at most `held` = sL variables.
L, held, times = symbols("L held times", positive=True)
ell, m, calls = symbols("ell m calls", positive=True, integer=True)
CUT = log2(2 * s / epsilon)


@CLAIM.step(Inequality, control=Control("1/65", failure=Rational(1, 65)))
def small_monomials(*, failure: Expr = HALF**6) -> Formulas:
    """With L = log(2s/ε), the projection loses one of sL variables with probability 1 − (1 − 1/(64sL))^(sL) ≤ 1/64."""
    kept = 1 - 1 / (64 * held)
    return [
        Given(epsilon <= 1).then(s * CUT >= 1),
        Given(held >= 1).then(kept**held >= 1 - failure, tangents=[(1, kept), (1 - failure, kept)]),
    ]


@CLAIM.step(Inequality, control=Control("half of d", stretch=32))
def huge_monomials(*, stretch: int = 64) -> Formulas:
    """One of s monomials of size d = 64sL·ln(64s) or more survives it with probability at most 1/64."""
    dropped = 1 / (64 * s * L)
    size = times * stretch * s * L * log(64 * s)
    return Given(L >= 1, times >= 1).then(
        log(1 - dropped) <= -dropped,
        s * (1 - dropped) ** size <= Rational(1, 64),
        Eq(s * symbolic.exp(-log(64 * s)), Rational(1, 64)),
    )


@CLAIM.step(Inequality, control=Control("base e, as printed", base=symbolic.exp(1)))
def display_9(*, base: Expr | int = 2) -> Formulas:
    """(9), repaired: s·2^−log(2s/ε) = ε/2."""
    return Given(epsilon <= 1).then(Eq(s * base**-CUT, epsilon / 2))


@CLAIM.step(Inequality, control=Control("Lemma 9's m", buckets=4 * (d * s) ** 2))
def display_10(*, buckets: Expr = 16 * (d * s) ** 2) -> Formulas:
    """(10): for ℓ ≤ ds and m = 16(ds)², the birthday bound 1 − ℓ(ℓ−1)/(2m) is at least 1 − (ds)²/(2m) = 31/32."""
    printed = 1 - (d * s) ** 2 / (2 * buckets)
    return Given(ell <= d * s).then(Eq(printed, Rational(31, 32)), 1 - ell * (ell - 1) / (2 * buckets) >= printed)


@CLAIM.step(bounded(up_to=(4, 5, 5)), control=Control("not set to 0", cleared=False))
def run_flip(g: Poly, m: Point, i: Variable, a: Point, *, cleared: bool = True) -> Truth:
    """If M is a monomial of G that holds xi, then xi is relevant in G_M, and a witness of that, set to 0 outside M,
    shows that xi is relevant in G.
    """
    within, b = g.restricted(m), a * m if cleared else a
    is_witness = a[i] & (within(a) != within(a.flipped(i)))
    return implies(g.has(m) & m[i], within.mentions(i) & implies(is_witness, g(b) != g(b.flipped(i))))


@CLAIM.step(Inequality, control=Control("each Test at 1/32", test_delta=Rational(1, 32)))
def display_11(*, test_delta: Expr = 1 / (32 * m)) -> Formulas:
    """The failures behind (9), (10) and (11), with at most m calls of Test at 1/(32m), leave 27/32 > 2/3."""
    projection, hashing, learning = 2 * Rational(1, 64), Rational(1, 32), Rational(1, 16)
    success = 1 - (projection + hashing + learning + calls * test_delta)
    return Given(calls <= m).then(success >= Rational(27, 32), success > Rational(2, 3))


LARGEST = LOG_RATIO + 4  # log(2s/ε) + 3, the largest size of a monomial of H


@CLAIM.step(Inequality, control=Control("1 + 4/β", constant=1 + 4 / beta))
def display_14(*, constant: Expr = 1 + 5 / beta) -> Formulas:
    """(14): for s ≥ 2, v = (log(2s/ε) + 3)s is at most (1 + 5/β)·s·log(1/ε)."""
    return Given(log_s >= 1).then(constant * beta * log_s >= LARGEST)


@CLAIM.figure(
    exhaustive(grid(sparsity=From(1), epsilon=(1 / 2, 0.1, 0.001)), (4, 16, 64)),
    control=Control("half the buckets", hash_range=altered(bounds.wide_hash_range, lambda m: m // 2)),
)
def counts(sparsity: int, epsilon: float, *, hash_range: Procedure = bounds.wide_hash_range) -> None:
    """The code's projection, m, largest monomial and δ of Test are the printed ones."""
    loss, m, degree = (
        value(each, s=sparsity, epsilon=epsilon) for each in (THINNING_RATE, WIDE_HASH_RANGE, NAMING_DEGREE)
    )
    require(math.isclose(bounds.thinning_rate(sparsity, epsilon), loss), f"it does not lose a share {float(loss):.3g}")
    require(math.isclose(hash_range(sparsity, epsilon), math.ceil(m)), f"it does not hash into {math.ceil(m)} buckets")
    require(bounds.sample_degree(sparsity, epsilon / 2) == math.floor(degree), "it keeps monomials of another size")
    require(math.isclose(1 / bounds.witness_delta(sparsity, epsilon), 32 * math.ceil(m)), "Test is not given 1/(32m)")


LOG_VARIABLES = log_s + log2(LARGEST)  # log v
LOG_DEGREE = 6 + log_s + log2(LOG_RATIO + 1) + log2((6 + log_s) * log(2))  # log d


@CLAIM.aside(Identity, control=Control("log m = s", log_m=2**log_s))
def display_12(*, log_m: Expr = 4 + 2 * (LOG_DEGREE + log_s)) -> Formulas:
    """(12): for fixed β, halving ε moves β by o(1), and log m is (s/ε)^o(1).

    Lemma 14 runs at ε/2 = 1/s^(β + 1/log s), on m = 16(ds)² variables with d = 64sL·ln(64s).
    """
    return [
        Eq(Limit((beta * log_s + 1) / log_s, log_s, oo), beta),
        Eq(Limit(log2(log_m) / LOG_RATIO, log_s, oo), 0),
    ]


@CLAIM.aside(Identity, control=Control("v = s²", log_variables=2 * log_s))
def display_13(*, log_variables: Expr = LOG_VARIABLES) -> Formulas:
    """(13): for fixed β, v is (s/ε)^(1/(β+1) + o(1)), Test's degree is (1 + o(1)) log(s/ε), and the argument of its H
    tends to 1/(β+1). These give the exponent in γ′.
    """
    share = 1 / (beta + 1)
    return [
        Eq(Limit(log_variables / LOG_RATIO, log_s, oo), share),
        Eq(Limit(LARGEST / LOG_RATIO, log_s, oo), 1),
        *(Eq(Limit(zeros / LARGEST, log_s, oo), share) for zeros in (log_s, log_s + 1)),
        Eq(share + entropy(symbolic.Min(share, HALF)), MONOMIAL_SEARCH),
    ]


# What the learner's helpers guarantee, for its proof.


@contract(learn_small_beta_once)
def one_attempt(f: Polynomial, n: int, sparsity: int, epsilon: Chance, result: Polynomial) -> Guarantee:
    return Guarantee(
        given=in_range(n, 0, sparsity, epsilon),
        always=result.sparsity <= sparsity,
        queries=budget.small_beta_once_cost(n, sparsity, epsilon).worst,
        requires=f.sparsity <= sparsity,
        likely=f.distance(result) <= epsilon,
        except_with=bounds.SMALL_BETA_FAILURE,
    )


@contract(find_flip)
def shows_the_variable(
    f: Polynomial,
    n: int,
    monomial: Monomial,
    variable: int,
    degree: int,
    sparsity: int,
    delta: Chance,
    result: Bits | None,
) -> Guarantee:
    return Guarantee(
        given=in_range(n, degree, sparsity, delta) and variable in monomial,
        always=result is None or f(result) != f(result | indicator([variable], n)),
        queries=2 * bounds.difference_draws(degree, sparsity, delta),
        requires=monomial in f.monomials and len(monomial) <= degree and f.sparsity <= sparsity,
        likely=result is not None,
        except_with=delta,
    )
