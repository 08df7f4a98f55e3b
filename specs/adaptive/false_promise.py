"""The proofs by which the default learner rejects a promise."""

from collections.abc import Iterator

from hypothesis import strategies as st

import learner
from learner import Oracle, Polynomial, PromiseError
from learner.adaptive import promises, subcubes
from learner.adaptive.memory import Memory
from learner.adaptive.residual import Residual
from learner.points import cube, support
from specs.checks import ByProfile, Control, Exhaustive, Procedure, Sampled
from specs.claim import Claim, Part
from specs.stand_ins import altered
from specs.strategies import every_target, polynomials, seeds
from specs.verdicts import Case, require
from specs.vocabulary import Poly, Truth, Variable, both_readings, point


def fixing_never_adds(f: Poly, j: Variable, *, lost: int = 0) -> Truth:
    at_zero = f.restricted(point(lambda i: i != j))
    at_one = at_zero + f.cofactor(j)
    return at_zero.within(f.degree, f.sparsity - lost) & at_one.within(f.degree, f.sparsity)


def require_evidence(f: Polynomial, error: PromiseError, sparsity: int | None, degree: int | None) -> None:
    require(all(f.at(point) == answer for point, answer in error.evidence), "the evidence misquotes the box")
    if isinstance(error, promises.Disproof):
        _require_subcube(f, error, sparsity, degree)
    if isinstance(error, promises.RankDisproof):
        _require_rank(f, error, sparsity)


def _require_rank(f: Polynomial, error: promises.RankDisproof, sparsity: int | None) -> None:
    points = [sum(1 << variable for variable in ones) for ones in error.supports]
    basis: list[int] = []
    for a in points:
        row = sum(f.at(a & b) << column for column, b in enumerate(points))
        for vector in basis:
            row = min(row, row ^ vector)
        require(row, "the matrix does not have full rank")
        basis.append(row)
    require(sparsity is not None and sparsity < len(basis), f"rank {len(basis)} breaks no promise")
    require(len(basis) <= f.sparsity, f"{f} has a matrix of rank {len(basis)}")


def _require_subcube(f: Polynomial, error: promises.Disproof, sparsity: int | None, degree: int | None) -> None:
    shown, ones = set(error.monomials), set(error.ones)
    require(not ones & set().union(*shown), "a variable of the evidence is both fixed and free")
    fixed = Polynomial(set(monomial) - ones for monomial in f.monomials)
    require(shown <= fixed.monomials, f"with {error.ones} at 1 the box is {fixed}, which lacks some of {shown}")
    too_many = sparsity is not None and len(shown) > sparsity
    too_large = degree is not None and max(map(len, shown)) > degree
    require(too_many or too_large, f"{Polynomial(shown)} breaks no promise")


def degree_step(
    f: Polynomial, n: int, degree: int, sparsity: int, *, step: Procedure = promises.lower_or_disprove_degree
) -> None:
    g = Residual(Memory(Oracle.of(f, n)), set())
    for hit in filter(f, cube(n)):
        for promised in range(len(support(hit))):
            try:
                lower = step(g, hit, promised)
                require(f(lower) and set(support(lower)) < set(support(hit)), f"{lower} is no hit below {hit}")
            except promises.Disproof as error:
                require_evidence(f, error, None, promised)


def sparsity_step(f: Polynomial, h: Polynomial, n: int, *, step: Procedure = promises.disprove_sparsity) -> None:
    for promised in range(h.sparsity):
        g = _residual(f, h, n)
        try:
            step(g, promised)
            hit = g.samples.lightest_hit()
            require(hit is not None and f(hit) != h(hit), f"against s = {promised}, neither proof nor difference")
        except (promises.Disproof, promises.RankDisproof) as error:
            require_evidence(f, error, promised, None)


def degree_guess(f: Polynomial, h: Polynomial, n: int, *, step: Procedure = promises.disprove_degree) -> None:
    g = _residual(f, h, n)
    for promised in range(n + 1):
        try:
            step(g, promised)
            whole = promised == n - 1 and f.degree == len(h.variables) == n
            require(not whole, "the monomial of all the variables was missed")
        except promises.Disproof as error:
            require_evidence(f, error, None, promised)


def _residual(f: Polynomial, h: Polynomial, n: int) -> Residual:
    g = Residual(Memory(Oracle.of(f, n)), set())
    for monomial in sorted(h.monomials):
        g.toggle(monomial)
    return g


def rank_step(f: Polynomial, h: Polynomial, n: int, *, step: Procedure = promises.disprove_by_rank) -> None:
    sparsity_step(f, h, n, step=step)


def pairs(size: int) -> Iterator[Case]:
    """Each f against itself and its neighbours in the enumeration, at distances 1 and 7."""
    cases = [case for case in every_target(size) if case["n"] == size]
    for index, case in enumerate(cases):
        for distance in (0, 1, 7):
            yield {"f": case["f"], "h": cases[index - distance]["f"], "n": size}


def rejects_only_false_promises(
    f: Polynomial, sparsity: int | None, degree: int | None, seed: int, *, learn: Procedure = learner.learn
) -> None:
    false = (sparsity is not None and f.sparsity > sparsity) or (degree is not None and f.degree > degree)
    try:
        h = learn(f, 6, sparsity=sparsity, degree=degree, seed=seed).polynomial
    except PromiseError as error:
        require(false, f"a true promise was rejected: {error}")
        require_evidence(f, error, sparsity, degree)
    else:
        require(sparsity is None or h.sparsity <= sparsity, f"{h} has more monomials than promised")
        require(degree is None or h.degree <= degree, f"{h} has a higher degree than promised")


CLAIM = Claim(
    id="false-promise",
    title="The default learner rejects a promise only with a proof",
    place="",
    says="Fixing variables never adds monomials or raises the degree. So a monomial of d+1 variables on a subcube "
    "refutes a promised degree d, and s+1 monomials on a subcube refute a promised sparsity s. So does a matrix "
    "f(a∗a′) of rank s+1.",
    latex=[r"f \in P_{n,d,s} \ \Rightarrow \ f|_{x_j = b} \in P_{n,d,s}"],
    uses=["certified-step"],
    covers=[promises, subcubes],
    argued_only=["That for every n each monomial adds at most 1 to the rank of the matrix f(a∗a′)."],
    parts=[
        Part(
            "fixing",
            "Fixing a variable to 0 or to 1 raises neither the degree nor the number of monomials.",
            both_readings(
                fixing_never_adds, control=Control("fixing always loses a monomial", lost=1), up_to=(3, 4, 4)
            ),
        ),
        Part(
            "degree",
            "At a hit with more than d ones, the code finds a lower hit or a true monomial of d+1 variables on a "
            "subcube.",
            [
                Exhaustive(
                    degree_step,
                    cases=lambda n: every_target(n, max_sparsity=3),
                    size=ByProfile(3, 4, 4),
                    scope="every f with n ≤ {size} and s ≤ 3, h = 0, every hit and every d",
                    control=Control(
                        "a subcube of d variables",
                        step=lambda g, hit, degree: promises.lower_or_disprove_degree(g, hit, max(degree - 1, 0)),
                    ),
                    reference_only=True,
                )
            ],
        ),
        Part(
            "dense",
            "Among the variables of h, the code reports only a true monomial of d+1 variables.",
            [
                Exhaustive(
                    degree_guess,
                    cases=pairs,
                    size=ByProfile(2, 3, 3),
                    scope="every f with n = {size}, three h for each, and every d",
                    control=Control(
                        "a subcube of d variables", step=lambda g, d: promises.disprove_degree(g, max(d - 1, 0))
                    ),
                    reference_only=True,
                )
            ],
        ),
        Part(
            "sparsity",
            "Given h with more than s monomials, the code finds s+1 true monomials on a subcube, or a hit.",
            [
                Exhaustive(
                    sparsity_step,
                    cases=pairs,
                    size=ByProfile(2, 3, 3),
                    scope="every f with n = {size}, three h for each, and every s",
                    control=Control(
                        "s monomials taken as proof", step=lambda g, s: promises.disprove_sparsity(g, max(s - 1, 0))
                    ),
                    reference_only=True,
                )
            ],
        ),
        Part(
            "rank",
            "Given h with more than s monomials, the code finds a matrix f(a∗a′) of rank s+1, or a hit. The rank is "
            "at most the number of monomials of f.",
            [
                Exhaustive(
                    rank_step,
                    cases=pairs,
                    size=ByProfile(2, 3, 3),
                    scope="every f with n = {size}, three h for each, and every s",
                    control=Control(
                        "rank s taken as proof", step=lambda g, s: promises.disprove_by_rank(g, max(s - 1, 0))
                    ),
                    reference_only=True,
                )
            ],
        ),
        Part(
            "run",
            "Whatever is promised, `learn` returns a polynomial that keeps the promise, or the promise is false.",
            [
                Sampled(
                    rejects_only_false_promises,
                    given={
                        "f": polynomials(6),
                        "sparsity": st.none() | st.integers(1, 8),
                        "degree": st.none() | st.integers(0, 6),
                        "seed": seeds,
                    },
                    scope="n = 6, s ≤ 8, true and false promises",
                    control=Control(
                        "a learner that expects a constant", learn=altered(learner.learn, degree=lambda _: 0)
                    ),
                )
            ],
        ),
    ],
)
