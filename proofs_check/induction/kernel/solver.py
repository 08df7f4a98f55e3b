"""One query, as standalone SMT-LIB, and the solvers that read that very text."""

import re
from collections.abc import Sequence
from functools import lru_cache
from importlib.util import find_spec

import z3

from proofs_check.induction.kernel.terms import PRELUDE, Term

# Counts of solver steps, which repeat exactly on any machine and under any load.
Z3_RESOURCES = 2_000_000
CVC5_RESOURCES = 300_000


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
def ask_z3(text: str) -> str:
    """sat, unsat or unknown. Only in a fresh context does the count of steps repeat."""
    solver = z3.SimpleSolver(ctx=z3.Context())
    solver.set(rlimit=Z3_RESOURCES, ctrl_c=False)
    solver.from_string(text)
    return str(solver.check())


def has_cvc5() -> bool:
    return find_spec("cvc5") is not None


def ask_cvc5(text: str) -> str:
    """Coverings decide pure algebra at once. Among other terms they count no steps, and can run for ever."""
    is_algebra = not re.search(r"declare-fun \S+ \(\w|\((to_int|exponential|logarithm) ", text.replace(PRELUDE, ""))
    answer = _ask_cvc5(text, {"nl-ext": "light", "nl-cov": str(is_algebra).lower()})
    return answer if answer in ("sat", "unsat") else _ask_cvc5(text, {"nl-ext": "full", "nl-cov": "false"})


def _ask_cvc5(text: str, options: dict[str, str]) -> str:
    import cvc5

    solver = cvc5.Solver(cvc5.TermManager())
    for name, value in {"rlimit": str(CVC5_RESOURCES), **options}.items():
        solver.setOption(name, value)
    parser = cvc5.InputParser(solver)
    parser.setStringInput(cvc5.InputLanguage.SMT_LIB_2_6, text, "obligation")
    replies = []
    while not (command := parser.nextCommand()).isNull():
        replies.append(command.invoke(solver, parser.getSymbolManager()))
    return "".join(replies).strip()
