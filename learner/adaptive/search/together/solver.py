"""Which candidate terms to try for which output, given what is known of it and of the others."""

from collections.abc import Iterator, Mapping, Sequence

import numpy as np

from learner.adaptive.search.together.equations import (
    MOST_TERMS,
    Plan,
    Product,
    cliques,
    equations_needed,
    expand,
    extended,
    products,
    solve,
)
from learner.adaptive.search.together.sheet import Sheet
from learner.adaptive.search.together.supports import Support
from learner.adaptive.subcubes import flipped
from learner.polynomial import Monomial
from learner.randomness import Source
from learner.task import Task

# With this many more equations than terms, a wrong plan has no solution.
_SPARE = 16
_MOST_KIN = 32
_RETRIES = 6


class Solver:
    """`supports` are the caller's to fill. `equations` counts the points of the sheet that are as good as uniform."""

    def __init__(self, sheet: Sheet, task: Task, source: Source, most: int) -> None:
        self._sheet = sheet
        self._source = source
        self._degree = task.n if task.degree is None else task.degree
        self._most = most
        self.supports: dict[int, Support] = {}
        self.equations = 0
        self._variables: dict[int, frozenset[int]] = {}
        self._wrong: set[int] = set()
        self._failed: set[tuple[int, object]] = set()
        self._effort = 0

    def solve(self, outputs: Sequence[int], allowance: int = 0) -> set[int]:
        """Solve what can be solved for about `allowance` more queries, and say which outputs that was."""
        sheet, affordable = self._sheet, self.equations + min(allowance, self._sheet.room)
        before = set(sheet.wrong(outputs))
        sheet.doubt_lone_errors(before)
        self._variables = {j: self._variables_of(j, j in before) for j in outputs} if before else {}
        self._wrong, count = set(before), 0
        # Each output that is solved may help with others.
        while self._wrong and len(self._wrong) != count and self._has_time():
            count = len(self._wrong)
            options = [(plan, j) for j in sorted(self._wrong) for plan in self._plans(j)]
            for plan, j in sorted(options, key=lambda option: option[0].size):
                if self._need(plan, j) <= affordable and j in self._wrong and self._has_time():
                    self._try(plan, j)
        return before - self._wrong

    def lacks_equations(self, output: int) -> bool:
        return self._has_time() and any(self._need(plan, output) > self.equations for plan in self._plans(output))

    def _need(self, plan: Plan, output: int) -> int:
        return equations_needed(plan.size, len(self._variables[output])) + _SPARE

    def _has_time(self) -> bool:
        """An elimination takes the square of its terms. Those that fail are kept in step with the answers."""
        return self._effort < (1 << 24) + 40 * self._sheet.f.questions * self._sheet.f.outputs

    def _variables_of(self, output: int, is_wrong: bool) -> frozenset[int]:
        felt = frozenset(self.supports[output].variables if output in self.supports else ())
        return felt if felt and not is_wrong else felt.union(*self._sheet.found[output])

    def _plans(self, output: int) -> list[Plan]:
        plans = self._candidates(output)
        return [plan for plan in plans if plan.size <= MOST_TERMS and (output, plan.name) not in self._failed]

    def _candidates(self, output: int) -> Iterator[Plan]:
        found, own, support = self._sheet.found, self._variables[output], self.supports.get(output)
        variables = [*support.variables, *sorted(own.difference(support.variables))] if support else sorted(own)
        # A variable that the walk has missed may have come to light since.
        if support and (not support.unexplained or len(variables) > len(support.variables)):
            for size in range(1, min(self._degree, len(variables), 11) + 1):
                yield products(variables, size)
        if self._degree <= 2 or not (support or _nest(found[output])) or not self._has_time():
            return
        self._effort += 16 * len(self._variables)
        kin = _kin(own, self._variables)
        is_small = sum(len(found[j]) for j in kin) <= _MOST_KIN * MOST_TERMS
        seen = {monomial for j in kin if is_small for monomial in found[j] if own.issuperset(monomial)}
        self._effort += 40 * len(seen)
        if len(seen) > len(own) and _nest(seen) and (plan := cliques(seen.union((i,) for i in own), self._degree)):
            yield plan
        solved = [j for j in kin if j not in self._wrong] if support else []
        for count in sorted({min(count, len(solved)) for count in (4, 12, _MOST_KIN)} - {0}):
            # A variable of theirs may cancel in this output, and is then needed to say so.
            others = sorted(frozenset().union(*(self._variables[j] for j in solved[:count])) - own)
            yield (plan := products([*variables, *(self._sheet.n + j for j in solved[:count]), *others], 2))
            # What has been shifted out of a register lives on as a part of other outputs.
            small = (found[j] for j in (output, *solved[:count]) if len(found[j]) <= MOST_TERMS)
            yield extended(plan, set().union(*small))

    def _try(self, plan: Plan, output: int) -> None:
        """Solve an output by a plan, and with it any others in the same variables."""
        sheet, own = self._sheet, self._variables[output]
        if (output, plan.name) in self._failed:
            return
        if (lack := self._need(plan, output) - self.equations) > 0:
            sheet.ask(self._source.bits(1 / 2, lack, sheet.n))
            self.equations += lack
        terms = list(plan.terms())
        group = [output, *(j for j in sorted(self._wrong) if j != output and self._variables[j] <= own)]
        for _ in range(_RETRIES):
            solution = solve(sheet.equations, terms, group, self._source)
            # Outputs obey true identities, but no sum of monomials is 0 at its smallest one.
            if solution.sums and solution.unseen and all(term[-1:] < (sheet.n,) for term in terms):
                sheet.ask(np.concatenate(list(flipped(np.zeros(sheet.n, np.uint8), solution.unseen))))
                continue
            group = [j for j, chosen in solution.sums.items() if self._is_refuted(j, chosen)]
            if output not in group:
                break
        if output in self._wrong:
            self._effort += solution.tried * solution.tried
            self._failed.update((j, plan.name) for j in self._wrong if self._variables[j] <= own)

    def _is_refuted(self, output: int, terms: Sequence[Product]) -> bool:
        """Adopt a solution if it keeps the promises, unless the sheet refutes it. That gives one more equation."""
        sheet = self._sheet
        monomials = expand(terms, sheet.n, sheet.found)
        if monomials is None or len(monomials) > self._most or max(map(len, monomials), default=0) > self._degree:
            return False
        change = monomials ^ sheet.found[output]
        sheet.toggle(output, change)
        if not sheet.wrong([output]):
            self._wrong.remove(output)
            return False
        point = sheet.light_error(output)
        sheet.toggle(output, change)
        sheet.ask(point)
        return True


def _nest(monomials: set[Monomial]) -> bool:
    """Whether a fair share of some monomials are another one times a variable."""
    nested = sum(len(m) > 1 and (m[1:] in monomials or m[:-1] in monomials) for m in monomials)
    return 8 * nested > len(monomials)


def _kin(own: frozenset[int], variables: Mapping[int, frozenset[int]]) -> list[int]:
    """The outputs that have most of their variables among these, the closest first."""
    shared = {j: len(own & other) for j, other in variables.items() if len(other) > 1}
    kin = [j for j, count in shared.items() if 5 * count >= 3 * len(variables[j])]
    return sorted(kin, key=lambda j: len(variables[j]) - 2 * shared[j])[:_MOST_KIN]
