"""The catalogue: which targets hide behind which task lines, and how often each is tried."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from fnmatch import fnmatchcase

from learner import Polynomial
from learner.protocol import TaskKind, TaskLine
from proofs_check.conform import targets
from proofs_check.conform.targets import TargetMaker, any_of, inner_product, published, symmetric
from specs.support.blind_spots import Needle
from specs.support.ciphers import GRAIN_128A, GRAIN_V1, PRESENT, TRIVIUM

USUAL_DELTA = 0.01
# Parity but at the point 0, which takes 58 monomials and breaks every lemma that a tester may lean on.
_DENSE = sum((symmetric(6, size) for size in range(2, 7)), start=Polynomial([()]))


class Family(StrEnum):
    EDGE = "edge"
    RANDOM = "random"
    PRODUCT = "product"
    HARD = "hard"
    HUGE = "huge"
    BOUNDARY = "boundary"
    WIDE = "wide"
    CIPHER = "cipher"
    FAR = "far"
    NEAR = "near"
    BLIND_SPOT = "blind-spot"


@dataclass(frozen=True)
class Scenario:
    """What the manual calls a case: a task line, and a way to draw the target behind it.

    `trials` is the number of fresh targets in the quick profile, which leaves out the `large` cases.
    """

    family: Family
    shape: str
    request: TaskLine
    draw: TargetMaker
    trials: int = 2
    large: bool = False
    needle: Needle | None = None  # if its runs are judged by their blind spots too

    @property
    def name(self) -> str:
        request = self.request
        accuracy = f"e{request.epsilon}" if request.degree is None else f"d{request.degree}"
        delta = f"-delta{request.delta:g}" if self.needle else ""
        return f"{request.kind}/{self.family}/{self.shape}-n{request.n}-s{request.sparsity}-{accuracy}{delta}"


def _exactly(n: int, sparsity: int, degree: int) -> TaskLine:
    # The ε is lax, so that a program which ignores the degree is found out.
    return TaskLine(TaskKind.LEARN, n, sparsity, 0.25, degree)


def _within(n: int, sparsity: int, epsilon: float) -> TaskLine:
    return TaskLine(TaskKind.LEARN, n, sparsity, epsilon)


def _learning() -> Iterator[Scenario]:
    for line in (_exactly(1, 2, 1), _within(1, 2, 0.25), _exactly(8, 2, 2), _within(8, 2, 0.2)):
        for shape, text in (("zero", "0"), ("one", "1"), ("variable", "x0"), ("negated", "x0 + 1")):
            yield Scenario(Family.EDGE, shape, line, any_of(text), 1)
    yield Scenario(Family.EDGE, "constant", _exactly(8, 1, 0), any_of("0", "1"))
    yield Scenario(Family.EDGE, "all-variables", _exactly(2, 1, 2), any_of("x0*x1"), 1)
    for line in (_exactly(8, 2, 2), _within(8, 2, 0.2)):
        yield Scenario(Family.EDGE, "first-and-last", line, targets.first_and_last, 1)
        yield Scenario(Family.PRODUCT, "sums", line, targets.product)
        yield Scenario(Family.HARD, "lemma-13", line, targets.needle)
    # Each ε is just below a power of two, so the hard targets leave a learner no slack.
    for line in (_exactly(16, 4, 6), _within(16, 4, 0.015)):
        yield Scenario(Family.EDGE, "nested", line, targets.nested)
        yield Scenario(Family.HARD, "lemma-12", line, targets.low_degree, 4)
        yield Scenario(Family.HARD, "lemma-13", line, targets.needle, 50)
        yield Scenario(Family.HARD, "last-monomial", line, targets.last_monomial, 20)
    for line in (_exactly(24, 16, 5), _within(24, 16, 0.03)):
        yield Scenario(Family.PRODUCT, "sums", line, targets.product, 4)
        yield Scenario(Family.HARD, "lemma-13", line, targets.needle)
        yield Scenario(Family.HARD, "decoy", line, targets.decoy, 10)
    for line in (_exactly(40, 8, 10), _within(40, 8, 0.0009)):
        yield Scenario(Family.HARD, "lemma-12", line, targets.low_degree, large=True)
        yield Scenario(Family.HARD, "lemma-13", line, targets.needle, large=True)
    for line, large in ((_within(8, 2, 0.2), False), (_within(300, 4, 0.05), False), (_exactly(64, 2, 24), True)):
        yield Scenario(Family.HUGE, "mixed", line, targets.huge, large=large)
        yield Scenario(Family.HUGE, "twins", line, targets.huge_twins, large=large)
    for n in (32, 33, 63, 64, 65, 128, 129):
        yield Scenario(Family.BOUNDARY, "across", _exactly(n, 4, 3), targets.across_words)
    yield Scenario(Family.BOUNDARY, "across", _within(65, 4, 0.05), targets.across_words)
    for line in (_exactly(65, 4, 3), _within(65, 4, 0.05), _exactly(513, 2, 2), _within(513, 2, 0.2)):
        yield Scenario(Family.BOUNDARY, "wrapped", line, targets.last_without_first)
    for line, large in ((_within(300, 4, 0.05), False), (_exactly(500, 8, 3), False), (_exactly(999, 32, 4), True)):
        yield Scenario(Family.WIDE, "across", line, targets.across_words, large=large)
        yield Scenario(Family.WIDE, "lemma-12", line, targets.low_degree, large=large)
    yield Scenario(Family.CIPHER, "present", _exactly(6, 8, 3), published(PRESENT), 4)
    for shape, ciphers in (("grain-v1", [GRAIN_V1]), ("grain-128a", [GRAIN_128A]), ("trivium", TRIVIUM)):
        yield Scenario(Family.CIPHER, shape, _exactly(128, 24, 6), published(ciphers), 1)


def _testing() -> Iterator[Scenario]:
    """Each line hides a far box exactly as often as a sparse one, so that it gives no hint of the answer."""
    for shape, n, sparsity, epsilon, far, trials, large in (
        ("negated", 1, 1, 0.25, any_of("x0 + 1"), 2, False),
        ("parity", 8, 2, 0.25, any_of(symmetric(3, 1), symmetric(4, 1)), 4, False),
        ("majority", 8, 2, 0.1, any_of(symmetric(3, 2)), 4, False),
        ("needle", 16, 3, 0.03, any_of("x0*x1*x2 + x0*x1*x2*x3 + x0*x1*x2*x4 + x0*x1*x2*x3*x4"), 40, False),
        ("no-small-monomial", 12, 1, 0.2, any_of(symmetric(6, 4)), 3, False),
        ("dense", 16, 3, 0.2, any_of(_DENSE), 3, False),
        ("wrapped", 65, 1, 0.2, targets.last_without_first, 2, False),
        ("wrapped", 513, 1, 0.2, targets.last_without_first, 2, False),
        ("one-too-many", 65, 4, 0.05, any_of("1 + x0 + x1 + x2 + x3*x4", symmetric(5, 1)), 3, False),
        ("inner-product", 129, 4, 0.03, any_of(inner_product(10)), 2, False),
        ("grain-v1", 128, 8, 0.03, published([GRAIN_V1]), 2, False),
        ("parity", 300, 4, 0.01, any_of(symmetric(50, 1)), 2, False),
        ("parity", 999, 32, 0.005, any_of(symmetric(33, 1), symmetric(90, 1)), 2, True),
    ):
        line = TaskLine(TaskKind.CHECK_SPARSITY, n, sparsity, epsilon)
        yield Scenario(Family.FAR, shape, line, far, trials, large)
        yield Scenario(Family.NEAR, shape, line, targets.sparse_part(far), trials, large)
    for family, shape, n, draw in (
        (Family.EDGE, "constant", 7, any_of("0", "1")),
        (Family.RANDOM, "sparse", 20, targets.sparse),
        (Family.HARD, "lemma-13", 12, targets.needle),
        (Family.HARD, "faint", 24, targets.faint),
        (Family.HUGE, "mixed", 200, targets.huge),
        (Family.BOUNDARY, "across", 129, targets.across_words),
    ):
        line = TaskLine(TaskKind.CHECK_SPARSITY, n, 4, 0.05)
        yield Scenario(family, shape, line, draw, 3)
        yield Scenario(Family.FAR, "parity", line, any_of(symmetric(5, 1), symmetric(7, 1)), 3)


def _finding_differences() -> Iterator[Scenario]:
    for family, shape, n, sparsity, degree, draw, trials in (
        (Family.EDGE, "literal", 1, 1, 1, any_of("1", "x0", "x0 + 1"), 4),
        (Family.EDGE, "one", 8, 1, 0, any_of("1"), 1),
        (Family.PRODUCT, "sums", 12, 4, 4, targets.product, 4),
        (Family.HARD, "lemma-13", 8, 1, 3, targets.needle, 50),
        # With ⌊log s⌋ for ⌊log s⌋ + 1, Test misses this one time in ten.
        (Family.HARD, "lemma-13", 16, 4, 6, targets.needle, 160),
        (Family.HARD, "lemma-13", 20, 2, 10, targets.needle, 20),
        (Family.HUGE, "twins", 64, 1, 40, targets.huge_twins, 10),
        (Family.BOUNDARY, "across", 65, 2, 3, targets.across_words, 4),
        (Family.BOUNDARY, "wrapped", 65, 1, 2, targets.last_without_first, 2),
        (Family.BOUNDARY, "wrapped", 513, 1, 2, targets.last_without_first, 2),
        (Family.WIDE, "lemma-13", 300, 4, 4, targets.needle, 4),
        (Family.CIPHER, "grain-v1", 128, 12, 6, published([GRAIN_V1]), 1),
    ):
        line = TaskLine(TaskKind.FIND_DIFFERENCE, n, sparsity, degree=degree)
        yield Scenario(family, shape, line, draw, trials)
        yield Scenario(Family.EDGE, "zero", line, any_of("0"))


def _finding_monomials() -> Iterator[Scenario]:
    for family, shape, n, sparsity, degree, draw, trials, large in (
        (Family.EDGE, "literal", 1, 2, 1, any_of("x0", "x0 + 1"), 6, False),
        (Family.EDGE, "one", 8, 2, 2, any_of("1"), 6, False),
        (Family.EDGE, "nested", 8, 2, 2, targets.nested, 6, False),
        (Family.PRODUCT, "sums", 8, 4, 4, targets.product, 6, False),
        (Family.HARD, "lemma-13", 8, 4, 4, targets.needle, 6, False),
        (Family.HARD, "lemma-13", 16, 4, 6, targets.needle, 6, True),
        (Family.HARD, "decoy", 8, 3, 2, targets.decoy, 30, False),
        (Family.HARD, "decoy", 8, 7, 3, targets.decoy, 30, False),
        (Family.HARD, "decoy", 8, 15, 4, targets.decoy, 30, False),
        # Shrinking with p = 1/2 nearly always fails on the first, and half the rounds often do on the second.
        (Family.HARD, "monomial", 200, 1, 8, any_of(symmetric(8, 8)), 4, False),
        (Family.WIDE, "monomial", 999, 2, 2, any_of("x0*x1"), 60, False),
        (Family.HUGE, "twins", 32, 2, 12, targets.huge_twins, 6, True),
        (Family.BOUNDARY, "across", 65, 2, 3, targets.across_words, 6, False),
        (Family.BOUNDARY, "wrapped", 65, 2, 3, targets.last_without_first, 2, False),
        (Family.BOUNDARY, "wrapped", 513, 2, 2, targets.last_without_first, 2, False),
        (Family.WIDE, "across", 300, 2, 3, targets.across_words, 6, False),
        (Family.CIPHER, "present", 6, 8, 3, published(PRESENT), 6, False),
    ):
        yield Scenario(family, shape, TaskLine(TaskKind.FIND_MONOMIAL, n, sparsity, degree=degree), draw, trials, large)


def _blind_spots(delta: float | None) -> Iterator[Scenario]:
    """Each target plus any needle keeps the promise of its line, and needs another answer.

    A shortfall of draws shows best at δ = 10^-4, which is about the smallest share that the needles resolve.
    """
    zero, busy, ladder = any_of("0"), any_of(inner_product(16)), (0.01, 1e-4, 1e-12)
    for shape, line, draw, needle, deltas in (
        ("needles", _exactly(32, 8, 6), zero, Needle(3, 3), ladder),
        ("needles", _within(32, 4, 0.015), zero, Needle(4, 2), ladder),
        ("needles", _exactly(100, 2, 10), zero, Needle(9, 1), (1e-4,)),
        ("busy", _exactly(32, 24, 6), busy, Needle(3, 3), (1e-4,)),
        ("needles", TaskLine(TaskKind.CHECK_SPARSITY, 32, 1, 0.06), zero, Needle(2, 2), ladder),
        ("needles", TaskLine(TaskKind.FIND_DIFFERENCE, 32, 4, degree=6), zero, Needle(3, 3), ladder),
        ("needles", TaskLine(TaskKind.FIND_DIFFERENCE, 200, 1, degree=24), zero, Needle(23, 1), (0.001,)),
    ):
        for each in deltas if delta is None else (delta,):
            yield Scenario(Family.BLIND_SPOT, shape, replace(line, delta=each), draw, 16, needle=needle)


def catalogue(delta: float | None = None) -> list[Scenario]:
    """With a `delta` every task has that one, and otherwise only the blind spots depart from the usual."""
    cases = [*_learning(), *_finding_differences(), *_finding_monomials()]
    # Every line also hides random targets, so that no line tells which family is behind it.
    for line in dict.fromkeys(case.request for case in cases):
        large = all(case.large for case in cases if case.request == line)
        cases.append(Scenario(Family.RANDOM, "sparse", line, targets.sparse, large=large))
    cases = [replace(case, request=replace(case.request, delta=delta or USUAL_DELTA)) for case in [*cases, *_testing()]]
    kinds, families = list(TaskKind), list(Family)
    return sorted(
        [*cases, *_blind_spots(delta)], key=lambda case: (kinds.index(case.request.kind), families.index(case.family))
    )


@dataclass(frozen=True)
class Selection:
    """An empty list, like a cap of None, excludes nothing."""

    kinds: Sequence[TaskKind] = ()
    families: Sequence[Family] = ()
    patterns: Sequence[str] = ()
    max_n: int | None = None
    max_sparsity: int | None = None
    max_degree: int | None = None
    min_epsilon: float = 0
    degree_only: bool = False

    def admits(self, case: Scenario) -> bool:
        request = case.request
        sizes = ((request.n, self.max_n), (request.sparsity, self.max_sparsity), (request.degree, self.max_degree))
        return (
            (not self.kinds or request.kind in self.kinds)
            and (not self.families or case.family in self.families)
            and (not self.patterns or any(fnmatchcase(case.name, pattern) for pattern in self.patterns))
            and all(size is None or cap is None or size <= cap for size, cap in sizes)
            and (request.epsilon is None or request.epsilon >= self.min_epsilon)
            and (request.degree is not None or not self.degree_only)
        )
