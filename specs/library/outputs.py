"""The choice of outputs, however a box writes its answers."""

import random
from typing import Any

import numpy as np

from learner import Oracle, Polynomial, learn
from learner.boxes import answers
from learner.points import Bits, to_row
from specs.checks import Control, Procedure
from specs.claim import Claim
from specs.stating.scopes import among, between, grid
from specs.stating.ways import exhaustive, sampled
from specs.strategies import seeds
from specs.support.sizes import log_uniform
from specs.support.stand_ins import altered
from specs.verdicts import require

CLAIM = Claim(
    id="outputs",
    title="Each polynomial is of the output that it is named for",
    place="",
    says="Whatever the kind of box and the form of its answers, `learn` returns the outputs that were chosen, each "
    "with its own polynomial.",
    latex=[r"h_j = f_j \ \mathrm{for\ each\ chosen}\ j"],
    covers=[answers],
)
N = 12
FORMS = ("list", "int", "table", "matrix", "vector of ints")


def polynomial_of(output: int) -> Polynomial:
    """They all differ: the monomials are the variables at the binary digits of output + 1."""
    return Polynomial((i,) for i in range(N) if output + 1 >> i & 1)


def box_of(form: str, width: int) -> tuple[Oracle, dict[str, Any]]:
    masks = np.array([to_row(output + 1, N) for output in range(width)])

    def matrix(points: Bits) -> Bits:
        return np.asarray(points @ masks.T & 1)

    def number(point: int) -> int:
        return int.from_bytes(np.packbits(matrix(to_row(point, N)), bitorder="little").tobytes(), "little")

    match form:
        case "list":
            return Oracle.of(lambda point: matrix(np.array(point, np.uint8)).tolist(), N), {}
        case "int":
            return Oracle.from_int(number, N), {"outputs": width}
        case "table":
            return Oracle.from_table([number(point) for point in range(2**N)], outputs=width), {}
        case "matrix":
            return Oracle.from_batch(matrix, N), {}
    weights = 1 << np.arange(N)
    return Oracle.from_batch(lambda points: list(map(number, (points @ weights).tolist())), N), {"outputs": width}


@CLAIM.statement(
    sampled(form=among(*FORMS), width=log_uniform(4000), count=between(0, 3), seed=seeds, examples=(8, 60, 600)),
    exhaustive(grid(form=FORMS, width=(2, 9, 65), count=[2], seed=[0])),
    control=Control("always output 0", learn=altered(learn, output=lambda _: 0)),
    reference_only=True,
)
def chosen(form: str, width: int, count: int, seed: int, *, learn: Procedure = learn) -> None:
    """The result has the last output and up to three others, if these are chosen, and each has its own polynomial."""
    wanted = list(dict.fromkeys([width - 1, *random.Random(seed).choices(range(width), k=count)]))
    box, told = box_of(form, width)
    result = learn(box, **told, output=wanted, degree=1, delta=1e-10, seed=seed, progress=False)
    found = dict(zip(result.outputs, result.polynomials, strict=True))
    require(found == {output: polynomial_of(output) for output in wanted}, f"for outputs {wanted} it gave {found}")
