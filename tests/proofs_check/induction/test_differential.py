"""The reader against Python itself: on random programs, and on the real procedures through every outcome."""

import random
from fractions import Fraction
from functools import cache
from itertools import product

import pytest

from learner import Polynomial, paper
from proofs_check.gate.catalogue import built_in_claims
from proofs_check.induction.evaluation import compiled
from proofs_check.induction.notation import flat, fork, real, when
from proofs_check.induction.programs import PROOFS, Loop, proves_program
from specs.guarantees import CONTRACTS, observe
from specs.kernel.programs.expressions import read_count
from specs.kernel.programs.source import Refused
from specs.kernel.rules import Rejected
from specs.recording import every_outcome


def expression(dice, depth):
    if not depth:
        return dice.choice(
            ["i", "j", "x", "Fraction(x)", "Fraction(i)", "0", "1", "2", "-3", "Fraction(2, 3)", "1 / 2"]
        )
    forms = [
        *(f"({{}} {operator} {{}})" for operator in ["+", "-", "*", "/", "//", "%"]),
        *["min({}, {})", "max({}, {})", "math.ceil({})", "math.floor({})", "Fraction({})", "(-{})", "Fraction({}, j)"],
        *["(Fraction({}) ** j)", "(i << j)", "j.bit_length()", "math.comb(i, j)", "(j ** 2)", "({} if i else {})"],
        *[
            "({} if {} < {} <= {} else {})",
            "({} if {} == {} or not {} >= 1 else 0)",
            "(1 if ({} < 1) == (({}, i) == (j, {})) else (0, j)[1])",
            "(1 if j != 0 and i // j > 0 else {})",
        ],
    ]
    form = dice.choice(forms)
    return form.format(*(expression(dice, dice.randrange(depth)) for _ in range(form.count("{}"))))


def test_a_random_count_has_just_the_value_that_python_gives(module_of):
    dice, compared, undefined = random.Random(0), 0, 0
    bodies = [[expression(dice, depth) for depth in (2, 1, 3, 2)] for _ in range(400)]
    template = (
        "def count_{}(i: int, j: int, x: float) -> float:\n"
        "    y, j = {}, j + 1\n    if {} > 0:\n        i -= 1\n        return {}\n    return max(y, {})\n"
    )
    module = module_of("".join(template.format(number, *body) for number, body in enumerate(bodies)))
    for function in (getattr(module, f"count_{number}") for number in range(len(bodies))):
        try:
            read = read_count(function)
        except Refused:
            continue
        has_value, value = compiled(read.needs), compiled(read.result.term)
        for i, j, x in product((-2, 0, 3), (-2, -1, 0, 2), (0.1, -2.5)):
            values = dict(zip(read.letters, (i, j, Fraction(x)), strict=True))
            if has_value(values):
                assert value(values) == function(i, j, x), (function.__name__, i, j, x)
                compared += 1
            else:
                undefined += 1
    assert min(compared, undefined) > 300


STATES, ROUNDS = range(3), 3
WALK = """
def run(x: int, rounds: int, source: Source) -> int:
    for _ in range(rounds):
        a = source.bits(Fraction({p}), 1)
        k = len(support(a))
{body}
    return x
@contract(run)
def stated(x: int, rounds: int, result: int) -> Guarantee:
    return Guarantee(given=x == 0 and rounds == {rounds}, likely=result != 2, except_with=BOUND)
"""


def statements(dice, indent, depth=2):
    def number():
        return dice.choice(["x", "k", "(x + k)", "(x + 1)", "(2 * k + x)", "(x - k)", "2"])

    lines = []
    for _ in range(dice.randint(1, 2)):
        if depth and dice.random() < 0.6:
            lines += [f"{indent}if {number()} {dice.choice(['<', '==', '>=', '!='])} {number()}:"]
            lines += statements(dice, indent + "    ", depth - 1)
            lines += [f"{indent}else:", *statements(dice, indent + "    ", depth - 1)] * (dice.random() < 0.5)
        else:
            lines += [f"{indent}x = {number()} % 3"]
    ending = dice.choice(["break", "continue", f"return {number()} % 3", "pass", "pass"])
    return [*lines, indent + ending] if depth < 2 else [*lines, f"{indent}x = (x + k) % 3"]


def give_exact_hints(module, p, shift):
    """The potential is the true chance of failure less `shift`, found by running the code itself."""

    @cache
    def chance(x, left, first=None):
        def run(source):
            drawn, bits = [], source.bits
            source.bits = lambda *asked: drawn.append(bits(*asked)) or drawn[-1]
            return module.run(x, left, source) == 2, drawn

        outcomes = [(weight, drawn) for weight, (wrong, drawn) in every_outcome(run) if wrong]
        if first is None or not left:
            return sum(weight for weight, _ in outcomes) + Fraction()
        return sum(weight for weight, drawn in outcomes if drawn[0][0] == first) / (p if first else 1 - p)

    def table(at, first=None):
        term = real(0)
        for x, left in product(STATES, range(ROUNDS + 1)):
            term = when((at.carried[0] == x) & (at.left == left), chance(x, left, first) - shift, term)
        return term

    @proves_program(module.run)
    def _(proof):
        proof.at_loop(lambda at: Loop(invariant=(at.carried[0] >= 0) & (at.carried[0] <= 2), risk=table(at)))
        proof.at_draw(lambda at: [(real(1), fork(flat(table(at, 0)), flat(table(at, 1))))])
        module.unfolding(proof, 2)

    return chance(0, ROUNDS)


@pytest.mark.parametrize("seed", range(12))
def test_a_random_program_is_proved_at_its_true_chance_of_failure_and_at_no_less(seed, module_of):
    dice = random.Random(seed)
    p, tiny = Fraction(dice.randint(1, 6), 7), Fraction(1, 10**30)
    text = WALK.format(p=f"{p.numerator}, {p.denominator}", body="\n".join(statements(dice, " " * 8)), rounds=ROUNDS)
    module = module_of(text)
    module.BOUND = give_exact_hints(module, p, 0)
    PROOFS.of(CONTRACTS[module.run])
    for shift in (0, tiny):
        module = module_of(text)
        module.BOUND = give_exact_hints(module, p, shift) - tiny
        with pytest.raises(Rejected, match=r"chance|potential"):
            PROOFS.of(CONTRACTS[module.run])


@pytest.mark.parametrize(
    ("procedure", "f", "n", "delta"),
    [
        (paper.find_difference, "x0*x1", 2, 0.5),
        (paper.find_difference, "x0 + x1 + 1", 2, 0.3),
        (paper.find_monomial, "1", 1, 0.55),
        (paper.learn_exactly, "1", 1, 0.99),
    ],
)
def test_through_every_outcome_a_procedure_keeps_what_is_proved(procedure, f, n, delta):
    built_in_claims()
    case = {"f": Polynomial.parse(f), "n": n, "delta": delta}
    outcomes = list(every_outcome(lambda source: observe(CONTRACTS[procedure], case, source)))
    assert all(run.stated.always and run.queries <= run.stated.queries for _, run in outcomes)
    assert 0 < sum(weight for weight, run in outcomes if not run.stated.likely) <= outcomes[0][1].stated.except_with
