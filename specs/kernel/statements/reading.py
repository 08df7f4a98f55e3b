"""What a phrase means in the kernel, for every n. A whole number is read as an integer, and any other as a real."""

import re
import zlib
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cache
from typing import Any, NamedTuple, cast

from specs.kernel import Undecided
from specs.kernel.definitions import one, zero
from specs.kernel.notation import EMPTY, n, prefix, real, symbol, when
from specs.kernel.statements.phrases import DOMAINS, INDEXED, MEANINGS, Number, Phrase, Sparsity, Variable
from specs.kernel.terms import Choice, Function, Sort, Symbol, Term, all_of, implies

LIMITS: dict[Symbol, Sequence[Term]] = {}  # of each variable that has been read
_made: dict[object, Any] = {}  # binders that differ only in the name of their variable become the same function


class Denotation(NamedTuple):
    term: Term
    needs: Sequence[Term] = ()  # what must hold for the phrase to have a value


@dataclass(frozen=True, eq=False)
class Least(Symbol):
    """Of low, high and the parameters: the least value of the formula as the variable goes from low to high.

    It may be any number at all, unless the formula has a value throughout, and for a real variable a slope too.
    """

    parameters: tuple[Symbol, ...]
    variable: Number
    formula: Number
    bound: tuple[str, ...]


def letter(kind: type[Phrase], name: str) -> Symbol:
    """The kernel's variable for one of this class and name."""
    if (kind, name) not in _made:
        plain = re.sub(r"\W", "_", f"{kind.__name__}_{name!a}".replace("'", ""))
        _made[kind, name] = made = symbol(n) if (kind, name) == (Sparsity, "n") else Symbol(plain, (), kind.sort)
        LIMITS[made] = kind.limits(made(), n)
    return cast(Symbol, _made[kind, name])


@cache
def read(phrase: Phrase, bound: tuple[str, ...] = ()) -> Denotation:
    """`bound` names the variables of the binders around it, from the outermost."""
    match phrase.op, phrase.args:
        case "variable", (name,):
            return Denotation(letter(type(phrase), f"#{bound.index(name)}" if name in bound else name)())
        case "constant", (value,):
            return Denotation(Term(int(value) if isinstance(value, Fraction) and value.denominator == 1 else value))
        case "constant_polynomial", (value,):
            return Denotation(one(n) if value else zero(n))
        case "some_point" | "some_variable" | "point", (variable, body):
            return _binder(phrase.op, variable, body, (*bound, variable.args[0]))
        case "minimum", (variable, body, low, high):
            return _minimum(variable, body, [read(low, bound), read(high, bound)], (*bound, variable.args[0]))
        case op, (_, index) if op in INDEXED and not (isinstance(index, Variable) or index.op == "bucket"):
            # The definitions agree with the code only for an index from 0 to n − 1.
            raise Undecided(f"{op} has a reading for every n only at a variable or at its bucket")
        case op, operands if op in MEANINGS:
            return _word(op, [read(operand, bound) for operand in operands])
    raise Undecided(f"{phrase.op} has no reading for every n")


def _word(op: str, operands: Sequence[Denotation]) -> Denotation:
    terms, guards = [operand.term for operand in operands], {}
    try:
        term = MEANINGS[op](*terms)
    except TypeError:
        raise Undecided(f"{op} has a reading for every n only at whole numbers") from None
    if op in ("and", "or", "implies", "if_else"):  # as in Python, the first operand guards the others
        guards = {1: ~terms[0] if op == "or" else terms[0], 2: ~terms[0]}
    needs = [need for place, operand in enumerate(operands) for need in _guarded(guards.get(place), operand.needs)]
    needs += [DOMAINS[op](*terms)] if op in DOMAINS else []
    return Denotation(term, list({(need.text, need.symbols): need for need in needs}.values()))


def _guarded(guard: Term | None, needs: Sequence[Term]) -> Sequence[Term]:
    return [implies(guard, all_of(needs))] if needs and guard is not None else needs


def _binder(op: str, variable: Phrase, body: Phrase, bound: tuple[str, ...]) -> Denotation:
    """It becomes a function of its free variables."""
    x, (inner, needs) = symbol(read(variable, bound).term), read(body, bound)
    in_range = all_of(LIMITS[x])
    call = _table(x, inner) if op == "point" else _exists(x, in_range & inner)
    return Denotation(_made.setdefault((op, x, inner.text, inner.symbols), call), _guarded(in_range, needs))


def _exists(x: Symbol, body: Term) -> Term:
    """Some value satisfies the body exactly if the chosen one does."""
    tag, free, domain = _signature(x, body)
    arguments = [variable() for variable in free]
    witness = Choice(f"witness_{tag}", domain, x.sort, free, body, x)(*arguments)
    itself = Symbol(f"exists_{tag}", domain, "Bool")
    return Function(itself.name, domain, "Bool", free, body.substitute({x: witness}), itself, 0)(*arguments)


def _table(k: Symbol, coordinate: Term) -> Term:
    """table(k, …) lists the last k coordinates of a point."""
    leading = coordinate.substitute({k: n - k()})
    tag, free, domain = _signature(k, leading)
    arguments = [variable() for variable in free]
    itself = Symbol(f"table_{tag}", ("Int", *domain), "Point")
    body = when(k() > 0, prefix(leading, itself(k() - 1, *arguments)), EMPTY)
    return Function(itself.name, itself.domain, "Point", (k, *free), body, itself, 0)(n, *arguments)


def _minimum(variable: Number, formula: Number, ends: Sequence[Denotation], bound: tuple[str, ...]) -> Denotation:
    x, body = symbol(read(variable, bound).term), read(formula, bound).term
    tag, free, domain = _signature(x, body)
    least = Least(f"least_{tag}", ("Real", "Real", *domain), "Real", free, variable, formula, bound)
    least = _made.setdefault(("minimum", x, body.text, body.symbols), least)
    call = least(*(real(end.term) for end in ends), *(variable() for variable in free))
    in_range = [need for end in ends for need in (*end.needs, *variable.limits(real(end.term), real(n)))]
    return Denotation(call, [*in_range, call < 2**1024])  # it has a bound only if there is a least value


def _signature(x: Symbol, body: Term) -> tuple[str, tuple[Symbol, ...], tuple[Sort, ...]]:
    """A tag for a name that is the same on every run; the other variables; and their sorts."""
    free = sorted((each for each in body.symbols - {x} if type(each) is Symbol), key=lambda each: each.name)
    return f"{zlib.crc32(f'{x.name} {body}'.encode()):08x}", tuple(free), tuple(each.sort for each in free)
