"""The meanings that `agreement` cannot compare, since they allow more than one result: rounding, draws and queries."""

import inspect
import random
from collections.abc import Callable, Iterable, Mapping, Sequence
from fractions import Fraction
from functools import partial
from itertools import product
from typing import Any

from learner.boxes import Box
from learner.paper import rounding
from learner.points import Bits, cube
from learner.randomness import Chance
from proofs_check.induction.evaluation import compiled
from proofs_check.induction.library.counts import EXACTLY
from specs.checks import Control
from specs.claim import Parts
from specs.guarantees import CONTRACTS, observe
from specs.kernel.programs.assumed import ASSUMED
from specs.recording import every_outcome
from specs.stating.scopes import Axis, grid
from specs.stating.ways import exhaustive
from specs.strategies import every_polynomial
from specs.verdicts import Case, premise, require

PARTS = Parts()
_ROUNDED = {each.name: each for each in EXACTLY}
_REALS = (Fraction(1, 10**9), Fraction(1, 3), Fraction(1), Fraction(2), Fraction(77, 5))


def _numbers(size: int, case: Case) -> Iterable[tuple[Any, ...]]:
    return product(*(_REALS if sort == "Real" else range(size + 1) for sort in _ROUNDED[case["word"]].domain))


_NUMBERS = Axis(f"among {', '.join(map(str, _REALS))}, and exponents up to {{size}}", _numbers)


@PARTS.statement(
    exhaustive(grid(word=_ROUNDED, arguments=_NUMBERS), (4, 20, 60)),
    control=Control("a share 2^−40 less", factor=1 - Fraction(1, 2**40)),
)
def rounding_(word: str, arguments: Sequence[Fraction | int], *, factor: Fraction = Fraction(1)) -> None:
    """Each rounded word gives a number in the range that the reader assumes."""
    choice, result = _ROUNDED[word], getattr(rounding, word)(*arguments) * factor
    values = dict(zip((*choice.parameters, choice.chosen), (*arguments, result), strict=True))
    require(compiled(choice.body)(values), f"it gives {float(result)}, which is outside the range that proofs assume")


def _pools(n: int) -> Mapping[object, Sequence[Any]]:
    points = [tuple(point) for point in cube(n).tolist()]
    return {Box: list(every_polynomial(n)), Bits: points, int: (1, 2, 3), Chance: (0, Fraction(1, 3), 0.5, 1)}


def _kinds(word: Callable[..., Any]) -> dict[str, object]:
    return {name: each.annotation for name, each in inspect.signature(word, eval_str=True).parameters.items()}


_ASKING = {word.__name__: word for word in ASSUMED if Box in _kinds(word).values()}


def _arguments(size: int, case: Case) -> list[tuple[tuple[str, Any], ...]]:
    known = _pools(case["n"])
    pools = {name: known[kind] for name, kind in _kinds(_ASKING[case["word"]]).items() if kind in known}
    choices = list(product(*pools.values()))
    chosen = random.Random(case["word"]).sample(choices, min(size, len(choices)))
    return [tuple(zip(pools, each, strict=True)) for each in chosen]


_CALLS = grid(word=sorted(_ASKING), n=(1, 2), arguments=Axis("in up to {size} small choices", _arguments))


@PARTS.statement(
    exhaustive(_CALLS, (20, 100, 1000)), control=Control("99% of the chance of failure", share=Fraction(99, 100))
)
def asking(word: str, n: int, arguments: Sequence[tuple[str, Any]], *, share: Fraction = Fraction(1)) -> None:
    """Through every outcome of its draws, each word that asks keeps the guarantee that the reader assumes."""
    contract = CONTRACTS[_ASKING[word]]
    failure = Fraction()
    for chance, (stated, result, queries) in every_outcome(partial(observe, contract, {"n": n, **dict(arguments)})):
        premise(stated.given)
        require(stated.always or not chance, f"it returned {result}, which no run may")
        require(stated.queries is None or queries <= stated.queries, f"it made {queries} queries")
        failure += chance * (stated.requires and not stated.likely)
    require(
        failure <= share * stated.except_with, f"it fails with probability {failure}, which is more than is assumed"
    )
