"""Theorem 4's change to Lemma 9: no relevant variable is searched for twice."""

from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np

from learner.boxes import Box
from learner.paper.hashing import locate_variable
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
        old = [member for member in members if member in self.known]
        new = tuple(member for member in members if member not in self.known)
        with_old = a | indicator(old, f.n)
        at_a, at_old, at_all = f.ask_many(np.array([a, with_old, a | indicator(members, f.n)]))
        if old and at_old != at_a:
            return _bisect(f, a, at_a, old)
        if not new or at_all == at_old or len(self.known) >= self.limit:
            return None
        variable = locate_variable(f, with_old, new)
        if variable is None or _value_with(f, with_old, [variable]) == at_old:
            # Two relevant variables share the box, and then Lemma 7 may name any variable or none.
            variable = _bisect(f, with_old, at_old, new)
        self.known.add(variable)
        return variable


def _value_with(f: Box, a: Bits, ones: Sequence[int]) -> int:
    return int(f.ask_many((a | indicator(ones, f.n))[None])[0])


def _bisect(f: Box, a: Bits, at_a: int, members: Sequence[int]) -> int:
    """A member at which f changes as they are set to 1 in turn, given that setting them all changes it."""
    same, changed = 0, len(members)
    while changed - same > 1:
        middle = (same + changed) // 2
        if _value_with(f, a, members[:middle]) == at_a:
            same = middle
        else:
            changed = middle
    return members[same]
