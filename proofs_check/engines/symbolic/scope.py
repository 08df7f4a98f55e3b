"""What a symbolic check covered. It is read off the statement, so that it cannot say more than was checked."""

from specs.kernel.statements.phrases import Number, Phrase, Truth
from specs.support.limits import infinite_sign
from specs.symbolic import Given
from specs.vocabulary.structure import is_whole, limits, variables_of, walk
from specs.vocabulary.text import comparison, text


def scope(method: str, givens: list[Given]) -> str:
    bound = {_binding(term) for given in givens for each in given.conclusions for term in walk(each)}
    # Cases without premises differ only in which symbols they mention.
    merged = Given().then(*(each for given in givens if not given.premises for each in given.conclusions))
    cases = [given for given in (merged, *(given for given in givens if given.premises)) if variables_of(given)]
    domains = "; and ".join(dict.fromkeys(f"for all {_domain(given)}" for given in cases))
    return ", ".join(filter(None, [f"by {method}", *sorted(bound), domains]))


def _binding(term: Phrase) -> str:
    match term.op, term.args:
        case "minimum", (x, _, low, high):
            return f"minimising over {'integer ' * is_whole(x)}{text(low)} ≤ {text(x)} ≤ {text(high)}"
        case "limit", (x, _, to, side):
            direction = "" if infinite_sign(to) else " from above" if side.args[0] > 0 else " from below"
            proviso = " (wherever no leading coefficient vanishes)" if term.free else ""
            return f"as {text(x)} → {text(to)}{direction}{proviso}"
    return ""


def _domain(given: Given) -> str:
    premises, names = [premise for premise in given.premises if premise.op != "constant"], []
    for variable in variables_of(given):
        floors = [premise for premise in premises if _is_floor(premise, variable)][:1]
        premises = [premise for premise in premises if not (floors and premise is floors[0])]
        ends = limits(variable)
        names.append("integer " * is_whole(variable) + text(next(iter(floors or ends), variable)))
        premises += ends[1:]
    return ", ".join(names) + (" with " + ", ".join(map(text, premises)) if premises else "")


def _is_floor(premise: Truth, variable: Number) -> bool:
    """Whether the premise bounds the variable from below by a positive number, and so implies its sign."""
    if not (compared := comparison(premise)):
        return False
    left, sign, right = compared
    return text(left) == text(variable) and sign in "≥>" and right.op == "constant" and right.args[0] > 0
