"""Which candidate terms to try for which output, given what is known of it and of the others."""

from collections.abc import Iterator, Mapping, Sequence
from heapq import nsmallest

import numpy as np

from learner.adaptive.search.portable import log
from learner.adaptive.search.together.copies import Copies
from learner.adaptive.search.together.equations import (
    MOST_TERMS,
    Plan,
    Product,
    cliques,
    equations_needed,
    extended,
    products,
    solve,
)
from learner.adaptive.search.together.relations import Relations
from learner.adaptive.search.together.sheet import Sheet
from learner.adaptive.search.together.supports import Support
from learner.adaptive.subcubes import flipped
from learner.points import from_row
from learner.polynomial import Monomial
from learner.randomness import Source
from learner.task import Task

# With this many more equations than terms, a wrong plan has no solution.
_SPARE = 16
_MOST_KIN = 32
_RETRIES = 6
_STRONGEST = 12
_SMALL_PLAN = 128
# What equations have not solved after so many questions, they seldom do.
_LONG_RUN = 1 << 15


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
        self._written_in: dict[int, frozenset[int]] = {}  # the variables that each solution names
        self._wrong: set[int] = set()
        self._failed: set[object] = set()
        self._effort = 0
        self._relations = Relations(sheet, source)
        self.copies = Copies(sheet, most)
        self._may_give_up = task.sparsity is None  # a false promise needs a proof

    def solve(self, outputs: Sequence[int], allowance: int = 0) -> set[int]:
        """Solve what can be solved for about `allowance` more queries, and say which outputs that was."""
        sheet, affordable = self._sheet, self.equations + min(allowance, self._sheet.room)
        outputs = [j for j in outputs if j not in sheet.oversized]
        sheet.doubt_lone_errors(outputs)
        before = set(sheet.wrong(outputs))
        self._relations.forget(before)
        known = sorted({*outputs, *sheet.oversized}) if before else []
        self._variables = {j: self._variables_of(j, j in before) for j in known}
        self._written_in = {
            j: self._written_in.get(j) or frozenset().union(*sheet.found[j]) for j in known if j not in before
        }
        self._wrong, count = before - self.copies.spread([j for j in outputs if j not in before], before), 0
        while self._wrong and len(self._wrong) != count and self._has_time(0):
            count, largest = len(self._wrong), MOST_TERMS
            options = [(plan, j) for j in sorted(self._wrong) for plan in self._plans(j)]
            for plan, j in sorted(options, key=lambda option: option[0].size):
                is_due = plan.size <= largest and j in self._wrong and self._has_time(plan.size)
                if is_due and self._need(plan, j) <= affordable:
                    self._try(plan, j)
                    if j not in self._wrong:
                        # It may give others smaller plans than they have.
                        largest = min(largest, 2 * plan.size + 64)
                        solved = sorted(before - self._wrong - sheet.oversized.keys())
                        self._wrong -= self.copies.spread(solved, self._wrong)
        return before - self._wrong

    def lacks_equations(self, output: int) -> bool:
        return self._has_time() and any(self._need(plan, output) > self.equations for plan in self._plans(output))

    def _need(self, plan: Plan, output: int) -> int:
        need = equations_needed(plan.size, len(self._variables[output])) + _SPARE
        return need * 5 // 4 if self._sheet.glances else need

    def _has_time(self, terms: int = MOST_TERMS) -> bool:
        """An elimination takes the square of its terms. Those that fail are kept in step with the answers, and large
        ones may use only part of that time."""
        f = self._sheet.f
        allowed = (1 << 24) + 40 * min(f.questions, _LONG_RUN + f.questions / 16) * f.outputs
        return self._effort < (1.5 * allowed if terms <= _SMALL_PLAN else allowed)

    def _variables_of(self, output: int, is_wrong: bool) -> frozenset[int]:
        felt = frozenset(self.supports[output].variables if output in self.supports else ())
        return felt if felt and not is_wrong else felt.union(*self._sheet.found[output])

    def _plans(self, output: int) -> list[Plan]:
        plans = self._candidates(output)
        return [plan for plan in plans if plan.size <= MOST_TERMS and self._key(output, plan) not in self._failed]

    def _key(self, output: int, plan: Plan) -> object:
        """After a glance two wrong answers may fail a plan, so it gets a new try whenever there are a quarter more."""
        return output, plan.name, self._sheet.glances and int(4 * log(self._sheet.equations.count))

    def _candidates(self, output: int) -> Iterator[Plan]:
        found, own, support = self._sheet.found, self._variables[output], self.supports.get(output)
        variables = [*support.variables, *sorted(own.difference(support.variables))] if support else sorted(own)
        # A variable that the walk has missed may have come to light since.
        if support and (support.is_whole or len(variables) > len(support.variables)):
            for size in range(1, min(self._degree, len(variables), 11) + 1):
                yield products(variables, size)
        if self._degree > 2 and support and (links := self._links(strongest := support.variables[::-1][:_STRONGEST])):
            yield products([*strongest, *(self._sheet.n + j for j in links)], 2)
        if self._degree <= 2 or not (support or _nest(found[output])) or not self._has_time():
            return
        self._effort += 16 * len(self._variables)
        kin = _kin(own, self._variables)
        is_small = sum(len(found[j]) for j in kin) <= _MOST_KIN * MOST_TERMS
        seen = {monomial for j in kin if is_small for monomial in found[j] if own.issuperset(monomial)}
        self._effort += 40 * len(seen)
        is_worth = len(own) < len(seen) <= MOST_TERMS and _nest(seen)
        if is_worth and (plan := cliques(seen.union((i,) for i in own), self._degree)):
            yield plan
        solved = [j for j in kin if j not in self._wrong] if support else []
        for count in sorted({min(count, len(solved)) for count in (4, 12, _MOST_KIN)} - {0}):
            # A variable of theirs may cancel in this output, and is then needed to say so.
            others = sorted(frozenset().union(*(self._variables[j] for j in solved[:count])) - own)
            yield (plan := products([*variables, *(self._sheet.n + j for j in solved[:count]), *others], 2))
            # What has been shifted out of a register lives on as a part of other outputs.
            small = (found[j] for j in (output, *solved[:count]) if len(found[j]) <= MOST_TERMS)
            yield extended(plan, set().union(*small))

    def _links(self, variables: Sequence[int]) -> list[int]:
        """The solved outputs that are written in most of these variables, as the last link of a carry chain is."""
        self._effort += 4 * len(self._written_in)
        shared = {j: count for j, own in self._written_in.items() if (count := len(own.intersection(variables))) > 1}
        return nsmallest(3, shared, lambda j: (-shared[j], len(self._written_in[j])))

    def _try(self, plan: Plan, output: int) -> None:
        """Solve an output by a plan, and with it any others in the same variables."""
        sheet, own = self._sheet, self._variables[output]
        if self._key(output, plan) in self._failed:
            return
        if (lack := self._need(plan, output) - self.equations) > 0:
            sheet.ask(self._source.bits(1 / 2, lack, sheet.n))
            self.equations += lack
        terms, equations = list(plan.terms()), sheet.equations
        # After a glance each output has equations of its own.
        alike = [output] if sheet.glances else [j for j in sorted(self._wrong) if self._variables[j] <= own]
        group, skipped = sorted(alike, key=lambda j: j != output), self._spare(plan, output)
        for _ in range(_RETRIES):
            used = (1 << equations.count) - 1 & ~skipped & ~equations.unsure[output]
            answers = {j: equations.answers[j] for j in group}
            solution = solve(sheet.factors(terms, equations), terms, answers, used, self._source)
            if solution.suspects and sheet.glances:
                skipped |= 1 << solution.suspects[0]
                continue
            if solution.suspects:
                sheet.f.doubt(equations.points(solution.suspects))
            # Outputs obey true identities, but no sum of monomials is 0 at its smallest one.
            if solution.sums and solution.unseen and all(term[-1:] < (sheet.n,) for term in terms):
                sheet.ask(np.concatenate(list(flipped(np.zeros(sheet.n, np.uint8), solution.unseen))))
                continue
            group = [j for j, chosen in solution.sums.items() if self._is_refuted(j, chosen)]
            if output not in group:
                break
        if output in self._wrong:
            self._effort += solution.tried * (solution.tried + 256)
            self._failed.update(self._key(j, plan) for j in alike)

    def _spare(self, plan: Plan, output: int) -> int:
        """Equations that are better left out, since after a glance each is one more chance of a wrong one."""
        if not self._sheet.glances:
            return 0
        share = min(1.2 * self._need(plan, output) / self.equations, 1)
        return from_row(self._source.bits(1 - share, self._sheet.equations.count))

    def _is_refuted(self, output: int, terms: Sequence[Product]) -> bool:
        """Adopt a solution if it keeps the promises, unless the sheet refutes it."""
        sheet = self._sheet
        if self._misses(output, terms):
            return True
        monomials = self._relations.expand(output, terms, self._most)
        if monomials is None and self._may_give_up and output in self._relations.oversized:
            sheet.oversized[output] = terms
        elif monomials is None:
            return self._misses(output, terms)  # expanding may have asked more points
        elif len(monomials) > self._most or max(map(len, monomials), default=0) > self._degree:
            return False
        else:
            sheet.toggle(output, monomials ^ sheet.found[output])
        self._wrong.remove(output)
        self._written_in[output] = frozenset(factor for term in terms for factor in term if factor < sheet.n)
        return False

    def _misses(self, output: int, terms: Sequence[Product]) -> bool:
        """Whether a solution is wrong on the sheet. That gives one more equation."""
        if errors := self._sheet.errors_of(output, terms):
            if not self._sheet.f.task.noise:
                self._sheet.doubt_if_lone(errors)
            self._sheet.ask(self._sheet.points([self._sheet.lightest(errors)]), settled=1)
        return bool(errors)


def _nest(monomials: set[Monomial]) -> bool:
    """Whether a fair share of some monomials are another one times a variable."""
    nested = sum(len(m) > 1 and (m[1:] in monomials or m[:-1] in monomials) for m in monomials)
    return 8 * nested > len(monomials)


def _kin(own: frozenset[int], variables: Mapping[int, frozenset[int]]) -> list[int]:
    """The outputs that have most of their variables among these, the closest first."""
    shared = {j: len(own & other) for j, other in variables.items() if len(other) > 1}
    kin = [j for j, count in shared.items() if 5 * count >= 3 * len(variables[j])]
    return sorted(kin, key=lambda j: len(variables[j]) - 2 * shared[j])[:_MOST_KIN]
