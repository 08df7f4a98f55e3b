"""One search for each output. They take turns, so an output that is not sparse cannot use up the others' budget."""

from collections.abc import Collection, Iterator, Sequence
from functools import cache, partial

import numpy as np

from learner.adaptive.glitches import shared_roots
from learner.adaptive.memory import Memory
from learner.adaptive.search import single
from learner.adaptive.search.growth import Growth
from learner.adaptive.search.noisy import NoisySearch
from learner.adaptive.search.together.levels import far_from_sparse, of_low_degree
from learner.adaptive.search.turns import Left, OutOfPatience, Turns
from learner.errors import BudgetError, PromiseError, RunError
from learner.points import Bits, batch_limit, indicator, to_rows
from learner.polynomial import Monomial, Polynomial
from learner.polynomial.core import wrap
from learner.randomness import Source
from learner.task import Task

_SHORT_GROWTH = 1 << 13


class EachOutput:
    """`open` lists the outputs that have not been given up. If not `probed`, the caller probes all at once."""

    def __init__(self, f: Memory, task: Task, source: Source, found: list[set[Monomial]], probed: bool = True) -> None:
        self._f = f
        self._task = task
        self._source = source
        self._found = found
        self._probed = probed
        self._searches: dict[int, single.SingleSearch] = {}
        self.errors: dict[int, RunError] = {}
        self._is_screened = task.sparsity is not None or len(found) == 1
        self._left = set(range(len(found)))
        self.schedule = Turns(f, found, cache(partial(of_low_degree, f, source)))
        self.open = list(range(len(found)))
        self.most = single.MAX_MONOMIALS if task.sparsity is None else task.sparsity
        self.growth = Growth(f, task, found, self.most)
        self._next_growth = 0.0
        self._next_doubt = 128.0 + task.round_cost
        self._doubted: set[Monomial] = set()
        self.changed: dict[int, list[Monomial]] = {}  # what growth has added to each output

    def propose(self) -> Sequence[Polynomial | RunError]:
        for output, questions in self.turns(lambda: [j for j in self.open if j in self._left]):
            if self.advance(output, questions):
                self._left.remove(output)
            self._left.update(self.changed)
            self.changed.clear()
        return self.entries()

    def correct(self, points: Bits) -> None:
        self._left = {j for j in self.open if 1 in self._search(j).correct(points)} or set(self.open)

    def entries(self) -> list[Polynomial | RunError]:
        return [self.errors.get(j) or wrap(frozenset(monomials)) for j, monomials in enumerate(self._found)]

    def turns(self, left: Left) -> Iterator[tuple[int, float]]:
        """The outputs to advance, each with its questions, until all are finished or given up."""

        def worthwhile() -> Sequence[int]:
            for output in self.schedule.hopeless(left()):
                self.give_up(output, OutOfPatience())
            return left()

        return self.schedule.among(worthwhile)

    def advance(self, output: int, questions: float, *, grows: bool = True) -> bool:
        """Search for about so many questions, and say whether that was the end of it."""
        f, end = self._f, self._f.questions + questions
        # Growth may be serving other outputs, so it gets half of the turn, unless that is the leader's and short.
        share = max(questions / 2, min(_SHORT_GROWTH, f.budget / 64) if output == self.schedule.leader else 0)
        try:
            while output in self.open and f.questions < end:
                known = len(self._found[output])
                is_done = self._search(output).work(min(end, self._next_growth) if grows else end)
                self.schedule.monomials += len(self._found[output]) - known
                if is_done:
                    self.changed.pop(output, None)
                    return True
                wrong = [output] * self._search(output).is_wrong()
                # Only single steps look for a false promise, so they get their turn.
                start = f.questions
                while grows and self.grow(wrong, start + share - f.questions) and f.questions < 1.5 * start:
                    pass
                share -= f.questions - start
        except (PromiseError, single.TooManyMonomials) as error:
            if isinstance(error, PromiseError):
                self._doubt_the_first(error)
            self.give_up(output, error)
            return True
        return False

    def grow(self, wrong: Collection[int], most: float) -> bool:
        """Let all outputs gain from the monomials that are known, for one round, and say whether that was tried."""
        if not self._is_screened and max(map(len, self._found)) > single.MANY_MONOMIALS:
            self.drop_the_hopeless()
        self._doubt_roots()
        # Certified steps prove something of h, which nothing else may then change.
        free = {j for j in self.open if not (j in self._searches and self._searches[j].is_certified)}
        self.growth.idle = self.schedule.waiting - {self.schedule.leader}
        has_asked = self.growth.step(free, wrong, most, self._toggle)
        self._next_growth = 40 + self._f.questions * (1 + 1 / 64)
        return has_asked

    def correct_output(self, output: int, points: Bits) -> None:
        """Take note of points at which one output is wrong, if the box confirms them."""
        self._f.doubt(points)
        self._search(output).correct(points)

    def drop_the_hopeless(self) -> None:
        """Give up on the outputs that a sample shows to be far from sparse. It is taken once."""
        if not self._is_screened:
            self._is_screened = True
            for output in far_from_sparse(self._f, self.most, self._task.degree, self._source):
                if output in self.open:
                    self.give_up(output, single.TooManyMonomials())

    def has_begun(self, output: int) -> bool:
        return output in self._searches

    def forget(self, *outputs: int) -> None:
        """Drop the searches of some outputs, because their hypotheses were changed from outside."""
        for output in outputs:
            self._searches.pop(output, None)

    def _doubt_roots(self) -> None:
        """Whenever the largest hypothesis has grown by half, ask whether it grows from a wrong answer."""
        if len(largest := max(self._found, key=len)) >= self._next_doubt and not self._task.noise:
            self._next_doubt = 1.5 * len(largest) + self._task.round_cost
            if new := [root for root in shared_roots(largest, 8) if root not in self._doubted]:
                self._doubted.update(new)
                self._f.doubt(np.array([indicator(root, self._f.n) for root in new]))

    def _doubt_the_first(self, proof: PromiseError) -> None:
        """One wrong answer may be behind it, and would go on misleading the other outputs."""
        f = self._f
        is_cheap = 0 < len(proof.evidence) <= min(batch_limit(f.n), f.left / 16)
        if is_cheap and not self.errors and f.outputs > 1 and not self._task.noise:
            f.doubt(to_rows([point for point, _ in proof.evidence], f.n))

    def _toggle(self, output: int, monomials: list[Monomial]) -> None:
        self.changed.setdefault(output, []).extend(monomials)
        self.schedule.monomials += len(monomials) / 32  # they come that much more cheaply
        if output in self._searches:
            self._searches[output].toggle(monomials)
        else:
            self._found[output].symmetric_difference_update(monomials)

    def _search(self, output: int) -> single.SingleSearch:
        if output not in self._searches:
            kind = NoisySearch if self._task.noise else single.SingleSearch
            f = self._f.output(output, settled=True)
            self._searches[output] = kind(f, self._task, self._source, self._found[output], probed=self._probed)
        return self._searches[output]

    def give_up(self, output: int, reason: BudgetError | PromiseError) -> None:
        self.errors[output] = reason.with_traceback(None)
        self.open = [j for j in self.open if j != output]
        self.schedule.given_up.add(output)
        self.forget(output)
