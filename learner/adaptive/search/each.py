"""One search for each output. They take turns, so an output that is not sparse cannot use up the others' budget."""

import math
from collections.abc import Iterator, Sequence

from learner.adaptive.memory import Memory
from learner.adaptive.search import single
from learner.adaptive.search.noisy import NoisySearch
from learner.adaptive.search.together.levels import far_from_sparse
from learner.errors import BudgetError, PromiseError, RunError
from learner.points import Bits
from learner.polynomial import Monomial, Polynomial
from learner.randomness import Source
from learner.task import Task

_FIRST_TURN = 1 << 14


class EachOutput:
    """`open` lists the outputs that have not been given up. If not `probed`, the caller probes all at once."""

    def __init__(self, f: Memory, task: Task, source: Source, found: list[set[Monomial]], probed: bool = True) -> None:
        self._f = f
        self._task = task
        self._source = source
        self._found = found
        self._probed = probed
        self._searches: dict[int, single.Search] = {}
        self._errors: dict[int, RunError] = {}
        self._is_screened = task.sparsity is not None or len(found) == 1
        self._left = list(range(len(found)))
        self.open = list(range(len(found)))
        self.most = single.MAX_MONOMIALS if task.sparsity is None else task.sparsity

    def propose(self) -> Sequence[Polynomial | RunError]:
        turns = self.turns()
        while self._left:
            turn = next(turns)
            self._left = [j for j in self._left if j in self.open and not self.advance(j, turn)]
        return self.entries()

    def correct(self, points: Bits) -> None:
        self._left = [j for j in self.open if 1 in self._search(j).correct(points)] or list(self.open)

    def entries(self) -> list[Polynomial | RunError]:
        return [self._errors.get(j) or Polynomial(monomials) for j, monomials in enumerate(self._found)]

    def turns(self) -> Iterator[float]:
        """How many questions each output may ask in its first turn, in its second, and so on."""
        turn = max(min(_FIRST_TURN, self._f.budget // (4 * len(self._found))), 64)
        while True:
            yield turn if len(self.open) > 1 else math.inf
            turn *= 3

    def advance(self, output: int, questions: float) -> bool:
        """Search for about so many questions, and say whether that was the end of it."""
        try:
            if self._search(output).work(self._f.questions + questions):
                return True
        except (PromiseError, single.TooManyMonomials) as error:
            self._give_up(output, error)
            return True
        if len(self._found[output]) > single.MANY_MONOMIALS:
            self.drop_the_hopeless()
        return False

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
                    self._give_up(output, single.TooManyMonomials())

    def has_begun(self, output: int) -> bool:
        return output in self._searches

    def forget(self, output: int) -> None:
        """Drop an output's search, because its hypothesis was changed from outside."""
        self._searches.pop(output, None)

    def _search(self, output: int) -> single.Search:
        if output not in self._searches:
            kind = NoisySearch if self._task.noise else single.Search
            f = self._f.output(output, settled=True)
            self._searches[output] = kind(f, self._task, self._source, self._found[output], probed=self._probed)
        return self._searches[output]

    def _give_up(self, output: int, reason: BudgetError | PromiseError) -> None:
        self._errors[output] = reason.with_traceback(None)
        self.open = [j for j in self.open if j != output]
        self.forget(output)
