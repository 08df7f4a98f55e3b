"""What a symbolic check covered. It is read off the statement, so that it cannot say more than was checked."""

from decimal import Decimal

import sympy
from sympy import Rational, Symbol
from sympy.logic.boolalg import Boolean
from sympy.printing.str import StrPrinter

from proofs_check.engines.symbolic.points import symbols_of
from specs.symbolic import Given, Minimum

_SIGNS = {"<=": "≤", ">=": "≥", "**": "^", "log(": "ln("}


class _Printer(StrPrinter):  # type: ignore[misc]
    def _print_Rational(self, number: Rational) -> str:
        is_decimal = number.q % 5 == 0 and 10**6 % number.q == 0
        return str(Decimal(number.p) / number.q if is_decimal else number)


def scope(method: str, givens: list[Given]) -> str:
    conclusions = sympy.Tuple(*(conclusion for given in givens for conclusion in given.conclusions))
    limits = set(map(_approach, conclusions.atoms(sympy.Limit)))
    minima = {
        f"minimising over {low} ≤ {x} ≤ {high}" for _, x, low, high in (c.args for c in conclusions.atoms(Minimum))
    }
    # Cases without premises differ only in which symbols they mention.
    free = [given for given in givens if not given.premises]
    merged = Given().then(*(conclusion for given in free for conclusion in given.conclusions))
    cases = [given for given in (merged, *givens) if given not in free and symbols_of(given)]
    domains = "; and ".join(dict.fromkeys(f"for all {_domain(given)}" for given in cases))
    return ", ".join(filter(None, [f"by {method}", *sorted(limits), *sorted(minima), domains]))


def _approach(limit: sympy.Limit) -> str:
    """SymPy gives 1 as the limit of (ax + 1)/(ax + 2), also where a may be 0."""
    _, x, to, direction = limit.args
    side = "" if to.is_infinite else {"+": " from above", "-": " from below"}.get(str(direction), "")
    proviso = " (wherever no leading coefficient vanishes)" if limit.free_symbols else ""
    return f"as {x} → {_text(to)}{side}{proviso}"


def _domain(given: Given) -> str:
    premises = [premise for premise in given.premises if premise is not sympy.true]
    names = []
    for symbol in symbols_of(given):
        floors = [premise for premise in premises if _is_floor(premise, symbol)]
        sign = " > 0" if symbol.is_positive else " ≥ 0" if symbol.is_nonnegative else ""
        name = _text(floors[0].canonical) if floors else f"{symbol}{sign}"
        names.append(f"integer {name}" if symbol.is_integer else name)
        premises = [premise for premise in premises if premise not in floors[:1]]
    return ", ".join(names) + (" with " + ", ".join(map(_text, premises)) if premises else "")


def _is_floor(premise: Boolean, symbol: Symbol) -> bool:
    """Whether the premise bounds the symbol from below by a positive number, and so implies its sign."""
    is_order = isinstance(premise, sympy.Rel) and premise.rel_op not in ("==", "!=")
    return bool(is_order and premise.gts == symbol and premise.lts.is_Rational and premise.lts > 0)


def _text(expression: sympy.Basic) -> str:
    text: str = "∞" if expression == sympy.oo else _Printer().doprint(expression)
    for plain, sign in _SIGNS.items():
        text = text.replace(plain, sign)
    return text
