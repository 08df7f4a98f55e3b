import math
from collections.abc import Callable, Mapping
from functools import partial

from learner import Polynomial, paper
from learner.paper import bounds, budget, known_variables, searches, theorem_4_learn_by_reductions
from learner.paper.budget import recall_queries, search_queries
from learner.paper.known_variables import KnownVariables
from learner.paper.monomials import up_to
from learner.points import Bits, indicator, support
from specs import exponents, symbolic
from specs.checks import Control
from specs.claim import Claim
from specs.exponents import GAMMA, LOG_RATIO, PROJECTION_DENSITY, SHARE, TRADE_OFF, C, beta, envelope, eta, log_s
from specs.formulas import HALF, HASH_RANGE, PROJECTED_DEGREE, d, entropy, epsilon, log2, p, s
from specs.guarantees import Guarantee, Remembered, contract, guarantee, within
from specs.guarantees.interfaces import exact_learner, locator
from specs.paper import audits
from specs.paper.errata import main_learner
from specs.stating.scopes import From, among, between, grid
from specs.stating.ways import exhaustive, for_others, rate, sampled
from specs.strategies import targets
from specs.symbolic import Eq, Expr, Formulas, Given, Identity, Inequality, Limit, Numeric, Rational, log, oo, symbols
from specs.verdicts import require
from specs.vocabulary import Truth

CLAIM = Claim(
    id="theorem-4",
    title="The main learner, its exact count, and γ",
    place="Theorem 4, section 3.3",
    says="Composing Lemmas 6, 9 and 11 learns an s-sparse polynomial properly, to within ε except with probability δ, "
    "within the count of queries that `sparsepoly budget` prints. The function γ is at most 4, decreases, beats the "
    "exponent of s²/ε from β = 4.923, and is below 1 from β = 6.219. That γ is the exponent of the count, at "
    "ε = 1/s^β, is asymptotic notation: it stands beside the claim, and is not proved.",
    latex=[
        r"\gamma(\beta) = \min_{0 < \eta \leq 1} \frac{\eta + 1}{\beta + 1}"
        r" + (1 + 1/\eta)\, H_2\left(\frac{1}{(1 + 1/\eta)(\beta + 1)}\right)",
        r"\mathrm{Not\ proved:}\quad q_U = (s/\epsilon)^{\gamma(\beta) + o_s(1)} + O(s \log(1/\epsilon) \log n)",
        r"\mathrm{Not\ proved:}\quad \gamma(\beta) = \frac{\log \beta}{\beta} + \frac{4.4126\ldots}{\beta}"
        r" - \Theta\left(\frac{\log \beta}{\beta^2}\right)",
    ],
    conditions=["in q_U, β ≥ 1 is fixed and s grows"],
    uses=["lemma-6", "lemma-9", "lemma-11", "majority"],
    covers=[theorem_4_learn_by_reductions, known_variables, bounds.zero_projection_density, bounds.relevant_limit],
    beside=[
        "That the proved count is of the order q_U. SymPy computes the limit of each factor, and it is only argued "
        "that these multiply out, by the continuity of H.",
        "The running time O(q·n).",
    ],
    errata=main_learner.THEOREM_4,
)


@CLAIM.statement(
    guarantee(
        paper.learn_by_reductions,
        sampled(targets(2, 1, n=between(1, 4)), epsilon=among(0.9), delta=among(0.5), examples=(2, 6, 100)),
        for_others(
            rate(
                {"f": Polynomial([(64,)]), "epsilon": 0.49, "delta": 3 / 16},
                trials=(16, 20, 100),
                control=Control("nothing learned", learn_by_reductions=lambda *_, **__: Polynomial()),
            )
        ),
    ),
    *audits.THEOREM_4,
    control=Control("one query", queries=1),
)
def success(f: Polynomial, n: int, sparsity: int, epsilon: float, delta: float, result: Polynomial) -> Guarantee:
    """The result is the small monomials of f, and within ε of f, except with probability δ. It always has at most s
    monomials, and takes no more queries than `sparsepoly budget` prints.
    """
    return Guarantee(
        given=n >= 1 and sparsity >= 1 and 0 < epsilon < 1 and 0 < delta < 1,
        always=result.sparsity <= sparsity,
        queries=budget.reductions_cost(n, sparsity, epsilon, delta).worst,
        requires=f.sparsity <= sparsity,
        likely=result == up_to(f, bounds.small_degree(sparsity, epsilon)) and f.distance(result) <= epsilon,
        except_with=delta,
    )


# The five items. γ(β) is a minimum over η, so it equals the expression at some η, and is at most it at any other.


@CLAIM.statement(Inequality, control=Control("the same of η = 1", start=Rational(1)))
def best_eta_(*, start: Expr = HALF) -> Formulas:
    """No η below 1/2 does better than 1/2, so γ is the minimum over [1/2, 1]."""
    x, x_at_start = SHARE, SHARE.subs(eta, start)
    tangents = [*exponents.entropy_tangents(x_at_start, x), (1 - x, Rational(1))]
    return Given(eta <= start).then(TRADE_OFF.subs(eta, start) <= TRADE_OFF, tangents=tangents)


@CLAIM.statement(Numeric, control=Control("4.412", printed="4.412"))
def constant(*, printed: str = "4.413") -> Formulas:
    """Item 1: C, the minimum of C(η) = 1 + η + log(1 + 1/η) + log e on [1/2, 1], rounds to 4.413, and to 4.4126."""
    return [each for text in (printed, "4.4126") for each in symbolic.rounds_to(exponents.SECOND_ORDER_CONSTANT, text)]


@CLAIM.statement(Inequality, control=Control("a quarter of the loss", loss=exponents.LOG_E / 8))
def envelope_(*, loss: Expr = exponents.LOG_E / 2) -> Formulas:
    """Item 1: for each η the expression lies between U = (log(β+1) + C(η))/(β+1) and U − (log e)/(2(β+1)²)."""
    return [
        Given(eta <= 1).then(envelope(exponents.SECOND_ORDER) >= TRADE_OFF),
        Given(eta <= 1).then(envelope(exponents.SECOND_ORDER, loss) <= TRADE_OFF),
    ]


@CLAIM.statement(Numeric, control=Control("the printed table", cells=exponents.PRINTED_GAMMA))
def table(*, cells: Mapping[int, str] = exponents.GAMMA_CELLS) -> Formulas:
    """Item 2: each of the seven cells is γ(β) to three places, with 1.334 at β = 4."""
    return exponents.cells_round(GAMMA, {row: cells[row] for row in range(1, 8)})


@CLAIM.statement(Numeric, control=Control("6.218", threshold="6.218"))
def below_one(*, threshold: str = "6.219") -> Formulas:
    """Item 3: γ(6.219) < 1 < γ(6.218). As γ decreases, γ < 1 from 6.219 on."""
    return exponents.crosses(GAMMA, Rational(1), threshold)


@CLAIM.statement(Numeric, control=Control("4.922", threshold="4.922"))
def beats_earlier(*, threshold: str = "4.923") -> Formulas:
    """Item 4: γ(β) < (2+β)/(1+β) at β = 4.923, and not at 4.922."""
    return exponents.crosses(GAMMA, exponents.EARLIER_BOUND, threshold)


# A larger β, and γ at β and there
later, gamma, later_gamma = symbols("later gamma later_gamma", positive=True)
LATER_TANGENTS = exponents.entropy_tangents(SHARE.subs(beta, later), SHARE)


def at_two_values(*premises: Truth) -> Given:
    """What is known of γ at β and at a larger value, where η is a best choice for β."""
    return Given(eta <= 1, beta < later, *premises, gamma >= TRADE_OFF, later_gamma <= TRADE_OFF.subs(beta, later))


@CLAIM.statement(Inequality, control=Control("(β+1)·γ(β) + 100β too", share=-100))
def stays_ahead(*, share: Expr | int = 1) -> Formulas:
    """Item 4: from β = 1 on, (β+1)·γ(β) − β decreases, so a lead over the exponent (2+β)/(1+β) is never lost."""
    falls = (later + 1) * later_gamma - (beta + 1) * gamma < share * (later - beta)
    return at_two_values(beta >= 1).then(falls, tangents=[*LATER_TANGENTS, (1, 1 - SHARE)])


@CLAIM.statement(Inequality, control=Control("by 100 for each unit of β", slope=100))
def decreasing(*, slope: Expr | int = 0) -> Formulas:
    """Item 5: γ decreases."""
    return at_two_values().then(later_gamma < gamma - slope * (later - beta), tangents=LATER_TANGENTS)


@CLAIM.statement(Inequality, control=Control("at most 3", most=3))
def at_most_four(*, most: int = 4) -> Formulas:
    """Item 5: γ(β) ≤ 4 for every β > 0, by the choice η = 1."""
    return Given().then(TRADE_OFF.subs(eta, 1) <= most)


# Lemma 6's D at that density
DEGREE = (1 + 1 / eta) * LOG_RATIO + (beta + 1) / eta * (log2(log_s) + 6)


@CLAIM.step(Inequality, control=Control("D > 8 log s + 8", times=8))
def large_degree(*, times: int = 2) -> Formulas:
    """For s ≥ 2 and p > 1/2, D > 2 log s + 2, so Lemma 11's min((⌊log s⌋+1)/D, 1/2) is its first term."""
    return Given(s >= 2, epsilon <= 1, p > HALF, p < 1).then(
        times * (log2(s) + 1) < PROJECTED_DEGREE, (symbolic.floor(log2(s)) + 1) / PROJECTED_DEGREE < HALF
    )


@CLAIM.step(Inequality, control=Control("p = 2^(−η/β)", density=2 ** (-eta / beta)))
def density(*, density: Expr = PROJECTION_DENSITY) -> Formulas:
    """p = 2^(−η/(β+1)) exceeds 1/2, and makes D = (1 + 1/η) log(s/ε) + (β+1)(log log s + 6)/η."""
    degree = PROJECTED_DEGREE.subs({p: density, epsilon: s**-beta})
    return [
        Given(eta <= 1).then(density > HALF, Eq(log2(1 / density), eta / (beta + 1))),
        Given(s >= 2).then(Eq(degree, DEGREE.subs(log_s, log2(s)))),
    ]


@CLAIM.step(Inequality, control=Control("D ≤ 6 log(1/ε)", constant=6))
def second_summand(*, constant: int = 30) -> Formulas:
    """For β ≥ 1, s ≥ 2 and η ≥ 1/2, D ≤ 30 log(1/ε), so Ds searches cost O(s log(1/ε) log n), as in (7)."""
    return Given(beta >= 1, log_s >= 1, eta >= HALF, eta <= 1).then(
        log2(log_s) + 6 <= 6 * log_s, constant * beta * log_s >= DEGREE
    )


@CLAIM.step(Inequality, control=Control("s²/ε = (s/ε)²", earlier=2))
def powers(*, earlier: Expr = exponents.EARLIER_BOUND) -> Formulas:
    """With ε = 1/s^β: s²/ε = (s/ε)^((2+β)/(1+β)), and s·(s/ε)^log(1/p) = s^(1+log(1/p))/ε^log(1/p), which at the
    chosen p is (s/ε)^((η+1)/(β+1)).
    """
    ratio, loss = s / epsilon, log2(1 / p)
    equations = [
        Eq(s**2 / epsilon, ratio**earlier),
        Eq(s * ratio**loss, s ** (1 + loss) / epsilon**loss),
        Eq(s * ratio ** log2(1 / PROJECTION_DENSITY), ratio ** ((eta + 1) / (beta + 1))),
    ]
    return [equation.subs(epsilon, s**-beta) for equation in equations]


@CLAIM.figure(
    exhaustive(grid(sparsity=(1, 2, 3, 16), beta=From(1)), (4, 12, 40)), control=Control("η = 1", eta_of=lambda _: 1)
)
def run_density(sparsity: int, beta: int, *, eta_of: Callable[[float], float] = exponents.best_eta) -> None:
    """The code's p is 2^(−η/(β+1)) for the best η, to three places. At s = 1 it takes the p of s = 2."""
    p = bounds.zero_projection_density(sparsity, max(sparsity, 2) ** -beta)
    eta = -math.log2(p) * (beta + 1)
    require(abs(eta - eta_of(beta)) <= 0.00051, f"η is {eta:.4f}, and the best is {eta_of(beta):.4f}")
    require(math.isclose(eta, round(eta, 3)), f"η = {eta} is no multiple of 0.001")


@CLAIM.aside(Identity, control=Control("a remainder of smaller order", coefficient=0))
def expansion(*, coefficient: int = -1) -> Formulas:
    """Item 1, repaired: both of these bounds, and so γ, are log β/β + C/β − (1 + o(1))·log β/β²."""
    order, loss = log2(beta) / beta**2, symbolic.Symbol("loss", nonnegative=True)
    return Eq(Limit(exponents.remainder(envelope(C, loss), C) / order, beta, oo), coefficient)


@CLAIM.aside(Identity, control=Control("D ~ log(s/ε)/η", stretch=1 / eta))
def first_summand(*, stretch: Expr = 1 + 1 / eta) -> Formulas:
    """As s grows, D/log(s/ε) tends to 1 + 1/η and (⌊log s⌋+1)/D to 1/((1 + 1/η)(β+1)). With these, the exponent of
    s·(s/ε)^log(1/p)·2^(DH) is the expression that γ minimises, as in (7).
    """
    projections = (log_s + LOG_RATIO * log2(1 / PROJECTION_DENSITY)) / LOG_RATIO
    return [
        Eq(Limit(DEGREE / LOG_RATIO, log_s, oo), stretch),
        *(Eq(Limit(zeros / DEGREE, log_s, oo), SHARE) for zeros in (log_s, log_s + 1)),
        Eq(projections + stretch * entropy(SHARE), TRADE_OFF),
    ]


@CLAIM.aside(Identity, control=Control("the printed 1/β", coefficient=1 / beta))
def rate_(*, coefficient: Expr = 1 / (1 + eta)) -> Formulas:
    """log s/D falls short of its limit by a factor 1 − (1 + o(1))·log log s/((1+η) log s), whatever β is."""
    shortfall = 1 - log_s / DEGREE / SHARE
    return Eq(Limit(shortfall * log_s / log2(log_s), log_s, oo), coefficient)


@CLAIM.aside(Identity, control=Control("log n = s in place of log m", hashed=False))
def hidden_factors(*, hashed: bool = True) -> Formulas:
    """For fixed β, each factor that Õ hides in Q₁, Q₂ and Q₃ is (s/ε)^o(1): D, the logarithm in Lemma 11, the
    ln(16s) in w, and Lemma 9's log(16w) repeats.
    """
    degree = 30 * beta * log_s
    log_m = log(HASH_RANGE.subs({d: degree, s: 2**log_s})) if hashed else 2**log_s
    log_16s = log(16) + log(2) * log_s
    log_16w = log(16) + eta * log(2) * log_s + log(log_16s)
    factors = (degree, log_m + log(2) + log_16s, log_16s, log_16w)
    return [Eq(Limit(log(factor) / LOG_RATIO, log_s, oo), 0) for factor in factors]


# What the learner's helpers guarantee, for its proof. The search is Theorem 4's change to Lemma 9.


@contract(theorem_4_learn_by_reductions.learn_by_reductions_once)
def one_run(f: Polynomial, n: int, sparsity: int, epsilon: float, result: Polynomial, *, most: int) -> Guarantee:
    """Only the searches cost log n, and all of a run's projections share them."""
    p, small = bounds.zero_projection_density(sparsity, epsilon), bounds.small_degree(sparsity, epsilon)
    projections, degree = bounds.projection_count(sparsity, epsilon, p), bounds.projection_degree(sparsity, epsilon, p)
    hashes, relevant = bounds.majority_runs(bounds.projection_delta(projections)), min(n, degree * sparsity)
    asked = (min(n, bounds.hash_range(degree, sparsity)), degree, sparsity, bounds.INNER_DELTA)
    learning = projections * (hashes * (most + relevant * budget.recall_queries(relevant)))
    return Guarantee(
        given=n >= 1 and sparsity >= 1 and 0 < epsilon < 1 and most >= 0,
        calls={"inner": partial(exact_learner, asked=asked, most=most)},
        always=within(result, small, sparsity),
        queries=learning + relevant * budget.search_queries(n),
        requires=f.sparsity <= sparsity,
        likely=result == up_to(f, small),
        except_with=bounds.REDUCTION_FAILURE,
    )


def _remembers(self: KnownVariables, n: int, *, whole: Polynomial, limit: int) -> Remembered:
    """There is room for each variable of `whole`, and a search is paid for in advance for each free place."""
    known, variables = support(self.known), indicator(whole.variables, n)
    return Remembered(
        always=self.limit == limit and len(known) <= limit,
        intact=support(self.known & variables) == known and len(whole.variables) <= limit,
        credit=(limit - len(known)) * search_queries(max(n, 1)),
    )


@contract(KnownVariables.locate, memory=_remembers)
def recalls(f: Polynomial, n: int, a: Bits, members: Bits, result: int, *, whole: Polynomial, limit: int) -> Guarantee:
    """It is a way to locate for Lemma 9. Beyond its credit, its cost does not grow with n."""
    return locator(f, n, a, members, result, whole=whole, most=recall_queries(max(limit, 0)))


def _finds_a_variable(f: Polynomial, a: Bits, at_a: int, members: Bits, result: int, most: int) -> Guarantee:
    return Guarantee(
        given=at_a == f(a) and at_a != f(a | members),
        always=result in support(members) and result in f.variables,
        queries=most,
    )


@contract(known_variables.search)
def confirms(f: Polynomial, n: int, a: Bits, at_a: int, members: Bits, result: int) -> Guarantee:
    return _finds_a_variable(f, a, at_a, members, result, search_queries(max(n, 1)))


@contract(searches.bisect)
def bisects(f: Polynomial, a: Bits, at_a: int, members: Bits, result: int) -> Guarantee:
    return _finds_a_variable(f, a, at_a, members, result, max(len(support(members)) - 1, 0).bit_length())
