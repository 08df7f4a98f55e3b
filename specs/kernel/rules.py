"""The only code that makes theorems. docs/proofs.md says why its six rules are sound.

A theorem is true for all values of its variables.
"""

from collections import deque
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import NamedTuple

from specs.kernel.intervals import holds_throughout
from specs.kernel.notation import exp, ln, real
from specs.kernel.solver import USUAL, Effort, ask_z3, query
from specs.kernel.terms import DATATYPES, Choice, Function, Symbol, Term, all_of, apply, implies

Region = Mapping[Symbol, tuple[Fraction, Fraction]]  # the least and the greatest value of each variable


class Rejected(Exception):
    """The kernel does not accept this definition or proof."""


@dataclass(frozen=True, eq=False, init=False)
class Theorem:
    name: str
    statement: Term
    obligations: Mapping[str, str]  # the queries that were unsatisfiable, by title
    uses: tuple["Theorem", ...]

    def __init__(self) -> None:
        raise TypeError("only the kernel's rules make theorems")


class Branch(NamedTuple):
    """Applies where `condition` holds and no earlier case's does."""

    name: str
    condition: Term
    facts: Sequence[Theorem] = ()
    hypotheses: Sequence[Mapping[Symbol, Term]] = ()  # instances of the goal itself


def instantiate(theorem: Theorem, changes: Mapping[Symbol, Term]) -> Theorem:
    """Rule 1: what holds for all values holds for these."""
    statement = _stated(theorem).substitute(changes)
    return _theorem(theorem.name, statement, {}, [theorem])


def equation(function: Function) -> Theorem:
    """Rule 2: a function equals its body, if each recursive call that is reached has a smaller argument."""
    _require_closed(function, function.parameters, function.itself)

    def tied(term: Term) -> Term:
        return Term(function if term.head is function.itself else term.head, tuple(map(tied, term.arguments)))

    call, body = function(*(parameter() for parameter in function.parameters)), tied(function.body)
    descents = [
        implies(all_of(path), _smaller(inner.arguments[function.on], call.arguments[function.on]))
        for path, inner in _calls(function, body, [])
    ]
    obligations = _refute(f"{function.name} terminates", [~all_of(descents)]) if descents else {}
    return _theorem(function.name, call == body, obligations, [])


def choice(function: Choice) -> Theorem:
    """Rule 3: if some value satisfies the body, then the chosen value does."""
    _require_closed(function, (*function.parameters, function.chosen))
    call = function(*(parameter() for parameter in function.parameters))
    statement = implies(function.body, function.body.substitute({function.chosen: call}))
    return _theorem(function.name, statement, {}, [])


def prove(
    name: str, premise: Term, conclusion: Term, cases: Sequence[Branch], on: Term | None, effort: Effort = USUAL
) -> Theorem:
    """Rule 4: premise ⇒ conclusion, by cases, from theorems and from itself where `on` is smaller."""
    if not cases or cases[-1].condition.head is not True:
        raise Rejected(f"{name}: the last case must take all that the others leave")
    goal = implies(premise, conclusion)
    obligations: dict[str, str] = {}
    for index, case in enumerate(cases):
        title = f"{name}, case {index + 1} ({case.name})" if len(cases) > 1 else name
        known = [premise, *(~earlier.condition for earlier in cases[:index]), case.condition]
        known += [_stated(fact) for fact in case.facts]
        for changes in case.hypotheses:
            if on is None:
                raise Rejected(f"{title}: a hypothesis needs an induction")
            known.append(implies(_smaller(on.substitute(changes), on), goal.substitute(changes)))
        obligations |= _refute(title, [*known, ~conclusion], effort)
    return _theorem(name, goal, obligations, [fact for case in cases for fact in case.facts])


def exponentials(y: Term, z: Term) -> tuple[Theorem, Theorem, Theorem]:
    """Rule 5: all that is assumed of exp and ln."""
    return (
        _theorem("exp of a sum", exp(y + z) == exp(y) * exp(z), {}, []),
        _theorem("exp lies above its tangent", exp(y) >= 1 + y, {}, []),
        _theorem("exp undoes ln", implies(y > 0, exp(ln(y)) == y), {}, []),
    )


def by_intervals(statement: Term, region: Region, cut: Callable[[Region], tuple[Symbol, Fraction]]) -> Theorem:
    """Rule 6: the statement holds in the region, if Arb shows that for each part. `cut` says where to split one."""
    if any(type(x) is not Symbol or x.domain for x in region):
        raise Rejected("only a variable has a range")
    parts = deque([region := dict(region)])
    while parts:
        if not holds_throughout(statement, part := parts.popleft()):
            x, middle = cut(dict(part))  # it is not trusted, so it gets a copy
            above = Fraction(middle // 1 + 1) if x.sort == "Int" else middle
            parts += [{**part, x: (part[x][0], middle)}, {**part, x: (above, part[x][1])}]
    for x, (low, high) in region.items():
        statement = implies((real(x()) >= low) & (real(x()) <= high), statement)
    return _theorem("by intervals", statement, {}, [])


def showing(theorem: Theorem, goal: Term) -> Theorem:
    """The theorem, if it states just this goal."""
    if not _stated(theorem).is_written_as(goal):
        raise Rejected(f"{theorem.name}: the script changed what is to be shown")
    return theorem


def _smaller(a: Term, b: Term) -> Term:
    """A well-founded order: every descending chain ends."""
    if b.sort == "Int":
        return (a >= 0) & (a < b)
    if b.sort in DATATYPES:
        _, (node, fields) = DATATYPES[b.sort].items()
        parts = [apply(name, b) for name, sort in fields.items() if sort == b.sort]
        return apply(f"(_ is {node})", b) & ~all_of([a != part for part in parts])
    raise Rejected(f"{b.sort} has no well-founded order")


def _calls(function: Symbol, term: Term, path: list[Term]) -> Iterator[tuple[list[Term], Term]]:
    """Each call of `function`, with the conditions of the branches that lead to it."""
    if term.head is function:
        yield path, term
    for index, argument in enumerate(term.arguments):
        branch = [term.arguments[0] == (index == 1)] if term.head == "ite" and index else []
        yield from _calls(function, argument, path + branch)


def _require_closed(function: Function | Choice, variables: Sequence[Symbol], *others: Symbol) -> None:
    free = {symbol for symbol in function.body.symbols if type(symbol) not in (Function, Choice)}
    distinct = len({*variables, *others}) == len(variables) + len(others)
    plain = all(type(symbol) is Symbol for symbol in (*variables, *others))
    if not (distinct and plain and type(function.parameters) is tuple and free <= {*variables, *others}):
        raise Rejected(f"{function.name} must have distinct parameters and depend on nothing else")


def _refute(title: str, assertions: Sequence[Term], effort: Effort = USUAL) -> dict[str, str]:
    text = query(title, assertions)
    if (answer := ask_z3(text, effort)) != "unsat":
        raise Rejected(f"{title}: Z3 says {answer}")
    return {title: text}


def _stated(theorem: Theorem) -> Term:
    if type(theorem) is not Theorem:
        raise Rejected(f"a {type(theorem).__name__} is not a theorem")
    return theorem.statement


def _theorem(name: str, statement: Term, obligations: Mapping[str, str], uses: Sequence[Theorem]) -> Theorem:
    theorem = object.__new__(Theorem)
    vars(theorem).update(name=name, statement=statement, obligations=obligations, uses=tuple(uses))
    return theorem
