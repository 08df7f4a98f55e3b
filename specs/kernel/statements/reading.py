"""The reading of the vocabulary for every n: a claim's own statement becomes the goal of a proof.

A whole number is read as an integer, and any other as a real.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from fractions import Fraction
from functools import reduce
from typing import NamedTuple

from specs import vocabulary
from specs.kernel import Undecided
from specs.kernel import definitions as defined
from specs.kernel.notation import EMPTY, ONE, exp, floor, ln, n, prefix, real, when
from specs.kernel.statements.phrases import BINDERS, INDEXED, Phrase
from specs.kernel.statements.ranges import is_whole, limits
from specs.kernel.terms import Choice, Function, Sort, Symbol, Term, all_of, apply, implies
from specs.symbolic import Given
from specs.vocabulary.statements import Formula

# For each kind of variable: its sort, and the values of that sort over which it ranges.
RANGES: Mapping[type[Phrase], tuple[Sort, Callable[[Term], Term]]] = {
    vocabulary.Poly: ("Poly", lambda f: defined.over(f, n)),
    vocabulary.Point: ("Point", lambda a: defined.is_point(a, n)),
    vocabulary.Hash: ("Hash", lambda phi: defined.hashes_into(phi, n, n)),
    vocabulary.Variable: ("Int", lambda j: defined.is_index(j, n)),
    vocabulary.Degree: ("Int", lambda d: d >= 0),
    vocabulary.Sparsity: ("Int", lambda s: s >= 1),
    vocabulary.Probability: ("Real", lambda p: (p >= 0) & (p <= 1)),
}


def _alike(*operands: Term) -> Sequence[Term]:
    return [*map(real, operands)] if any(x.sort == "Real" for x in operands) else operands


def _operator(name: str) -> Callable[..., Term]:
    return lambda *operands: apply(name, *_alike(*operands))


def _power(base: Term, k: Term) -> Term:
    base = real(base)
    if k.sort == "Real":
        return when(base == 0, when(k == 0, ONE, 0), exp(k * ln(base)))
    inverse = Term(1 / base.head) if isinstance(base.head, Fraction) and base.head else apply("/", ONE, base)
    return when(k >= 0, defined.power(base, k), defined.power(inverse, 0 - k))


MEANINGS: Mapping[str, Callable[..., Term]] = {
    "not": _operator("not"),
    "and": _operator("and"),
    "or": _operator("or"),
    "implies": implies,
    "equal": _operator("="),
    "at_most": _operator("<="),
    "plus": _operator("+"),
    "minus": _operator("-"),
    "times": _operator("*"),
    "over": lambda x, y: apply("/", real(x), real(y)),
    "power": _power,
    "log": ln,
    "exp": exp,
    "floor": lambda x: floor(real(x)),
    "if_else": lambda condition, x, y: when(condition, *_alike(x, y)),
    "floor_log": defined.floor_log,
    "digit": lambda x, place: defined.shifted(x, place) % 2,
    "coordinate": defined.entry,
    "meet": defined.meet,
    "weight": defined.ones,
    "flipped": defined.flipped,
    "bucket": defined.box,
    "add": defined.add,
    "value": defined.value,
    "degree": defined.degree,
    "sparsity": defined.sparsity,
    "probability": lambda f, p: defined.probability(f, n, real(p)),
    "has": defined.has_monomial,
    "mentions": defined.mentions,
    "cofactor": lambda f, j: defined.derivative(f, j, n),
    "restricted": lambda f, a: defined.restricted(f, a, n),
    "up_to": defined.truncated,
}


# Where these words have a value. SMT-LIB gives one everywhere, even to 1/0, so a proof must show this too.
DOMAINS: Mapping[str, Callable[..., Term]] = {
    "over": lambda x, y: real(y) != 0,
    "power": lambda base, k: (real(base) > 0) | when(real(base) == 0, k >= 0, k.sort == "Int"),
    "log": lambda x: real(x) > 0,
    "digit": lambda x, place: place >= 0,
}
# The operands that must be whole numbers.
WHOLE: Mapping[str, slice] = {"floor_log": slice(1), "digit": slice(2)}


def _is_index(word: Phrase) -> bool:
    """The definitions agree with the code only for an index from 0 to n − 1."""
    return isinstance(word, vocabulary.Variable) or word.op == "bucket"


class Goal(NamedTuple):
    premises: list[Term]
    conclusion: Term
    has_value: list[Term]  # what must hold besides, for the statement to have a value everywhere


class UnboundedReading:
    """Each quantifier, and each point given by its coordinates, becomes a function of its free variables."""

    def __init__(self) -> None:
        self.choices: dict[object, Choice] = {}  # what each quantifier's function chooses
        self.tables: dict[object, Term] = {}  # the first entry of each point's table
        # Binders that differ only in the name of their variable become the same function.
        self._variables: dict[str, Symbol] = {}
        self._binders: dict[tuple[str, str, str], Term] = {}

    def goal(self, stated: Formula, letters: Sequence[Term]) -> Goal:
        """`letters` are to stand for the statement's variables, in their order."""
        sorts = [RANGES[kind][0] for kind in stated.variables.values()]
        heads = {letter.head for letter in (*letters, n) if type(letter.head) is Symbol}
        if sorts != [letter.sort for letter in letters] or len(heads) != len(letters) + 1:
            raise Undecided(f"the proof needs one letter for each of {', '.join(stated.variables)}")
        values = dict(zip(stated.variables, letters, strict=True))
        ranges = [RANGES[kind][1](values[name]) for name, kind in stated.variables.items()]
        values["n"] = n
        premise, conclusion = self.read(stated.premise, values), self.read(stated.conclusion, values)
        needs = self._needs(vocabulary.implies(stated.premise, stated.conclusion), values)
        return Goal([n >= 0, *ranges, premise], conclusion, [implies(all_of([n >= 1, *ranges]), x) for x in needs])

    def _needs(self, word: Phrase, values: Mapping[str, Term]) -> Iterator[Term]:
        """As in Python, the first operand of a connective guards the others."""
        operands, guards = [operand for operand in word.args if isinstance(operand, Phrase)], {}
        if word.op in BINDERS:
            bound, guards[1] = self._bound(operands[0], values)
            values = {**values, operands[0].args[0]: bound()}
        elif word.op in ("and", "or", "implies", "if_else"):
            first = self.read(operands[0], values)
            guards = {1: ~first if word.op == "or" else first, 2: ~first}
        for place, operand in enumerate(operands):
            needs = list({each.text: each for each in self._needs(operand, values)}.values())
            yield from [implies(guards[place], all_of(needs))] if needs and place in guards else needs
        if word.op in DOMAINS:
            yield DOMAINS[word.op](*(self.read(operand, values) for operand in operands))

    def read(self, word: Phrase, values: Mapping[str, Term]) -> Term:
        match word.op, word.args:
            case "variable", (name,):
                return values[name]
            case "constant", (value,):
                return Term(int(value) if isinstance(value, Fraction) and value.denominator == 1 else value)
            case "constant_polynomial", (value,):
                return defined.one(n) if value else defined.zero(n)
            case "some_point" | "some_variable" | "point", (variable, body):
                return self._bind(word.op, variable, body, values)
            case op, (_, index) if op in INDEXED and not _is_index(index):
                raise Undecided(f"{op} has a reading for every n only at a variable or at its bucket")
            case op, operands if op in MEANINGS:
                terms = [self.read(operand, values) for operand in operands]
                if any(term.sort != "Int" for term in terms[WHOLE.get(op, slice(0))]):
                    raise Undecided(f"{op} has a reading for every n only at whole numbers")
                return MEANINGS[op](*terms)
        raise Undecided(f"{word.op} has no reading for every n")

    def _bound(self, variable: Phrase, values: Mapping[str, Term]) -> tuple[Symbol, Term]:
        sort, in_range = RANGES[type(variable)]
        name = f"{sort.lower()}_{len(values)}"  # each enclosing binder has a smaller number
        bound = self._variables.setdefault(name, Symbol(name, (), sort))
        return bound, in_range(bound())

    def _bind(self, op: str, variable: Phrase, body: Phrase, values: Mapping[str, Term]) -> Term:
        bound, in_range = self._bound(variable, values)
        inner = self.read(body, {**values, variable.args[0]: bound()})
        if (key := (op, bound.name, inner.text)) not in self._binders:
            made = self._table(bound, inner) if op == "point" else self._exists(bound, in_range & inner)
            self._binders[key] = made
        return self._binders[key]

    def _exists(self, bound: Symbol, body: Term) -> Term:
        """Some value satisfies the body exactly if the chosen one does."""
        (free, domain), serial = _free(body, bound), len(self.choices) + 1
        witness = Choice(f"witness_{serial}", domain, bound.sort, free, body, bound)
        arguments = [variable() for variable in free]
        itself = Symbol(f"exists_{serial}", domain, "Bool")
        satisfied = body.substitute({bound: witness(*arguments)})
        exists = Function(itself.name, domain, "Bool", free, satisfied, itself, 0)
        self.choices[exists] = witness
        return exists(*arguments)

    def _table(self, bound: Symbol, coordinate: Term) -> Term:
        """table(k, …) lists the last k coordinates."""
        k = bound()
        leading = coordinate.substitute({bound: n - k})
        free, domain = _free(leading & (n >= 0), bound)
        arguments = [variable() for variable in free]
        itself = Symbol(f"table_{len(self.tables) + 1}", ("Int", *domain), "Point")
        body = when(k > 0, prefix(leading, itself(k - 1, *arguments)), EMPTY)
        table = Function(itself.name, itself.domain, "Point", (bound, *free), body, itself, 0)
        self.tables[table] = leading
        return table(n, *arguments)


class FormulaReading(UnboundedReading):
    """Of a formula about numbers."""

    def __init__(self, given: Given) -> None:
        super().__init__()
        sorts: dict[str, Sort] = {x.args[0]: "Int" if is_whole(x) else "Real" for x in given.variables}
        self.letters = {name: Symbol(f"variable_{i}", (), sort)() for i, (name, sort) in enumerate(sorts.items())}
        self.premises = [*(limit for x in given.variables for limit in limits(x)), *given.premises]
        self._conclusion = reduce(vocabulary.Truth.__and__, given.conclusions)

    def stated(self) -> Term:
        """That it has a value and holds."""
        word = reduce(lambda later, premise: vocabulary.implies(premise, later), self.premises[::-1], self._conclusion)
        return all_of([*self._needs(word, self.letters), self.read(word, self.letters)])


def _free(term: Term, bound: Symbol) -> tuple[tuple[Symbol, ...], tuple[Sort, ...]]:
    free = sorted((each for each in term.symbols - {bound} if type(each) is Symbol), key=lambda each: each.name)
    return tuple(free), tuple(each.sort for each in free)
