"""The proofs by which the default learner rejects a promise."""

from itertools import product

import learner
from learner import Polynomial, PromiseError
from learner.adaptive import promises, subcubes
from learner.points import cube, support, to_row
from learner.task import Task
from specs.adaptive.boxes import keeps, residual
from specs.adaptive.evidence import require_evidence
from specs.adaptive.large_proofs import LARGE_PROOFS
from specs.checks import Control, Procedure
from specs.claim import Claim
from specs.stating.scopes import SIZE, Axis, From, among, between, either, grid
from specs.stating.ways import exhaustive, readings, sampled
from specs.strategies import EVERY_FUNCTION, each_polynomial, every_polynomial, polynomials, seeds
from specs.support.stand_ins import broken
from specs.verdicts import Case, require
from specs.vocabulary import Poly, Truth, Variable, point

CLAIM = Claim(
    id="false-promise",
    title="The default learner rejects a promise only with a proof",
    says="Fixing variables never adds monomials or raises the degree. So a monomial of d+1 variables on a subcube "
    "refutes a promised degree d, and s+1 monomials on a subcube refute a promised sparsity s. So does a matrix "
    "f(a∗a′) of rank s+1.",
    latex=[r"f \in P_{n,d,s} \ \Rightarrow \ f|_{x_j = b} \in P_{n,d,s}"],
    uses=["certified-step"],
    covers=[promises, subcubes],
    parts=[*LARGE_PROOFS],
    argued_only=["That for every n each monomial adds at most 1 to the rank of the matrix f(a∗a′)."],
)


@CLAIM.statement(
    sampled(
        f=polynomials(6),
        n=among(6, 40),
        sparsity=either(among(None), between(1, 8)),
        degree=either(among(None), between(0, 6)),
        seed=seeds,
    ),
    control=broken("a learner that expects a constant", learner.learn, degree=lambda _: 0),
)
def run(
    f: Polynomial, n: int, sparsity: int | None, degree: int | None, seed: int, *, learn: Procedure = learner.learn
) -> None:
    """Whatever is promised, `learn` returns a polynomial that keeps the promise, or the promise is false."""
    try:
        h = learn(f, n, sparsity=sparsity, degree=degree, seed=seed).polynomial
    except PromiseError as error:
        require(not keeps(f, sparsity, degree), f"a true promise was rejected: {error}")
        require_evidence(f, error, sparsity, degree)
    else:
        require(keeps(h, sparsity, degree), f"{h} breaks a promise")


@CLAIM.statement(readings(up_to=(3, 4, 4)), control=Control("fixing always loses a monomial", lost=1))
def fixing(f: Poly, j: Variable, *, lost: int = 0) -> Truth:
    """Fixing a variable to 0 or to 1 raises neither the degree nor the number of monomials."""
    at_zero = f.restricted(point(lambda i: i != j))
    at_one = at_zero + f.cofactor(j)
    return at_zero.within(f.degree, f.sparsity - lost) & at_one.within(f.degree, f.sparsity)


def _one_short(says: str, step: Procedure) -> Control:
    return Control(says, step=lambda *arguments: step(*arguments[:-1], max(arguments[-1] - 1, 0)))


def _before(*apart: int) -> Axis:
    def values(_: int, case: Case) -> list[Polynomial]:
        every = list(every_polynomial(case["n"]))
        return [every[every.index(case["f"]) - each] for each in apart]

    return Axis(f"{' or '.join(map(str, apart))} places before f in their order", values)


PAIRS = exhaustive(grid(n=SIZE, f=each_polynomial(), h=_before(0, 1, 7)), (2, 3, 3))


@CLAIM.step(
    exhaustive(grid(n=From(1), f=each_polynomial(3)), (3, 4, 4)),
    control=_one_short("a subcube of d variables", promises.lower_or_disprove_degree),
    reference_only=True,
)
def degree(f: Polynomial, n: int, *, step: Procedure = promises.lower_or_disprove_degree) -> None:
    """At a hit with more than d ones, the code finds a lower hit or a true monomial of d+1 variables on a subcube."""
    g = residual(f, n)
    for hit in filter(f, cube(n)):
        for promised in range(len(support(hit))):
            try:
                lower = step(g, hit, promised)
                require(f(lower) == 1 and set(support(lower)) < set(support(hit)), f"{lower} is no hit below {hit}")
            except promises.Disproof as error:
                require_evidence(f, error, None, promised)


@CLAIM.step(PAIRS, control=_one_short("a subcube of d variables", promises.disprove_degree), reference_only=True)
def dense(f: Polynomial, h: Polynomial, n: int, *, step: Procedure = promises.disprove_degree) -> None:
    """Among the variables of h, the code reports only a true monomial of d+1 variables."""
    g = residual(f, n, h)
    for promised in range(n + 1):
        try:
            step(g, promised)
            whole = promised == n - 1 and f.degree == len(h.variables) == n
            require(not whole, "the monomial of all the variables was missed")
        except promises.Disproof as error:
            require_evidence(f, error, None, promised)


@CLAIM.step(PAIRS, control=_one_short("s monomials taken as proof", promises.disprove_sparsity), reference_only=True)
def sparsity(f: Polynomial, h: Polynomial, n: int, *, step: Procedure = promises.disprove_sparsity) -> None:
    """Given h with more than s monomials, the code finds s+1 true monomials on a subcube, or a hit."""
    for promised in range(h.sparsity):
        g = residual(f, n, h)
        try:
            step(g, promised)
            hit = g.samples.lightest_hit()
            require(hit is not None and f.at(hit) != h.at(hit), f"against s = {promised}, neither proof nor difference")
        except (promises.Disproof, promises.RankDisproof) as error:
            require_evidence(f, error, promised, None)


@CLAIM.step(PAIRS, control=_one_short("rank s taken as proof", promises.disprove_by_rank), reference_only=True)
def rank(f: Polynomial, h: Polynomial, n: int, *, step: Procedure = promises.disprove_by_rank) -> None:
    """Given h with more than s monomials, the code finds a hit, or a matrix f(a∗a′) of rank s+1, which is at most
    the number of monomials of f.
    """
    sparsity(f, h, n, step=step)


@CLAIM.step(
    exhaustive(grid(n=From(1), f=each_polynomial()), (3, 3, 3)),
    control=Control("only the last point is quoted", quoted=slice(1)),
    reference_only=True,
)
def certified(f: Polynomial, n: int, *, quoted: slice = slice(None)) -> None:
    """If certified steps use up the promised s and leave a hit, no polynomial of s monomials fits their evidence."""
    for s in range(1, f.sparsity):
        g = residual(f, n)
        try:
            while True:
                hit = next(filter(g.ask, range(1 << n)))
                g.toggle(support(promises.certify(g, to_row(hit, n), s)))
        except PromiseError as error:
            require_evidence(f, error, s, None)
            for rival in filter(lambda rival: rival.sparsity <= s, every_polynomial(n)):
                require(any(rival.at(a) != value for a, value in error.evidence[quoted]), f"{rival} fits the evidence")


@CLAIM.step(
    exhaustive(EVERY_FUNCTION, (2, 3, 3)), control=Control("s monomials taken as proof", fewer=1), reference_only=True
)
def table(f: Polynomial, n: int, *, fewer: int = 0) -> None:
    """From the whole table, the code proves a promise false just if it is."""
    for s, d in product((None, *range(1, max(f.sparsity, 1) + 1)), (None, *range(max(f.degree, 0) + 1))):
        error = promises.disproof_by_table(f.truth_table(n), f, Task(n, s and s - fewer, d, 0, 0.1))
        require(bool(error) == (not keeps(f, s, d)), f"s = {s}, d = {d}: {error}")
        if error:
            require_evidence(f, error, s, d)
