"""Theorem 4's change to Lemma 9: no relevant variable is searched for twice."""

from dataclasses import dataclass, field

from learner.boxes import Box
from learner.paper.lemma_09_reduce_variables import locate_variable
from learner.paper.searches import bisect, value, values
from learner.points import Bits, indicator


@dataclass
class KnownVariables:
    """Variables that queries have shown to be relevant, `limit` of them at most.

    Every search ends with a new one, on any box, so there are at most `limit` searches however often
    `locate` is called. Only a search has a cost that grows with n.
    """

    limit: int
    known: set[int] = field(default_factory=set)

    def locate(self, f: Box, a: Bits, members: tuple[int, ...]) -> int | None:
        """One of `members` that f depends on, given a point `a` that is 0 on all of them."""
        old = tuple(member for member in members if member in self.known)
        new = tuple(member for member in members if member not in self.known)
        with_old = a | indicator(old, f.n)
        at_a, at_old, at_all = values(f, a, with_old, a | indicator(members, f.n))
        if old and at_old != at_a:
            return bisect(f, a, at_a, old)
        if not new or at_all == at_old or len(self.known) >= self.limit:
            return None
        variable = locate_variable(f, with_old, new)
        if variable is None or value(f, with_old | indicator([variable], f.n)) == at_old:
            # Two relevant variables share the bucket, and then Lemma 7 may name any variable or none.
            variable = bisect(f, with_old, at_old, new)
        self.known.add(variable)
        return variable
