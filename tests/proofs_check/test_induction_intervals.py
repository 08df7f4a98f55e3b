"""The kernel's rule of intervals, and what ties a theorem to its statement."""

import random
import subprocess
import sys
from fractions import Fraction

import pytest
from flint import arb, fmpq

from proofs_check.engines.symbolic.regions import bisect
from proofs_check.induction.definitions import choose, floor_log, power, shifted
from proofs_check.induction.evaluation import compiled
from proofs_check.induction.formulas.reals import prove
from proofs_check.induction.goals import ClaimProof, proves
from proofs_check.induction.notation import ONE, exp, floor, k, ln, real, s, when, y
from proofs_check.induction.script import algebra, concluded, symbol
from specs import symbolic, vocabulary
from specs.conjectures import conjecture
from specs.kernel import rules, terms
from specs.kernel.intervals import MAYBE, between, enclosure
from specs.kernel.rules import Rejected
from specs.kernel.statements.goals import confirm, goal
from specs.kernel.terms import Term, implies
from specs.symbolic import Given, Minimum, Rational, Symbol, log, rounds_to
from specs.verdicts import Undecided

K, Y = symbol(k), symbol(y)
x, b, j = Symbol("x", positive=True), Symbol("β", positive=True), Symbol("j", positive=True, integer=True)

# For each sort: the sorts of the operands of a way to make a term, and that way.
WAYS = {
    "Int": [
        ("", lambda: k),
        ("Int Int", lambda i, j: i * j - 2),
        ("Int Int", lambda i, j: shifted(i, j) % 2),
        ("", lambda: choose(k, 2) + choose(3, k)),
        ("Int", floor_log),
        ("Real", lambda z: floor(z + ONE / 1009)),  # off the whole numbers, where sixty digits could not tell
    ],
    "Real": [
        ("", lambda: y),
        ("Int", real),
        ("Real Real", lambda z, w: z / w + z),
        ("Real", lambda z: power(z, k)),
        ("Real", ln),
        ("", lambda: exp(y)),
        ("Bool Real Real", when),
    ],
    "Bool": [
        ("", lambda: k == 2),
        ("Int Int", lambda i, j: i <= j),
        ("Real", lambda z: z < ONE / 1009),
        ("Bool Bool", lambda p, q: implies(p, ~q)),
        ("Bool Bool Bool", lambda p, q, r: (p & q) == (q | r)),
        ("Bool Bool Bool", when),
    ],
}


def some_term(draws, sort, depth):
    operands, way = draws.choice([each for each in WAYS[sort] if depth or not each[0]])
    return way(*(some_term(draws, operand, depth - 1) for operand in operands.split()))


def as_fmpq(value):
    return fmpq(*value.as_integer_ratio())


@pytest.mark.parametrize("sort", WAYS)
def test_a_ball_holds_each_value_that_the_definitions_give(sort):
    draws, settled = random.Random(sort), 0
    for _ in range(600):
        term, at = some_term(draws, sort, 3), {K: draws.randint(-2, 5), Y: Fraction(draws.randint(-6, 12), 4)}
        widths = {K: draws.choice([0, 0, 1]), Y: draws.choice([0, Fraction(1, 64), 1])}
        found = enclosure({x: between(as_fmpq(at[x]), as_fmpq(at[x] + widths[x])) for x in at})(term)
        try:
            true = compiled(term)(at)
        except (ArithmeticError, TypeError, ValueError, RecursionError):  # it has no value
            continue
        if sort == "Bool":
            assert found in (MAYBE, true), (term, at)
        else:
            assert arb(found).overlaps(arb(as_fmpq(true), 1e-40)), (term, at)
        settled += found != MAYBE if sort == "Bool" else bool(arb(found).rad() < 1)
    assert settled > 200


@pytest.mark.parametrize("seed", range(20))
def test_no_choice_of_cuts_loses_a_value(seed):
    draws = random.Random(seed)
    planted, cuts = draws.randint(0, 6), iter([Fraction(draws.randint(-4, 16), 2) for _ in range(300)])
    with pytest.raises(StopIteration):
        rules.by_intervals(k != planted, {K: (Fraction(0), Fraction(6))}, lambda _: (K, next(cuts)))


def test_a_cut_cannot_narrow_the_part_that_it_is_shown():
    cuts = iter([Fraction(5), *[Fraction(1, 8)] * 20])

    def narrowing(part):
        part[Y] = Fraction(0), Fraction(1, 4)
        return Y, next(cuts)

    with pytest.raises(StopIteration):
        rules.by_intervals(y < 6, {Y: (Fraction(0), Fraction(10))}, narrowing)


def test_two_variables_of_one_name_do_not_pass_for_each_other():
    one, other = terms.Symbol("v", (), "Int")(), terms.Symbol("v", (), "Int")()
    theorem = rules.prove("same", k < s, k < s, [rules.Branch("", Term(True))], None)
    theorem = rules.instantiate(theorem, {K: one, s.head: other})
    with pytest.raises(Rejected, match="changed what is to be shown"):
        rules.showing(theorem, implies(one < other, other < one))


def test_a_theorem_by_intervals_speaks_only_of_its_region():
    theorem = rules.by_intervals(y < 2, {Y: (Fraction(0), Fraction(1))}, None)
    assert [compiled(theorem.statement)({Y: Fraction(value)}) for value in (1, 3)] == [True, True]
    with pytest.raises(Rejected, match="says sat"):
        concluded(implies(True, y < 2), theorem)


def test_a_defined_function_has_no_range():
    with pytest.raises(Rejected, match="only a variable"):
        rules.by_intervals(floor_log(s) == 0, {floor_log.function: (Fraction(0), Fraction(0))}, None)


@pytest.mark.parametrize(
    "given",
    [
        Given(x >= 1, x <= Rational(2) ** 10).then(log(x) < 7),
        Given(x <= 2).then((x - 1) ** 2 < 2),
        Given(x >= log(3, 2), x >= 1, x <= 2).then(x < 3),
        Given(j <= 12).then(vocabulary.binomial(j, 2) <= 66, vocabulary.floor_log(j) <= 3, ~vocabulary.bit(j, 4)),
        Given(b >= 1, b <= 2).then(Minimum(x + b / x, x, Rational(1, 2), 3) < 3),
        Given().then(*rounds_to(Minimum((x - 1) ** 2 + Minimum(b * b - b, b, Rational(1, 4), 1), x, 1, 2), "-0.250")),
    ],
)
def test_intervals_prove(given):
    assert confirm(given, [bisect(given, lambda *_: None)])


@pytest.mark.parametrize(
    "least",
    [
        Minimum(1 / (x - 2) ** 2, x, 1, 3),
        Minimum(1 / (j - 2) ** 2, j, 1, 3),
        Minimum(x, x, 2, 1),
        Minimum(j, j, Rational(4, 3), Rational(5, 3)),
        Minimum(x, x, -1, 1),
    ],
    ids=["a pole", "a pole at a whole number", "no range", "no whole number", "outside its sort"],
)
def test_nothing_is_shown_of_a_minimum_that_does_not_exist(least):
    trivial = (least < 0) | (least >= 0)
    with pytest.raises(Undecided):
        bisect(Given().then(trivial), lambda *_: None)
    with pytest.raises(Rejected):
        concluded(goal(trivial))


def test_a_statement_is_confirmed_only_by_its_own_theorems():
    stated = [Given(x < 1).then(x < 2), Given().then(x + 1 > x)]
    theorems = [prove(given) for given in stated]
    assert confirm(stated, theorems) == theorems
    with pytest.raises(Rejected, match="changed what is to be shown"):
        confirm(stated, theorems[::-1])
    with pytest.raises(ValueError, match="shorter"):
        confirm(stated, theorems[:1])
    with pytest.raises(Rejected, match="changed what is to be shown"):
        confirm(symbolic.Symbol("x") + 1 > 0, [prove(Given().then(x + 1 > 0))])


def test_a_script_cannot_skip_where_its_statement_has_no_value(monkeypatch):
    def statement(s: vocabulary.Sparsity):
        return 1 / (s - 9) == 1 / (s - 9)

    monkeypatch.setattr(ClaimProof, "has_value", lambda *_: algebra(show=Term(True)))
    proof = proves(conjecture("no value")(statement), "statement", s)(lambda proof: None)
    with pytest.raises(Rejected, match="says sat"):
        proof.prove(proof.statement)


def test_stating_a_claim_loads_no_solver():
    modules = "specs.conjectures, specs.guarantees, specs.symbolic, specs.vocabulary"
    subprocess.run([sys.executable, "-c", f"import sys, {modules}; assert 'z3' not in sys.modules"], check=True)
