"""Theorem 4's change to Lemma 9: no relevant variable is searched for twice."""

from dataclasses import dataclass

from learner.boxes import Box
from learner.paper.buckets import NO_VARIABLE, size
from learner.paper.lemma_09_reduce_variables import locate_variable
from learner.paper.searches import bisect, three_values, value
from learner.points import Bits, indicator


@dataclass
class KnownVariables:
    """Variables that queries have shown to be relevant, `limit` of them at most.

    Every search ends with a new one, on any box, so there are at most `limit` searches however often
    `locate` is called. Only a search has a cost that grows with n.
    """

    limit: int
    known: Bits

    def locate(self, f: Box, a: Bits, members: Bits) -> int:
        """One of `members` that f depends on, if setting them all to 1 changes f(a)."""
        old = members & self.known
        new = members ^ old
        with_old = a | old
        at_a, at_old, at_all = three_values(f, a, with_old, a | members)
        # An empty set changes the answer only of a box that contradicts itself.
        if at_old != at_a and size(old) > 0:
            return bisect(f, a, at_a, old)
        if at_all == at_old or size(new) == 0 or size(self.known) >= self.limit:
            return NO_VARIABLE
        variable = search(f, with_old, at_old, new)
        self.known = self.known | indicator([variable], f.n)
        return variable


def search(f: Box, a: Bits, at_a: int, members: Bits) -> int:
    """What `bisect` gives, and as a rule in fewer rounds."""
    variable = locate_variable(f, a, members)
    if variable != NO_VARIABLE:
        at_variable = value(f, a | indicator([variable], f.n))
        if at_variable != at_a:
            return variable
    # Two relevant variables share the bucket, and then Lemma 7 may name any variable or none.
    return bisect(f, a, at_a, members)
