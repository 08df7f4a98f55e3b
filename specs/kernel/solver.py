"""One query, as standalone SMT-LIB, and Z3, which reads that very text."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from specs.kernel.terms import DATATYPES, Term


class Effort(NamedTuple):
    tactic: str = ""  # one of Z3's, in place of its plain solver
    steps: int = 2_000_000  # a count of them repeats exactly under any load


USUAL = Effort()

PRELUDE = "(declare-fun exponential (Real) Real)\n(declare-fun logarithm (Real) Real)"
for tree, constructors in DATATYPES.items():
    cases = [[name, *(f"({field} {sort})" for field, sort in fields.items())] for name, fields in constructors.items()]
    PRELUDE += f"\n(declare-datatype {tree} (({') ('.join(map(' '.join, cases))})))"


def query(title: str, assertions: Sequence[Term]) -> str:
    symbols = sorted({symbol for term in assertions for symbol in term.symbols}, key=lambda s: s.name)
    if len({symbol.name for symbol in symbols}) < len(symbols):
        raise ValueError(f"{title}: two different symbols share a name")
    lines = [
        f"; {' '.join(title.split())}",
        "(set-logic ALL)",
        PRELUDE,
        *(f"(declare-fun {s.text} ({' '.join(s.domain)}) {s.sort})" for s in symbols),
        *(f"(assert {term.text})" for term in assertions),
        "(check-sat)\n",
    ]
    return "\n".join(lines)


@lru_cache(maxsize=4096)  # a negative control asks much of what its proof has asked
def ask_z3(text: str, effort: Effort = USUAL) -> str:
    """sat, unsat or unknown. Only in a fresh context does the count of steps repeat."""
    import z3  # a claim can be stated without it

    context = z3.Context()
    solver = z3.Tactic(effort.tactic, context).solver() if effort.tactic else z3.SimpleSolver(context)
    solver.set(rlimit=effort.steps, ctrl_c=False)
    solver.from_string(text)
    return str(solver.check())
