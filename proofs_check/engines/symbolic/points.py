"""Single points, judged by interval arithmetic. They alone show that premises can be met, or refute."""

import math
import random
from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction
from itertools import islice, product

from specs.kernel.statements.phrases import Number, Truth
from specs.symbolic import Given
from specs.verdicts import Refuted
from specs.vocabulary.arithmetic import ExactOrBall, ball
from specs.vocabulary.enclosure import Enclosure
from specs.vocabulary.structure import constants, in_range, is_whole, variables_of
from specs.vocabulary.text import comparison, text

Assignment = Mapping[str, Fraction]

LONGEST_SHOWN = 120
USUAL = [
    *map(Fraction, [1, 2, 3, 4, 0, 7, 16, 100, 2**20, -1]),
    *map(Fraction, ["1/2", "1/4", "3/4", "1/16", "15/16", "1/1024", "1023/1024", "3/2", "-1/2"]),
]


def trial_points(given: Given, count: int, special: Sequence[Fraction] = ()) -> Iterator[Assignment]:
    """The same spread of points on every run. Each value of each variable comes first, and random mixtures after."""
    pools = {variable.args[0]: _pool(variable, given, special) for variable in variables_of(given)}
    if not all(pools.values()):
        return
    if math.prod(map(len, pools.values())) <= count:
        yield from (dict(zip(pools, values, strict=True)) for values in product(*pools.values()))
        return
    draws = random.Random(0)
    for index in range(max(map(len, pools.values()))):
        yield {name: pool[index % len(pool)] for name, pool in pools.items()}
    for _ in range(count):
        yield {name: draws.choice(pool) for name, pool in pools.items()}


def beside_constants(given: Given) -> list[Fraction]:
    """A statement tends to fail just beyond a number that it names, or beyond 2 to that number."""
    named = sorted({abs(Fraction(c)) for each in (*given.premises, *given.conclusions) for c in constants(each)})
    powers = [Fraction(2) ** (sign * (int(c) + k)) for c in named if c <= 4096 for k in (0, 1) for sign in (1, -1)]
    return [*(c + step for c in named for step in (0, 1, -1)), *powers]


def _pool(variable: Number, given: Given, special: Sequence[Fraction]) -> list[Fraction]:
    """Values within the premises that speak of this variable alone, those at and near their ends first."""
    own = [premise for premise in given.premises if premise.free == variable.free]
    ends = [Fraction(end) for premise in own for end in constants(premise)]
    near = [*ends, *(x for end in ends for x in (end + 1, 2 * end, end / 2, end * 1023 / 1024, end * 1025 / 1024))]
    values = dict.fromkeys([*near, *USUAL, *special])
    return [x for x in values if in_range(type(variable), x) and holds(own, Enclosure({variable.args[0]: x}))]


def holds(premises: Sequence[Truth], enclosure: Enclosure) -> bool:
    return all(enclosure.truth(premise) for premise in premises)


def meets(given: Given, point: Assignment) -> bool:
    return all(in_range(type(x), point[x.args[0]]) for x in variables_of(given)) and holds(
        given.premises, Enclosure(point)
    )


def points_near(given: Given, model: Mapping[str, Fraction]) -> Iterator[Assignment]:
    """A model of Z3, which may give a whole variable a value that is not whole."""
    choices = {}
    for variable in variables_of(given):
        value = model.get(variable.args[0], Fraction(1))
        near = {Fraction(math.floor(value)), Fraction(math.ceil(value))} if is_whole(variable) else {value}
        choices[variable.args[0]] = sorted(x for x in near if in_range(type(variable), x))
    return (dict(zip(choices, values, strict=True)) for values in islice(product(*choices.values()), 64))


def try_point(given: Given, point: Assignment) -> bool:
    """Whether the point surely meets the premises. Raises Refuted if a conclusion surely fails there."""
    if not meets(given, point):
        return False
    enclosure = Enclosure(point)
    for conclusion in given.conclusions:
        if enclosure.truth(conclusion) is False:
            raise Refuted(_failure(conclusion, enclosure), as_case(point))
    return True


def as_case(point: Assignment) -> dict[str, Fraction | int]:
    return {name: value.numerator if value.denominator == 1 else value for name, value in point.items()}


def _failure(conclusion: Truth, enclosure: Enclosure) -> str:
    is_worth_showing = conclusion.free and len(text(conclusion)) <= LONGEST_SHOWN
    subject = text(conclusion) if is_worth_showing else "it"
    if not (compared := comparison(conclusion)):
        return f"{subject} fails"
    left, sign, right = compared
    first, second, gap = (shown(enclosure.of(side)) for side in (left, right, abs(left - right)))
    unseen = f", and they differ by {gap}" if first == second and gap != "0" else ""
    return f"{subject} would need {first} {sign} {second}{unseen}"


def shown(value: ExactOrBall) -> str:
    middle = float(ball(value).mid())
    is_in_range = ball(value).contains(0) or 1e-300 < abs(middle) < 1e300
    return f"{0 if ball(value).contains(0) else middle:.10g}" if is_in_range else ball(value).str(10, radius=False)
