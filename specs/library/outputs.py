"""The choice of outputs, however a box writes its answers."""

import logging
import random
from dataclasses import replace
from typing import Any
from unittest.mock import patch

import numpy as np

from learner import Oracle, Polynomial, learn, learning, settings
from learner.adaptive import learn_adaptively, questions
from learner.boxes import Meter, adapters, answers, meter
from learner.points import Bits, cube, from_rows, to_row
from specs.checks import Control, Procedure
from specs.claim import Claim
from specs.stating.scopes import among, between, grid
from specs.stating.ways import exhaustive, sampled
from specs.strategies import seeds
from specs.support.sizes import Along, UpTo, log_uniform
from specs.support.stand_ins import broken
from specs.verdicts import require

CLAIM = Claim(
    id="outputs",
    title="Each polynomial is of the output that it is named for",
    says="Whatever the kind of box and the form of its answers, `learn` returns the outputs that were chosen, each "
    "with its own polynomial.",
    latex=[r"h_j = f_j \ \mathrm{for\ each\ chosen}\ j"],
    trusts=["oracle"],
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
            return Oracle.from_table(from_rows(matrix(cube(N))), outputs=width), {}
        case "matrix":
            return Oracle.from_batch(matrix, N), {}
    weights = 1 << np.arange(N)
    return Oracle.from_batch(lambda points: list(map(number, (points @ weights).tolist())), N), {"outputs": width}


@CLAIM.statement(
    sampled(form=among(*FORMS), width=log_uniform(4000), count=between(0, 3), seed=seeds, examples=(8, 60, 600)),
    exhaustive(grid(form=FORMS, width=(2, 9, 65), count=[2], seed=[0])),
    control=broken("always output 0", learn, output=lambda _: 0),
    reference_only=True,
)
def chosen(form: str, width: int, count: int, seed: int, *, learn: Procedure = learn) -> None:
    """The result has the last output and up to three others, if these are chosen, and each has its own polynomial."""
    wanted = list(dict.fromkeys([width - 1, *random.Random(seed).choices(range(width), k=count)]))
    box, told = box_of(form, width)
    result = learn(box, **told, output=wanted, degree=1, delta=1e-10, seed=seed, progress=False)
    found = dict(zip(result.outputs, result.polynomials, strict=True))
    require(found == {output: polynomial_of(output) for output in wanted}, f"for outputs {wanted} it gave {found}")


@CLAIM.statement(
    exhaustive(Along(answers, meter, adapters, width=UpTo(2**13), count=UpTo(2**13))),
    exhaustive(grid(width=(16, 17, 32, 54, 63, 64))),
    control=Control("ints of 32 bits", returned=lambda number: number % 2**32),
)
def read(width: int = 9, count: int = 4, *, returned: Procedure = int) -> None:
    """At any number of outputs, output j is bit j of an int and entry j of a sequence or string, also in a batch."""
    rows = np.random.default_rng(0).integers(2, size=(4, width), dtype=np.uint8)
    rows[0], points = 1, cube(2)[places := np.arange(count) % 4]
    strings = ["".join(map(str, row)) for row in rows.tolist()]
    numbers = [returned(int(string[::-1], 2)) for string in strings]
    words = np.array(numbers, np.min_scalar_type(max(numbers)))
    for form, box, outputs in (
        ("ints", Oracle.from_int(numbers.__getitem__, 2), width),
        ("lists", Oracle.from_int(rows.tolist().__getitem__, 2), None),
        ("strings", Oracle.from_int(strings.__getitem__, 2), None),
        ("a table", Oracle.from_table(numbers, width), None),
        ("a list of ints", Oracle.from_batch(lambda x: [numbers[i] for i in x @ (1, 2)], 2), width),
        ("an array of ints", Oracle.from_batch(lambda x: words[x @ (1, 2)], 2), width),
        ("a matrix", Oracle.from_batch(lambda x: rows[x @ (1, 2)], 2), None),
    ):
        whole = Meter(box.adapter, outputs=outputs)
        is_right = np.array_equal(whole.whole_answers(points), rows[places]) and whole.whole_answer(0) == bytes(rows[0])
        require(is_right, f"answers given as {form} are misread")
        last = Meter(box.adapter, outputs=outputs, output=[width - 1])
        require(np.array_equal(last.ask_many(points), rows[places, -1]), f"the last output of {form} is another")


@CLAIM.statement(
    exhaustive(Along(learning, learn_adaptively, questions, settings, outputs=UpTo(2**9), sparsity=UpTo(2**9))),
    control=broken("64 outputs at most", learn, output=lambda chosen: chosen[:64]),
    reference_only=True,
)
def all_of_them(outputs: int = 1, sparsity: int = 1, *, learn: Procedure = learn) -> None:
    """The result loses none of many outputs, chosen in any order, and none of many monomials."""
    n, wanted = N + sparsity, [*range(outputs, 1, -1), 0]
    common = Polynomial((N + i,) for i in range(sparsity))
    masks = np.array([to_row(j + 1, N) for j in range(outputs + 1)])
    box = Oracle.from_batch(lambda x: (x[:, :N] @ masks.T ^ x[:, N:].sum(1, np.uint8)[:, None]) & 1, n)
    result = learn(box, output=wanted, degree=1, delta=1e-10, seed=0, progress=False)
    found = dict(zip(result.outputs, result.polynomials, strict=True))
    require(found == {j: common + polynomial_of(j) for j in wanted}, "an output is missing or wrong")


@CLAIM.statement(
    exhaustive(grid(broken=(0, 2, 3))),
    control=broken("numbered from 0", learn, lambda result: replace(result, outputs=(0, 1))),
    reference_only=True,
)
def unfinished(broken: int, *, learn: Procedure = learn) -> None:
    """Where one of three chosen outputs breaks a promise, it is named as unfinished, and the others keep their own."""
    outputs = [Polynomial([(0, 1)]) if j == broken else polynomial_of(j) for j in range(4)]
    box = Oracle.from_batch(lambda points: np.stack([f.evaluate(points) for f in outputs], 1), N)
    with patch.object(logging.getLogger("learner"), "disabled", True):  # it would warn of the unfinished output
        result = learn(box, output=(3, 0, 2), degree=1, epsilon=0.1, delta=1e-10, seed=0, progress=False)
    found = dict(zip(result.outputs, result.polynomials, strict=True))
    require(found == {j: outputs[j] for j in {0, 2, 3} - {broken}}, f"it gave {found}")
    require([*result.unfinished] == [broken], f"it calls {[*result.unfinished]} unfinished")
