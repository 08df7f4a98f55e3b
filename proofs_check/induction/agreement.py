"""Each word of the reader, run both ways: as the term that proofs speak of, and as the code that it stands for.

The cases come from the table of words itself, so a new word is compared without being listed here.
"""

import math
import random
import re
from collections.abc import Callable, Mapping, Sequence
from fractions import Fraction
from functools import cache, partial, reduce
from itertools import product
from typing import Any, cast

import numpy as np

from learner import Oracle, Polynomial
from learner.paper.monomials import smallest_with
from learner.points import Bits, cube, indicator, support
from learner.task import Task
from proofs_check.induction.evaluation import compiled, tree
from proofs_check.induction.notation import n as width
from proofs_check.induction.script import symbol
from specs.adaptive.boxes import Simulated
from specs.checks import Control
from specs.claim import Parts
from specs.guarantees.words import Strategy
from specs.kernel.programs.expressions import Interpreter
from specs.kernel.programs.values import KINDS, Read, Value, variables
from specs.kernel.programs.words import WORDS
from specs.kernel.terms import Choice, Term, all_of
from specs.stating.scopes import SIZE, Axis, grid
from specs.stating.ways import exhaustive
from specs.strategies import every_polynomial
from specs.verdicts import require

_LITERALS: Mapping[str, Callable[[Any], Any]] = {
    "()": lambda _: (),
    "[()]": lambda _: [()],
    "[int]": lambda x: [x],
    "[(int)]": lambda x: [(x,)],
    "[monomial]": lambda x: [x],
}


def _inner(kind: str) -> str:
    return kind.strip("[]()") or "bool"


@cache
def _values(kind: str, n: int) -> Sequence[Any]:
    match kind:
        case "bool":
            return [False, True]
        case "int":
            return [*range(-2, n + 3), 9]
        case "fraction":
            return [Fraction(top, 6) for top in (-9, -6, 0, 2, 3, 6, 14)]
        case "float":
            return [-1.5, 0.0, 0.1, 1.0, 2.75]
        case "point":
            return list(cube(n))
        case "monomial":
            return [support(a) for a in cube(n)]
        case "list":
            return [each.tolist() for each in _values("hash", n)]
        case "hash":
            return [np.array(phi, np.intp) for size in range(n + 1) for phi in product(range(-1, n + 1), repeat=size)]
        case "outputs" | "hypothesis":
            chance, polynomials = random.Random(kind), _values("polynomial", n)
            chosen = [range(3)] if kind == "outputs" else [[0], [2], [0, 1], [2, 0], range(3)]
            return [{j: chance.choice(polynomials) for j in outputs} for outputs in chosen * (20 // len(chosen))]
        case "strategies":
            return [[partial(_first_monomial, each) for each in pair] for pair in [(0, 1), (1, 3), (2, 0), (4, 2)]]
        case "chances":
            return [
                [Fraction(first, 6), Fraction(other, 6)] for first, other in [(2, 4), (3, 3), (6, 0), (7, -1), (4, 4)]
            ]
    return list(every_polynomial(n))


def _first_monomial(queries: int, box: Oracle) -> Polynomial:
    """An adaptive strategy. It tries monomials in order, and stops at the first that the box has."""
    for a in cube(box.n)[:queries]:
        if box.ask_many(a[None])[0]:
            return Polynomial([support(a)])
    return Polynomial()


@cache
def _decision_tree(strategy: Strategy, n: int, answers: tuple[int, ...] = ()) -> Any:
    """What it does after these answers, found by running it."""
    asked: list[Bits] = []

    def answer(points: Bits) -> Bits:
        asked.extend(points)
        return np.array([*answers, *[0] * len(asked)][len(asked) - len(points) : len(asked)], np.uint8)

    h = strategy(Oracle.from_batch(answer, n))
    if len(asked) == len(answers):
        return tree(h, n), False
    branches = tuple(_decision_tree(strategy, n, (*answers, bit)) for bit in (0, 1))
    return tree(Polynomial([support(asked[len(answers)])]), n), branches


def _encoded(kind: str, value: Any, n: int) -> Any:
    match kind:
        case "fraction" | "float":
            return Fraction(value)
        case "point" | "monomial":
            return tuple(map(bool, value if kind == "point" else indicator(value, n)))
        case "hash" | "list":
            return tuple(map(int, value))
        case "polynomial" | "box" | "monomials":
            require(all(i < n for i in value.variables), f"{value} is not over {n} variables")
            return tree(value, n)
        case "outputs" | "hypothesis":
            return reduce(lambda later, j: (j in value and tree(value[j], n), later), (2, 1, 0), cast(Any, False))
        case "strategies":
            return reduce(lambda later, each: (_decision_tree(each, n), later), reversed(value), cast(Any, False))
        case "chances":
            return reduce(lambda later, each: (each, later), reversed(value), cast(Any, 0))
    return value


def _passed(kind: str, value: Any, n: int) -> Any:
    if kind in _LITERALS:
        return _LITERALS[kind](value)
    if kind == "outputs":
        return Simulated(list(value.values()), 0, Task(n, None, None, 0.1, 0.1), 0)
    return Oracle.of(value, n) if kind == "box" else value.monomials if kind == "monomials" else value


def _returned(kind: str, value: Any, n: int) -> Any:
    """As the kernel has it. A box is asked at every point, and a number must be of the very type that is claimed."""
    if kind == "box":
        require(value.n == n, f"the view has {value.n} variables, and not {n}")
        return tree(_interpolated(value.ask_many(cube(n)), n), n)
    if kind in ("bool", "int", "fraction"):
        require(isinstance(value, KINDS[kind].annotations[0]), f"{value!r} is no {kind}")  # type: ignore[arg-type]
    return _encoded(kind, Polynomial(value) if kind == "monomials" else value, n)


def _interpolated(answers: Bits, n: int) -> Polynomial:
    """A monomial's coefficient is the sum of the values at and below it."""
    numbers = np.arange(2**n)
    is_below = numbers[:, None] & numbers == numbers
    return Polynomial(map(support, cube(n)[is_below @ answers % 2 == 1]))


@cache
def _code(key: Any) -> Callable[..., Any]:
    if not isinstance(key, str):
        return key  # type: ignore[no-any-return]
    names = iter("xy")
    text = re.sub(r"\b_\b", lambda _: next(names), key.replace("()", "(*others)"))  # as "x + y", or "x.degree"
    return eval(f"lambda {'x, y' if next(names, None) is None else 'x, *others'}: {text}")  # type: ignore[no-any-return]


def _read(key: object, kinds: Sequence[str]) -> tuple[list[Term], Read, Term]:
    """Letters for the arguments, the word at them, and where it has a value."""
    fresh, values = variables("argument"), list[Value]()
    for kind in map(_inner, kinds):
        sort, _, of_width = KINDS[kind]
        values.append(Value(kind, fresh(sort), width if of_width else None, is_parameter=True))
    interpreter = Interpreter(width)
    result = interpreter.word(
        key, *(_LITERALS.get(kind, lambda x: x)(each) for kind, each in zip(kinds, values, strict=True))
    )
    return [value.term for value in values], result, all_of([need for _, _, need in interpreter.needs])


@cache
def uses() -> dict[str, tuple[object, tuple[str, ...]]]:
    """Each word at each kind of arguments, but for those that give nothing, or any of several results."""
    found = {}
    for key, meanings in WORDS.items():
        for kinds in (kinds for meaning in meanings for kinds in product(*meaning.takes)):
            result = _read(key, kinds)[1]
            if result is not None and not isinstance(result.term.head, Choice) and key is not smallest_with:
                found[f"{getattr(key, '__name__', key)}({', '.join(kinds)})"] = key, kinds
    return found


def without_last_variable(key: Any) -> Callable[..., Any]:
    """A wrong reading of the code, for the control."""
    return (lambda f: f.variables[:-1]) if key == "_.variables" else _code(key)


PARTS = Parts()


@PARTS.statement(
    exhaustive(grid(word=Axis("any that a proof reads", lambda *_: uses()), n=(1, 2, 3), most=SIZE), (25, 300, 5000)),
    control=Control("the last variable is lost", code=without_last_variable),
)
def words_(word: str, n: int, most: int, *, code: Callable[[Any], Callable[..., Any]] = _code) -> None:
    """Each word of the proved procedures, other than the rounded ones, has the value that the reader gives it, on up to
    `most` choices of small arguments.
    """
    key, kinds = uses()[word]
    arguments, result, has_value = _read(key, kinds)
    meaning, needs, size = compiled(result.term), compiled(has_value), compiled(width if result.n is None else result.n)
    pools, compared = [_values(_inner(kind), n) for kind in kinds], 0
    total = math.prod(map(len, pools))
    for number in random.Random(word).sample(range(total), min(total, 60 * most)):
        values = [pool[int(i)] for pool, i in zip(pools, np.unravel_index(number, [*map(len, pools), 1]), strict=False)]
        known = {
            symbol(x): _encoded(_inner(kind), value, n) for x, kind, value in zip(arguments, kinds, values, strict=True)
        }
        known[symbol(width)] = n
        if needs(known):
            found = code(key)(*(_passed(kind, value, n) for kind, value in zip(kinds, values, strict=True)))
            agree = _returned(result.kind, found, size(known)) == meaning(known)
            require(agree, f"at {values} the code gives {found}, and the proofs take it to be {meaning(known)}")
            if (compared := compared + 1) == most:
                break
    require(compared > 0, "it has a value at none of the arguments")
