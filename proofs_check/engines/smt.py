"""Z3 over every polynomial and point, for each n up to a bound."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import product
from typing import Any

import z3

from learner import Polynomial
from proofs_check.engines.base import EngineSettings, Evidence, Statement, run
from proofs_check.engines.circuits import CircuitReading, Wire, Wires, all_of, at_most, negation, tally
from specs.checks import ByProfile
from specs.kernel.statements.phrases import Point, Poly
from specs.verdicts import Case, Undecided
from specs.vocabulary.domains import describe_listed, listed
from specs.vocabulary.reading import defined_at
from specs.vocabulary.statements import BoundedFormula, Formula, formula

# Counted in Z3's own steps, so that a loaded machine gives the same verdict.
RESOURCE_LIMIT = ByProfile(10**8, 10**9, 4 * 10**9)


class AtLength:
    """A formula at one n. Polynomials and points are Z3's unknowns; the other variables take each listed value."""

    def __init__(
        self, stated: Formula, n: int, probabilities: Sequence[Fraction], settings: EngineSettings, context: z3.Context
    ) -> None:
        self.stated, self.n, self.probabilities, self.settings = stated, n, probabilities, settings
        self.context, self.reading = context, CircuitReading(n)
        widths = {Poly: 2**n, Point: n}
        self.unknowns = {
            name: Wires([z3.Bool(f"{name}.{i}", self.context) for i in range(widths[sort])])
            for name, sort in stated.variables.items()
            if sort in widths
        }

    def obligations(self) -> Iterator[tuple[Case, Wire, Wire]]:
        """For each value of the listed variables: the premise, and what a counterexample must satisfy."""
        domains = {
            name: listed(sort, self.n, self.probabilities)
            for name, sort in self.stated.variables.items()
            if name not in self.unknowns
        }
        for choice in product(*domains.values()):
            parameters = {"n": self.n} | dict(zip(domains, choice, strict=True))
            values = parameters | self.unknowns
            with defined_at(parameters):
                if (premise := self.reading.read(self.stated.premise, values)) is False:
                    continue
                conclusion = self.reading.read(self.stated.conclusion, values)
            yield parameters, premise, all_of([premise, negation(conclusion)])

    def solve(self, goal: Wire) -> Any:
        if goal is False:
            return None
        solver = z3.SolverFor("QF_FD", ctx=self.context)
        solver.set(rlimit=RESOURCE_LIMIT.at(self.settings.profile), ctrl_c=False)  # or Ctrl-C gives "unknown"
        solver.add(goal)
        answer = solver.check()
        if answer == z3.unknown:
            raise Undecided(f"Z3 gave up at n = {self.n}: {solver.reason_unknown()}")
        return solver.model() if answer == z3.sat else None

    def smallest_counterexample(self) -> Case:
        """The one with the fewest monomials, and among those the fewest variables written."""
        costs = [
            (wire, 1 if self.stated.variables[name] is Point else 2 * self.n + 1 + m.bit_count())
            for name, unknown in self.unknowns.items()
            for m, wire in enumerate(unknown.wires)
        ]
        cost, best = sum(weight for _, weight in costs) + 1, {}
        for parameters, _, goal in self.obligations():
            while (model := self.solve(all_of([goal, at_most(tally(costs), cost - 1)]))) is not None:
                cost = sum(weight for wire, weight in costs if z3.is_true(model[wire]))
                best = self.decode(model, parameters)
        return best

    def decode(self, model: Any, parameters: Case) -> dict[str, Any]:
        case = {"n": self.n} | dict.fromkeys(self.stated.variables) | dict(parameters)
        for name, unknown in self.unknowns.items():
            bits = [z3.is_true(model[wire]) for wire in unknown.wires]
            if self.stated.variables[name] is Point:
                case[name] = "".join("01"[bit] for bit in bits)
            else:
                case[name] = Polynomial([i for i in range(self.n) if m >> i & 1] for m, bit in enumerate(bits) if bit)
        return case


@run.register
def _(check: BoundedFormula, statement: Statement, settings: EngineSettings) -> Evidence:
    stated, largest = formula(statement), check.up_to.at(settings.profile)
    if not stated.is_rational:
        raise Undecided("Z3 covers every polynomial only for a statement without real numbers and logarithms")
    premise_met, context = False, z3.Context()  # one of its own, so that the counts of steps repeat
    for n in range(1, largest + 1):
        instance = AtLength(stated, n, check.probabilities, settings, context)
        for parameters, premise, goal in instance.obligations():
            premise_met = premise_met or instance.solve(premise) is not None
            if (model := instance.solve(goal)) is not None:
                case = (
                    instance.smallest_counterexample()
                    if settings.wants_smallest
                    else instance.decode(model, parameters)
                )
                check.concludes(statement, case)  # raises, since the two readings mean the same
                raise RuntimeError(f"Z3's counterexample is none for learner.Polynomial: {case}")
    if not premise_met:
        raise Undecided(f"the premise is never met for n ≤ {largest}, which is as far as `up_to` lets Z3 go")
    ranges = [
        describe_listed(name, sort, check.probabilities)
        for name, sort in stated.variables.items()
        if sort not in (Poly, Point)
    ]
    return Evidence("bounded", "; ".join([f"every polynomial with n ≤ {largest}", *ranges]))
