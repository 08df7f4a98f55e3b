"""The search: find a point where g = f + h is 1, shrink it to a monomial, and add that to h.

It guesses freely. A wrong monomial becomes a monomial of g, and leaves h the way that it came.
"""

import math

from learner.adaptive.memory import Output
from learner.adaptive.promises import (
    certify,
    disprove_by_rank,
    disprove_degree,
    disprove_sparsity,
    lower_or_disprove_degree,
)
from learner.adaptive.residual import Residual
from learner.adaptive.search.beliefs import Beliefs
from learner.adaptive.search.doubts import Doubts
from learner.adaptive.search.draws import Draws
from learner.adaptive.search.interpolation import interpolate_if_dense, solve_linear
from learner.adaptive.search.probes import probe_count, probes
from learner.adaptive.search.shrink import Descent, shrink
from learner.adaptive.search.swaps import Swaps
from learner.adaptive.subcubes import flipped
from learner.errors import BudgetError
from learner.points import Bits, from_row, indicator, ones_of, support, to_row
from learner.polynomial import Monomial
from learner.randomness import Source
from learner.task import Task

# With no sparsity promised, a box that shows more monomials than this is taken not to be sparse.
MAX_MONOMIALS = 40_000
# Past this many, a promised degree is put to the test now and then.
MANY_MONOMIALS = 500


class TooManyMonomials(BudgetError):
    def __init__(self) -> None:
        super().__init__(
            f"the box seems to have more than {MAX_MONOMIALS:,} monomials (promise a sparsity to search further)"
        )


class SingleSearch:
    """After `patience` steps it stops guessing and takes certified steps. That needs a promised sparsity.

    It starts from the monomials in `found`. If not `probed`, it leaves most probes to the caller.
    """

    def __init__(
        self,
        f: Output,
        task: Task,
        source: Source,
        found: set[Monomial],
        patience: int | None = None,
        probed: bool = True,
    ) -> None:
        self._probed = probed
        self._task = task
        self._source = source
        self._draws = Draws(task.n, source)
        self._g = Residual(f, found)
        self._beliefs = Beliefs(task)
        self._doubts = Doubts(f)
        self._swaps = Swaps(self._g, task, self._doubts)
        self._step_began = 0
        self._patience = 100 + 20 * (task.sparsity or 0) if patience is None else patience
        self._steps = 0
        self.is_certified = False
        self._solved_linear = False
        self._interpolated = 0
        self._next_interpolation: float = 16
        self._next_disproof = 0
        self._degree_doubted = 0
        self._g.ask(0)
        for monomial in sorted(found, key=lambda monomial: (len(monomial), monomial))[-64:]:
            self._beliefs.observe(monomial, len(found), mistaken=False)

    def work(self, until: float = math.inf) -> bool:
        """Search until h keeps the promises and shows no fault, or else until so many questions have been asked."""
        g, s = self._g, self._task.sparsity
        while g.f.questions < until:
            if s is not None and self._steps >= self._patience and not self.is_certified:
                self.is_certified = True
                g.toggle_many(sorted(g.found))
            if not self.is_certified and len(g.found) <= (s or MAX_MONOMIALS) and self._swaps.step():
                self._doubt_degree()
                continue
            self._step_began = g.f.questions
            if (hit := self._find_hit()) is not None:
                self._step(hit)
            elif s is None or len(g.found) <= s:
                return True
            else:
                self._doubt(sorted(g.found))  # which costs less than the proof
                disprove_sparsity(g, s)
            self._steps += 1
        return False

    def correct(self, points: Bits) -> list[int]:
        """Take note of points at which h may be wrong, and say where it is."""
        return self._g.ask_many(points)

    def is_wrong(self) -> bool:
        """Whether h is known to be."""
        return self._g.samples.hits != 0

    def toggle(self, monomials: list[Monomial]) -> None:
        """Add to h what another search has found."""
        self._g.toggle_many(monomials)
        self._next_interpolation = math.inf  # growth reads the same monomials, and skips most others

    def _find_hit(self) -> int | None:
        g, task = self._g, self._task
        known = g.samples.lightest_hit()
        complete = len(g.found) == task.sparsity or (self._solved_linear and task.degree == 1)
        hit = known if complete else self._sample(known)
        if hit is not None:
            return hit
        count = probe_count(task, g.found, self._beliefs.mistakes, g.f.questions)
        for points in probes(g.monomials, task.n, count if self._probed else min(count, 12), self._source):
            if self._any_hit(points):
                return g.samples.lightest_hit()
        return None

    def _sample(self, known: int | None) -> int | None:
        """A hit that is likely to satisfy just one monomial, or else the `known` one."""
        beliefs = self._beliefs
        searched = 0.0  # how often any one monomial should have been satisfied by now
        known_share = math.inf if known is None else beliefs.share(known.bit_count())
        while searched < 2:
            density, share = beliefs.next_sample()
            # A known hit is free, but a heavy one satisfies many monomials and is slow to shrink.
            if known_share <= 1.5 * share:
                break
            point = self._draws.near(density, beliefs.sizes.mean)
            value = self._is_hit(point)
            beliefs.sampled(point.bit_count(), value)
            if value:
                return point
            searched += min(share, 0.5) + 0.02
        return known

    def _step(self, hit: int) -> None:
        g, s = self._g, self._task.sparsity
        self._doubt_degree()
        if s is None and len(g.found) > MAX_MONOMIALS:
            raise TooManyMonomials
        # Under noise a hit may turn out not to be one.
        if (shrunk := self._shrunk(hit)) is None or (point := self._kept_to_the_promises(shrunk[0], hit)) is None:
            return
        monomial, mistaken = ones_of(point), shrunk[1]
        self._doubts.observe(monomial)
        g.toggle(monomial)
        self._beliefs.observe(monomial, len(g.found), mistaken or monomial not in g.found)
        if self.is_certified:
            return
        self._swaps.observe(monomial, g.f.questions - self._step_began)
        if len(monomial) in (3, 5, 7) and self._steps.bit_count() == 1:
            # An odd number of the variables of a parity pass for a monomial, since no one of them can go alone.
            g.ask(1 << monomial[-1])
        self._interpolate()
        if s is not None and len(g.found) > s and self._steps >= self._next_disproof:
            self._doubt_sparsity(s)

    def _doubt(self, monomials: list[Monomial]) -> None:
        for points in flipped(indicator((), self._g.n), dict.fromkeys(monomials)):
            self._g.f.doubt(points)

    def _doubt_sparsity(self, s: int) -> None:
        """h has outgrown the promise, as wrong guesses also make it do for a while."""
        g = self._g
        if len(g.found) > 2 * s:
            self._next_disproof = self._steps + 1 + self._steps // 8
            disprove_sparsity(g, s)
        elif g.f.questions > 10 * (s + 2) * (s + 2) * self._steps:
            disprove_by_rank(g, s)  # it costs next to nothing beside steps as dear as these

    def _doubt_degree(self) -> None:
        """If h is large, and no promised sparsity will end the search of a box that is not sparse."""
        g, d, queries = self._g, self._task.degree, self._g.f.questions
        if d is None or self._task.sparsity is not None or len(g.found) <= MANY_MONOMIALS:
            return
        # This takes 2^(d+1) queries: at most one in a hundred of the run's, and ever fewer.
        if (queries - 1.25 * self._degree_doubted) / 100 >= 2 << min(d, g.n):
            self._degree_doubted = queries
            disprove_degree(g, d)

    def _is_hit(self, point: int) -> int:
        return self._g.ask(point)

    def _any_hit(self, points: Bits) -> bool:
        return 1 in self._g.ask_many(points)

    def _shrunk(self, hit: int) -> tuple[int, bool] | None:
        """A point below a hit that is likely to be a monomial, and whether the first guess at it was wrong."""
        g, beliefs = self._g, self._beliefs
        descent = Descent(g, hit)
        shrink(descent, beliefs)
        size = descent.point.bit_count()
        mistaken = (beliefs.wary or beliefs.sizes.chance(size) < 0.3) and descent.recheck()
        # A clean descent says nothing about other monomials. Any other may, as does every linear equation.
        if mistaken or beliefs.wary or size <= 1:
            g.samples.add(descent.trail)
        return descent.point, mistaken

    def _kept_to_the_promises(self, point: int, hit: int) -> int | None:
        g, s, d = self._g, self._task.sparsity, self._task.degree
        if not self.is_certified and (d is None or point.bit_count() <= d):
            return point
        # The steps below are proofs, which may not start from a guess.
        if not (g.ask(point) or g.ask(point := hit)):
            return None
        row = to_row(point, g.n)
        while d is not None and row.sum() > d:
            # One wrong answer, here, just below or at a new monomial, would cost 2^(d+1) queries and a false proof.
            ones = support(row)
            near = [ones, *(ones[:i] + ones[i + 1 :] for i in range(d + 1))]
            self._doubt([*near, *filter(set(ones).issuperset, g.monomials[-3:])])
            row = lower_or_disprove_degree(g, row, d)
        return from_row(certify(g, row, s) if self.is_certified and s is not None else row)

    def _solve_linear(self) -> None:
        solve_linear(self._g)

    def _interpolate(self) -> None:
        g, task, beliefs = self._g, self._task, self._beliefs
        left = math.inf if task.sparsity is None else task.sparsity - len(g.found)
        if not self._solved_linear and beliefs.sizes.mean < 1.05 and len(g.found) >= 4:
            # One variable in six is where finding them singly costs as much as asking each.
            expected = max(beliefs.remaining.estimate, 2 * len(g.found))
            if 6 * min(left, expected) > task.n:
                self._solved_linear = True
                self._solve_linear()
        elif len(g.found) >= self._next_interpolation and task.degree != 1:
            self._interpolated = interpolate_if_dense(g, self._interpolated, 8 * left)
            self._next_interpolation = len(g.found) * 9 // 8
