"""When swaps are tried, and how their hits become monomials."""

from collections import defaultdict
from dataclasses import dataclass

import numpy as np

from learner.adaptive.residual import Residual
from learner.adaptive.search.doubts import Doubts
from learner.adaptive.search.swaps.ledger import Ledger
from learner.adaptive.search.swaps.ranking import candidates
from learner.adaptive.search.swaps.sets import facet_keys, facets_of, keys_of, no_sets
from learner.adaptive.search.turns import multiply_out
from learner.polynomial import Monomial
from learner.polynomial.monomials import Indices
from learner.task import Task

_LARGEST = 24
_FIRST_LOOK, _FIRST_BATCH, _FEWEST_NEWS = 48, 32, 8
# The queries that a monomial takes singly once the easy ones have been found, at the least.
_LOWEST_PRICE = 12
# One hit in so many is looked at more closely.
_SAMPLE = 16
# A size with fewer monomials than this is likely to have only wrong guesses.
_FEWEST_MONOMIALS = 4
# The questions that a step may lose: so many, and so many more for each candidate.
_STAKE, _STAKE_EACH = 1024, 8
# Beyond those, a step makes the run at most so many times as long.
_LONGEST_STEP = 1.25


@dataclass
class Prospects:
    """A size is tried once it has gained the `awaited` number of monomials, which grows with each try that fails."""

    news: int = 0
    awaited: float = _FEWEST_NEWS
    backoff: float = 1


class Swaps:
    """It waits until single steps have found enough monomials that share facets, and then takes turns with them."""

    def __init__(self, g: Residual, task: Task, doubts: Doubts) -> None:
        self._g, self._doubts, self._round_cost = g, doubts, task.round_cost
        self._largest = min(task.n if task.degree is None else task.degree, _LARGEST)
        self._ledger: Ledger | None = None
        self._steps = 0
        self._price = 0.0  # the queries of a single step, lately
        self._dearness = min(1 + task.round_cost, 32)  # each of those is a round too
        self._next_look: float = _FIRST_LOOK
        self._sizes: defaultdict[int, Prospects] = defaultdict(Prospects)
        self._waiting, self._batch = no_sets(0), 0
        self._began = 0, 0  # the questions and the length of the journal when this step did

    def observe(self, monomial: Monomial, questions: int) -> None:
        """Take note of a single step."""
        self._steps += 1
        self._price += (questions - self._price) / min(self._steps, 32)
        self._note(len(monomial), weight := min(self._dearness, 8))
        if not self._ledger and self._steps * weight >= self._next_look:
            self._next_look *= 1.5
            if multiply_out(self._g.found):
                self._ledger = Ledger(self._g, self._largest)

    def step(self) -> bool:
        """Ask a batch of candidates or choose the next ones, unless it is the turn of single steps."""
        if not (ledger := self._ledger):
            return False
        self._began = self._g.f.questions, len(self._g.journal)
        if len(self._waiting):
            self._ask_batch(ledger)
            return True
        shares = {size: each.news / each.awaited for size, each in self._sizes.items() if 2 <= size <= self._largest}
        if is_due := max(shares.values(), default=0) >= 1:
            self._choose(ledger, max(shares, key=shares.__getitem__))
        return is_due

    def _note(self, size: int, count: int) -> None:
        self._sizes[size].news += count
        self._sizes[size + 1].news += count

    def _choose(self, ledger: Ledger, size: int) -> None:
        ledger.catch_up()
        self._resolve(ledger, size)
        monomials, smaller, before = ledger.monomials(size), ledger.monomials(size - 1), self._sizes[size]
        awaited = (_FEWEST_NEWS + (len(monomials) + len(smaller)) / 32) * before.backoff
        self._sizes[size] = Prospects(0, awaited, 1.5 * before.backoff)
        if len(monomials) >= _FEWEST_MONOMIALS:
            ranked = candidates(monomials, smaller, ledger.width)
            self._waiting = ranked[ledger.are_new(keys_of(ranked), size)]
            self._batch = _FIRST_BATCH + 4 * min(self._round_cost, len(monomials))

    def _ask_batch(self, ledger: Ledger) -> None:
        """The batches double for as long as they are clearly cheaper than single steps."""
        g, size = self._g, self._waiting.shape[1]
        batch, self._waiting = np.split(self._waiting, [self._batch])
        self._batch = min(2 * self._batch, max(self._batch, len(g.found) // 4))
        ledger.catch_up()
        ledger.ask(batch)
        self._resolve(ledger, size)
        if self._loss(0.7) > 0:
            self._waiting = no_sets(0)
        else:
            self._sizes[size].backoff = 1

    def _loss(self, share: float) -> float:
        """The questions of this step, less a share of those that its monomials would have taken singly."""
        g, (questions, known) = self._g, self._began
        singly = max(self._price, _LOWEST_PRICE) * self._dearness * (len(g.journal) - known)
        return g.f.questions - questions - share * singly

    def _may_go_on(self) -> bool:
        """Below a large wrong guess nearly every set is a hit. So it is below true ones where growth is far cheaper."""
        stake = _STAKE + _STAKE_EACH * self._batch + self._round_cost
        return self._loss(1) < stake and self._g.f.questions < stake + _LONGEST_STEP * self._began[0]

    def _resolve(self, ledger: Ledger, size: int) -> None:
        """A hit is taken for a monomial once none of its facets is a hit.

        Three unknown monomials that differ in one variable pass for their union. So some hits have the facets of
        their facets asked too, and more of them if that finds anything. Such unions would breed otherwise.
        """
        stride = _SAMPLE if size > 2 else 0
        while self._may_go_on() and len(hits := ledger.hits(size)):
            if self._ask_facets(ledger, hits):
                continue
            if not stride:
                self._doubts.observe(*ledger.adopt_hits(size))
                self._note(size, len(hits))
                return
            known = len(self._g.journal)
            if self._ask_facets(ledger, facets_of(hits[::stride])):
                self._resolve(ledger, size - 1)
            stride = stride // 4 if len(self._g.journal) > known else 0
        if self._loss(1) > _STAKE and len(hits := ledger.hits(size)):
            self._g.ask_many(ledger.rows(hits[:1]))  # single steps go on from the lightest of these

    def _ask_facets(self, ledger: Ledger, sets: Indices) -> bool:
        """Say whether any were new."""
        size = sets.shape[1] - 1
        keys, firsts = np.unique(facet_keys(sets), return_index=True)
        if len(new := firsts[ledger.are_new(keys, size)]):
            ledger.ask(facets_of(sets)[new])
            self._resolve(ledger, size)
        return bool(len(new))
