"""Reading what neither draws nor asks: expressions, functions that only work out a value, and counts."""

import ast
import inspect
import operator
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from fractions import Fraction
from functools import cache, lru_cache, partial, reduce
from itertools import count
from types import FunctionType, ModuleType
from typing import Any, get_type_hints

import numpy as np

from learner.paper.views import difference
from specs.kernel.notation import real, symbol
from specs.kernel.programs import source, values
from specs.kernel.programs.guarantees import CONTRACTS, MEMORIES, Contract, Guarantee
from specs.kernel.programs.source import Refused
from specs.kernel.programs.values import NUMBERS, TRUE, Callee, Partial, Read, Record, Value, as_term, constant, kind_of
from specs.kernel.programs.words import WORDS, Meaning, n, some
from specs.kernel.terms import Function, Symbol, Term, all_of, implies

_HOLE = ast.Name("_")
_NEGATIONS: Mapping[type, ast.cmpop] = {ast.NotEq: ast.Eq(), ast.IsNot: ast.Is(), ast.NotIn: ast.In()}
# On exact constants Python itself works these out. So 1 / 3 is the very float that it gives.
_FOLDED: Mapping[object, Callable[..., object]] = {"-_": operator.neg, "_ / _": operator.truediv, Fraction: Fraction}


class Effect(Exception):
    """Reading has come to a call that may draw or ask, at a node. The walk makes it, and then has the rest read."""


@dataclass
class Interpreter:
    n: Term
    where: str = ""
    function: Any = None
    names: Mapping[str, Read] = field(default_factory=dict)  # in a method with a memory, also "self.field"
    made: Mapping[ast.AST, Read] | None = None  # the results of effects so far, if this may have any
    path: tuple[Term, ...] = ()  # what holds wherever Python gets this far into the expression
    # What reading turns up besides a value. Copies of the interpreter share these.
    needs: list[tuple[str, str, Term]] = field(default_factory=list)  # the place, a sentence, and what must hold
    facts: list[Term] = field(default_factory=list)  # from the contracts in `uses`
    uses: list[Contract] = field(default_factory=list)

    def need(self, condition: Term, says: str) -> None:
        if condition.head is not True:
            self.needs.append((self.where, says, implies(all_of(self.path), condition)))

    def same_width(self, n: Term, read: Read) -> None:
        for width in values.widths(read):
            self.need(TRUE if width.is_written_as(n) else width == n, "all are over the same variables")

    def value(self, node: ast.expr | ast.AugAssign) -> Read:
        match node:
            case ast.Constant():
                return constant(node.value)
            # A list grows in place, so nothing but its own name may ever hold it.
            case ast.Call(func, [ast.Name(name)], []) if self.is_list(name) and self.value(func) is np.array:
                return self.word(np.array, self.names[name])
            case ast.Name(name) if self.is_list(name):
                raise Refused(f"a list may only be appended to, or copied by np.array({name})")
            case ast.Name(name):
                return self.names[name] if name in self.names else constant(source.looked_up(self.function, name))
            case ast.Attribute(ast.Name("self"), name) if f"self.{name}" in self.names:
                return self.names[f"self.{name}"]
            case ast.Attribute():
                return self._attribute(self.value(node.value), node.attr)
            case ast.Tuple():
                return tuple(map(self.value, node.elts))
            case ast.List():
                return list(map(self.value, node.elts))
            case ast.Dict() if all(isinstance(key, ast.Constant) for key in node.keys):
                return {key.value: self.value(each) for key, each in zip(node.keys, node.values, strict=True)}  # type: ignore[union-attr]
            case ast.Subscript():
                return self.word("_[_]", self.value(node.value), self.value(node.slice))
            case ast.BinOp(left, op, right):
                return self.word(ast.unparse(ast.BinOp(_HOLE, op, _HOLE)), self.value(left), self.value(right))
            case ast.AugAssign(target, op, right):
                if kind_of(self.value(target)) not in (*NUMBERS, "polynomial"):
                    raise Refused(f"{ast.unparse(node)} would change {ast.unparse(target)} in place")
                return self.value(ast.BinOp(target, op, right))
            case ast.UnaryOp(ast.USub(), operand):
                return self.word("-_", self.value(operand))
            case ast.UnaryOp(ast.Not(), operand):
                return _negated(truth(self.value(operand)))
            case ast.BoolOp(op, [first, *others]):  # it gives one of its operands, so they must be bools
                test, goes_on = as_term("bool", self.value(first)), isinstance(op, ast.And)
                if not others or test.head is (not goes_on):
                    return Value("bool", test)
                rest = self._under(test if goes_on else ~test).value(ast.BoolOp(op, others)).term
                return Value("bool", rest if test.head is goes_on else test & rest if goes_on else test | rest)
            case ast.IfExp(test, body, orelse):
                return self._branch(test, lambda it: it.value(body), lambda it: it.value(orelse))
            case ast.Compare(left, [op], [right]):
                return self._compared(op, self.value(left), self.value(right))
            case ast.Compare():
                links = zip([node.left, *node.comparators], node.ops, node.comparators, strict=False)
                return self.value(ast.BoolOp(ast.And(), [ast.Compare(a, [op], [b]) for a, op, b in links]))
            case ast.Call() if self.made and node in self.made:
                return self.made[node]
            case ast.Call():
                if not _has_effect((call := self.call_at(node)).function):
                    return self.called(call)
                if self.made is None or self.path:
                    raise Refused(f"{ast.unparse(node.func)} may draw or ask, so it needs a statement of its own")
                raise Effect(node, call)
        raise Refused(f"{ast.unparse(node)} is outside the subset")

    def is_list(self, name: str) -> bool:
        return kind_of(self.names.get(name)) == "list"

    def call_at(self, node: ast.Call) -> Partial:
        """The function and all its arguments, with any `partial` undone."""
        if not all(each.arg for each in node.keywords):
            raise Refused("** is outside the subset")
        function, arguments = self.value(node.func), tuple(map(self.value, node.args))
        return values.joined(function, arguments, {str(each.arg): self.value(each.value) for each in node.keywords})

    def called(self, call: Partial) -> Read:
        function, arguments, keywords = call.function, call.arguments, call.keywords
        if function is partial and arguments and (callable(arguments[0]) or isinstance(arguments[0], Partial | Callee)):
            return values.joined(arguments[0], arguments[1:], keywords)
        if isinstance(function, Value) and not keywords:
            return self.word("_(_)", function, *arguments)
        if function in WORDS and not keywords:
            return self.word(function, *arguments)
        if function in WORDS or is_count(function):
            return self.word(function, *values.bound(function, arguments, keywords).values())
        if values.field_types(function):
            return Record(function, values.bound(function, arguments, keywords))
        return self.inlined(function, call)

    def word(self, key: object, *arguments: Read) -> Read:
        numbers = [x.term.head for x in arguments if kind_of(x) in ("int", "fraction")]
        numbers = [each for each in numbers if isinstance(each, int | Fraction)]
        match key, *arguments:
            case _ if key in _FOLDED and len(numbers) == len(arguments) and 0 not in numbers[1:]:
                return constant(_FOLDED[key](*numbers))
            case "_ ** _", Value("int", base), Value("int", Term(int(exponent))) if exponent >= 1:
                return Value("int", reduce(operator.mul, [base] * exponent))
            case "_[_]", tuple(parts), Value("int", Term(int(place))) if 0 <= place < len(parts):
                return parts[place]
            case "_ == _", Value("bool", one), Value("bool", other):
                return Value("bool", one == other)
            case "_ == _", tuple(these), tuple(those) if len(these) == len(those):
                return Value("bool", all_of([self.word(key, *pair).term for pair in zip(these, those, strict=True)]))
            case _, Value("box") as f, Value("box") as g if key is difference:
                if not (f.is_parameter and g.is_parameter) or f is g:
                    raise Refused("the difference of two views could ask one box twice: it must be of two parameters")
        for meaning in [read_count(key)] if key not in WORDS and is_count(key) else WORDS.get(key, ()):
            kinds = map(kind_of, arguments)
            if len(arguments) == len(meaning.takes) and all(map(operator.contains, meaning.takes, kinds)):
                return self._applied(meaning, arguments, values.described(key))
        raise Refused(f"{values.described(key)} is no word for {', '.join(map(values.described, arguments))}")

    def _applied(self, meaning: Meaning, arguments: tuple[Read, ...], name: str) -> Read:
        given = {symbol(n): [*values.widths(arguments), self.n][0]}
        self.same_width(given[symbol(n)], arguments)
        for letter, each in zip(meaning.letters, values.leaves(arguments), strict=True):
            given[letter] = real(each.term) if letter.sort == "Real" else each.term
        self.need(meaning.needs.substitute(given), f"{name} has a value")
        self.facts += [meaning.facts.substitute(given)] if meaning.uses else []
        self.uses += meaning.uses
        width = [*values.widths(meaning.result), n][0].substitute(given)
        return values.mapped(lambda x: values.of_kind(x.kind, x.term.substitute(given), width), meaning.result)

    def inlined(self, function: Any, call: Partial) -> Read:
        body, names = source.definition(function).body, values.bound(function, call.arguments, call.keywords)
        return replace(self, function=function, names=names, made=None)._returned(body)

    def stated(self, statement: Any, known: Mapping[str, Read], cls: type = Guarantee) -> Mapping[str, Read]:
        """The fields of a guarantee, given the values that it may name. A box stands as its polynomial."""
        named = inspect.signature(statement).parameters
        passed = {name: each for name, each in {"n": Value("int", self.n), **known}.items() if name in named}
        passed |= {name: Value("polynomial", x.term, x.n) for name, x in passed.items() if kind_of(x) == "box"}
        if missing := named.keys() - passed.keys():
            raise Refused(f"{statement.__name__} has no value for {min(missing)}")
        record = self.inlined(statement, Partial(statement, (), passed))
        if not isinstance(record, Record) or record.cls is not cls:
            raise Refused(f"{statement.__name__} must return a {cls.__name__}")
        return record.fields

    def _returned(self, body: Sequence[ast.stmt]) -> Read:
        if not body:
            raise Refused(f"{self.function.__name__} may end without a value")
        with source.placed(self.function, node := body[0]) as self.where:
            if isinstance(node, ast.Return) and node.value:
                return self.value(node.value)
            if isinstance(node, ast.If):
                branches = ([*branch, *body[1:]] for branch in (node.body, node.orelse))
                return self._branch(node.test, *(partial(Interpreter._returned, body=each) for each in branches))
            target, value = assignment(node)
            return replace(self, names=stored(self.names, target, self.value(value)))._returned(body[1:])

    def _under(self, condition: Term) -> "Interpreter":
        return replace(self, path=(*self.path, condition))

    def _branch(self, node: ast.expr, *branches: Callable[["Interpreter"], Read]) -> Read:
        test, (then, otherwise) = truth(self.value(node)), branches
        if isinstance(test.head, bool):
            return (then if test.head else otherwise)(self)
        return values.zipped(partial(values.either, test), then(self._under(test)), otherwise(self._under(~test)))

    def _compared(self, op: ast.cmpop, left: Read, right: Read) -> Read:
        if type(op) in _NEGATIONS:
            return _negated(self._compared(_NEGATIONS[type(op)], left, right).term)
        if isinstance(op, ast.Is) and right is None:
            return constant(left is None)
        return self.word(ast.unparse(ast.Compare(_HOLE, [op], [_HOLE])), left, right)

    def _attribute(self, owner: Read, name: str) -> Read:
        if isinstance(owner, ModuleType) and name in vars(owner):
            return constant(source.member(owner, name))
        if isinstance(owner, Record) and name in owner.fields:
            return owner.fields[name]
        is_draw, method = kind_of(owner) == "source" and name in ("bits", "below"), f"_.{name}()"
        if is_draw or any(kind_of(owner) in meaning.takes[0] for meaning in WORDS.get(method, ())):
            return Partial(method, (owner,), {})
        return self.word(f"_.{name}", owner)


def truth(read: Read) -> Term:
    return read.term != 0 if kind_of(read) == "int" else as_term("bool", read)


def _negated(term: Term) -> Value:
    return Value("bool", Term(not term.head) if isinstance(term.head, bool) else ~term)


def assignment(node: ast.stmt) -> tuple[ast.expr | None, ast.expr | ast.AugAssign]:
    """The target and the value of a statement that does not jump."""
    match node:
        case ast.Assign([target], value) | ast.AnnAssign(target, _, ast.expr() as value):
            return target, value
        case ast.AugAssign(target):
            return target, node
        case ast.Expr(value):
            return None, value
        case ast.Pass():
            return None, ast.Constant(None)
    raise Refused(f"this {type(node).__name__} statement is outside the subset, or needs a contract")


def stored(names: Mapping[str, Read], target: ast.expr | None, value: Read) -> Mapping[str, Read]:
    match target:
        case None:
            return names
        case ast.Name(name) if name != "self":
            return {**names, name: value}
        case ast.Attribute() if ast.unparse(target) in names:
            return {**names, ast.unparse(target): value}
        case ast.Tuple(parts) if isinstance(value, tuple) and len(value) == len(parts):
            return reduce(lambda known, pair: stored(known, *pair), zip(parts, value, strict=True), names)
    raise Refused(f"{values.described(value)} cannot be assigned to {ast.unparse(target)}")


def _has_effect(function: Read) -> bool:
    """Whether a call may draw, ask, or make an object with a memory."""
    is_procedure = function in CONTRACTS and not is_count(function)
    return is_procedure or isinstance(function, Callee) or function == "_.bits()" or function in MEMORIES


def uncached(function: Any) -> Any:
    return function.__wrapped__ if isinstance(function, type(lru_cache(abs))) else function


@cache
def is_count(function: object) -> bool:
    """Whether it takes only numbers, and gives only numbers. Such a function may be cached."""
    if not isinstance(plain := uncached(function), FunctionType):
        return False
    types, names = get_type_hints(plain), inspect.signature(plain).parameters
    result, *parameters = (values.examples(types.get(name, Any)) for name in ("return", *names))
    takes_numbers = all(len(each) == 1 and kind_of(each[0]) in NUMBERS for each in parameters)
    return takes_numbers and len(result) == 1 and all(each.kind in NUMBERS for each in values.leaves(result))


@cache
def read_count(function: Any) -> Meaning:
    """A count is read once, and is then like a word whose meaning is a function of the kernel. So all proofs speak of
    the same function, and see its source only where they ask to.
    """
    plain, fresh, numbers = uncached(function), values.variables("argument"), count(1)
    types, reading = get_type_hints(plain), Interpreter(fresh("Int"))
    parameters = {key: values.shapes(types[key], fresh, n)[0] for key in inspect.signature(plain).parameters}
    name, letters = f"code_{plain.__name__}", [each.term for each in parameters.values()]

    def named(term: Term, suffix: str = "") -> Term:
        itself = Symbol(f"{name}_{suffix or next(numbers)}", tuple(each.sort for each in letters), term.sort)
        return Function(itself.name, itself.domain, term.sort, (*map(symbol, letters),), term, itself, 0)(*letters)

    def unknown(value: Value) -> Value:
        return Value(value.kind, some(f"{name}_{next(numbers)}", value.term, TRUE, *letters)(*letters))

    if any(isinstance(node, ast.For | ast.While) for node in ast.walk(source.definition(plain))):
        if function not in CONTRACTS:
            raise Refused(f"{plain.__name__} has a loop, so it needs a contract")
        result = values.mapped(unknown, values.examples(types["return"])[0])
        stated = reading.stated(CONTRACTS[function].statement, {**parameters, "result": result})
        if as_term("bool", stated["may_not_return"]).head is not False:
            raise Refused(f"{plain.__name__} must always return")
        given, always = as_term("bool", stated["given"]), as_term("bool", stated["always"])
        given = given & (parameters["n"].term >= 0) if "n" in parameters else given  # as its proof assumes
        needs, facts, uses = [given], [implies(given, always)], [CONTRACTS[function]]
    else:
        returned = reading.inlined(plain, Partial(plain, (), parameters))
        result = values.mapped(lambda x: Value(x.kind, named(x.term)), values.fitted(types["return"], returned))
        needs, facts, uses = [need for _, _, need in reading.needs], reading.facts, reading.uses
    has_value = named(all_of(needs), "has_value") if needs else TRUE
    known = named(all_of(facts), "facts") if facts else TRUE
    takes = [NUMBERS if each.kind == "float" else (each.kind,) for each in parameters.values()]
    return Meaning(takes, [*map(symbol, letters)], result, has_value, known, tuple(uses))
