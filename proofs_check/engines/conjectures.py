"""A conjecture is tried for all sizes before it is tried on small ones."""

import random
from collections.abc import Iterator
from contextlib import suppress
from fractions import Fraction
from typing import Any

from learner import Polynomial
from proofs_check.engines import smt, symbolic  # noqa: F401 (it registers Z3 on the small sizes)
from proofs_check.engines.base import EngineSettings, Evidence, Statement, run
from proofs_check.engines.symbolic.points import USUAL, beside_constants, try_point
from proofs_check.engines.symbolic.regions import bisect
from proofs_check.induction.formulas.reals import NoValue
from proofs_check.induction.script import concluded
from specs.conjectures import AllSizes, is_about_numbers
from specs.kernel.rules import Rejected, Theorem
from specs.kernel.statements.goals import confirm, goal, truth_of
from specs.kernel.statements.phrases import Phrase
from specs.kernel.terms import Symbol
from specs.strategies import subcube
from specs.symbolic import Given
from specs.verdicts import Case, Refuted, Undecided
from specs.vocabulary import Hash, N, Point, Poly, Truth, Variable
from specs.vocabulary.arithmetic import Unsettled
from specs.vocabulary.concrete import TIES
from specs.vocabulary.domains import admits
from specs.vocabulary.statements import BoundedFormula, Formula, formula

LARGE_CASES = 150
LARGE_N = (3, 8, 9, 12, 33, 65, 130)
# The most steps that the quantifiers of one case may take.
MOST_STEPS = 1100


@run.register
def _(check: AllSizes, statement: Statement, settings: EngineSettings) -> Evidence:
    stated = formula(statement)
    if is_about_numbers(stated):
        try:
            return _for_all_numbers(statement, settings)
        except Undecided as undecided:
            if not stated.is_rational or isinstance(undecided.__cause__, NoValue):
                raise
    is_proved = stated.is_rational and _follows_without_hints(check, statement)
    small = run.dispatch(BoundedFormula)(check, statement, settings) if stated.is_rational else None
    if is_proved:
        return Evidence("proved", f"for all {', '.join(['n', *stated.variables])}, by Z3 from the definitions")
    sizes = [case["n"] for case in _large_cases(stated) if _concludes(check, statement, case)]
    large = f"{len(sizes)} chosen cases with n up to {max(sizes, default=0)}"
    if small:
        return Evidence("bounded", "; ".join(["not proved for all sizes", small.scope, *[large] * bool(sizes)]))
    if not sizes:
        raise Undecided("the premise is never met in the cases that were tried")
    return Evidence("sampled", f"not proved for all sizes; {large}; {TIES}")


def _for_all_numbers(statement: Statement, settings: EngineSettings) -> Evidence:
    def confirmed(theorem: Theorem) -> list[Theorem]:
        """The search is given the premises one by one, and the statement joins them."""
        return confirm(said, [concluded(goal(said), theorem)])

    said, stated = truth_of(statement), formula(statement)
    if_unused = {"n": 1} | {name: int(sort is not Variable) for name, sort in stated.variables.items()}
    indices = [Variable("variable", name) < N for name in said.free if stated.variables.get(name) is Variable]
    given = Given(*indices, *_conjuncts(stated.premise)).then(stated.conclusion)
    try:
        symbolic.require_a_point(given)
        try:
            theorem = symbolic.decide(given)
        except Undecided:
            with suppress(Undecided):
                return symbolic.proved_by_intervals([given], confirmed(bisect(given, try_point)), settings)
            raise
    except Refuted as refuted:
        smallest = _shrunk(given, refuted)
        raise Refuted(str(smallest), if_unused | dict(smallest.case or {})) from None
    return symbolic.proved([given], confirmed(theorem), settings)


def _conjuncts(premise: Truth) -> list[Truth]:
    return [each for part in premise.args for each in _conjuncts(part)] if premise.op == "and" else [premise]


def _shrunk(given: Given, refuted: Refuted) -> Refuted:
    """Give each variable in turn the least whole value that still refutes, if there is a small one."""
    for name in refuted.case or ():
        case = refuted.case or {}
        try:
            for smaller in range(min(int(abs(case[name])), 300)):
                try_point(given, {**case, name: Fraction(smaller)})
        except Refuted as better:
            refuted = better
    return refuted


def _follows_without_hints(check: AllSizes, statement: Statement) -> bool:
    # The proofs import the engines, for their counterexamples.
    from proofs_check.induction.goals import Induction

    sorts = [kind.sort for kind in formula(statement).variables.values()]
    letters = [Symbol(f"argument_{index}", (), sort)() for index, sort in enumerate(sorts)]
    proof = Induction(statement, control=check.control, bounded=check, part="", letters=letters, script=lambda _: None)
    try:
        proof.prove(statement)
    except (Rejected, Undecided):
        return False
    return True


def _concludes(check: AllSizes, statement: Statement, case: Case) -> bool:
    """A case whose numbers are too large to work out, or to tell apart, shows nothing."""
    try:
        return check.concludes(statement, case)
    except Undecided as undecided:
        if not isinstance(undecided.__cause__, Unsettled):
            raise
    except Refuted as refuted:
        if TIES not in str(refuted):
            raise
    return False


def _large_cases(stated: Formula) -> Iterator[Case]:
    """Extreme polynomials, at sizes on both sides of each number that the statement names. Smaller n first."""
    named = beside_constants(Given(stated.premise).then(stated.conclusion))
    numbers = [int(x) if x.denominator == 1 else x for x in (*USUAL, *named) if x.denominator < 2**20]
    sizes = sorted({*LARGE_N, *(x for x in numbers if isinstance(x, int) and 7 < x <= MOST_STEPS)})
    sizes = [n for n in sizes if _steps(stated.premise & stated.conclusion, n) <= MOST_STEPS] or [2]
    draws, zeros = random.Random(0), 6 if any(term.op in ("multiply", "probability") for term in stated.terms) else 11
    for n in sizes:
        polynomials = [
            Polynomial([range(n)]),
            Polynomial([j] for j in range(n)),
            subcube(tuple(range(zeros, n)), tuple(range(min(n, zeros)))),
            Polynomial([[n - 1]]),
            Polynomial(draws.sample(range(n), draws.randint(0, n)) for _ in range(8)),
            Polynomial(),
        ]
        for index in range(max(LARGE_CASES // len(sizes), len(polynomials))):
            f = polynomials[index % len(polynomials)]
            choices: dict[type[Phrase], list[Any]] = {
                Poly: [draws.choice(polynomials)],
                Point: ["1" * n, "0" * n, "".join(draws.choices("01", k=n))],
                Hash: [tuple(range(n)), tuple(draws.choices(range(n), k=n))],
            }
            near = [*numbers, *[f.degree, f.sparsity, n - 1] * 4]
            case = {
                name: draws.choice([x for x in choices.get(sort, near) if admits(sort, x, n)])
                for name, sort in stated.variables.items()
            }
            first = [name for name, sort in stated.variables.items() if sort is Poly][:1]
            yield {"n": n, **case, **dict.fromkeys(first, f)}


def _steps(term: Phrase, n: int) -> int:
    inner = max((_steps(each, n) for each in term.args if isinstance(each, Phrase)), default=1)
    cube = 1 << n
    if term.op in ("probability", "restricted"):
        return max(inner, cube if term.op == "restricted" else 16 * n)
    repeats: dict[str, int] = {"some_point": cube, "some_variable": n, "point": n}
    return inner * repeats.get(term.op, 1)
