"""The meanings that `agreement` cannot compare, since they allow more than one result: rounding, draws and queries."""

import inspect
import random
from collections.abc import Iterator, Mapping, Sequence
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
from specs.guarantees import CONTRACTS, observe
from specs.kernel.programs.assumed import ASSUMED
from specs.recording import every_outcome
from specs.strategies import every_polynomial
from specs.verdicts import Case, premise, require

_REALS = (Fraction(1, 10**9), Fraction(1, 3), Fraction(1), Fraction(2), Fraction(77, 5))


def roundings(size: int) -> Iterator[Case]:
    """five reals from 10^−9 to 15.4, and exponents up to {size}"""
    for word in EXACTLY:
        pools = (_REALS if sort == "Real" else range(size + 1) for sort in word.domain)
        yield from ({"word": word.name, "arguments": arguments} for arguments in product(*pools))


def is_in_range(word: str, arguments: Sequence[Fraction | int], *, factor: Fraction = Fraction(1)) -> None:
    (choice,) = (each for each in EXACTLY if each.name == word)
    result = getattr(rounding, word)(*arguments) * factor
    values = dict(zip((*choice.parameters, choice.chosen), (*arguments, result), strict=True))
    require(compiled(choice.body)(values), f"it gives {float(result)}, which is outside the range that proofs assume")


def _pools(n: int) -> Mapping[object, Sequence[Any]]:
    points = [tuple(point) for point in cube(n).tolist()]
    return {Box: list(every_polynomial(n)), Bits: points, int: (1, 2, 3), Chance: (0, Fraction(1, 3), 0.5, 1)}


def calls(size: int) -> Iterator[Case]:
    """each word that asks a box with one output; n ≤ 2, and up to {size} choices of small arguments for each"""
    for word, n in product(sorted(ASSUMED, key=lambda each: each.__name__), (1, 2)):
        parameters = inspect.signature(word, eval_str=True).parameters.values()
        pools = {each.name: _pools(n)[each.annotation] for each in parameters if each.annotation in _pools(n)}
        if any(each.annotation is Box for each in parameters):
            choices = list(product(*pools.values()))
            for chosen in random.Random(word.__name__).sample(choices, min(size, len(choices))):
                yield {"word": word.__name__, "n": n, "arguments": tuple(zip(pools, chosen, strict=True))}


def keeps_its_guarantee(
    word: str, n: int, arguments: Sequence[tuple[str, Any]], *, share: Fraction = Fraction(1)
) -> None:
    (contract,) = (stated for each, stated in CONTRACTS.items() if each in ASSUMED and each.__name__ == word)
    failure = Fraction()
    for chance, (stated, result, queries) in every_outcome(partial(observe, contract, {"n": n, **dict(arguments)})):
        premise(stated.given)
        require(stated.always or not chance, f"it returned {result}, which no run may")
        require(stated.queries is None or queries <= stated.queries, f"it made {queries} queries")
        failure += chance * (stated.requires and not stated.likely)
    require(
        failure <= share * stated.except_with, f"it fails with probability {failure}, which is more than is assumed"
    )
