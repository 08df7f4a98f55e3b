"""Reading what neither draws nor asks: expressions, and functions that only work out a value."""

import ast
import functools
import inspect
import operator
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from types import ModuleType
from typing import Any

import numpy as np

from specs.kernel.guarantees import CONTRACTS, Contract, Guarantee
from specs.kernel.programs import source
from specs.kernel.programs.counts import count, is_count
from specs.kernel.programs.source import Refused
from specs.kernel.programs.values import (
    FALSE,
    NUMBERS,
    TRUE,
    Callee,
    Partial,
    Read,
    Record,
    Value,
    as_kind,
    as_term,
    bound,
    constant,
    described,
    either,
    field_types,
    joined,
    kind_of,
    leaves,
    letters,
    shapes,
    zipped,
)
from specs.kernel.programs.words import WORDS
from specs.kernel.terms import Term, all_of, implies

_OPERATORS: Mapping[type, object] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: operator.truediv,
    ast.FloorDiv: operator.floordiv,
    ast.Mod: operator.mod,
    ast.Pow: operator.pow,
    ast.LShift: operator.lshift,
    ast.BitAnd: operator.and_,
    ast.BitOr: operator.or_,
    ast.BitXor: operator.xor,
    ast.RShift: operator.rshift,
    ast.Lt: operator.lt,
    ast.LtE: operator.le,
    ast.Gt: operator.gt,
    ast.GtE: operator.ge,
    ast.USub: operator.neg,
}
_NEGATIONS: Mapping[type, ast.cmpop] = {ast.NotEq: ast.Eq(), ast.IsNot: ast.Is(), ast.NotIn: ast.In()}


@dataclass
class Notes:
    """What reading has turned up besides a value."""

    needs: list[tuple[str, str, Term]] = field(default_factory=list)  # the place, a sentence, and what must hold
    facts: list[Term] = field(default_factory=list)  # from the contracts in `uses`
    uses: list[Contract] = field(default_factory=list)


@dataclass
class Reader:
    function: Any
    names: dict[str, Read]
    n: Term
    notes: Notes = field(default_factory=Notes)
    path: tuple[Term, ...] = ()  # what holds wherever Python gets this far into the expression
    where: str = ""
    owns_self: bool = False  # only the method that is being proved may change its object

    def need(self, condition: Term, says: str) -> None:
        self.notes.needs.append((self.where, says, implies(all_of(self.path), condition)))

    def same_width(self, n: Term, read: Read) -> None:
        for value in leaves(read):
            if value.n is not None and value.n.text != n.text:
                self.need(value.n == n, "all are over the same variables")

    @contextmanager
    def at(self, node: ast.stmt) -> Iterator[None]:
        self.where = source.place(self.function, node)
        try:
            yield
        except Refused as refused:
            if not refused.placed:
                refused.args, refused.placed = (f"{source.place(self.function, node)}: {refused}",), True
            raise

    def value(self, node: ast.expr) -> Read:
        match node:
            case ast.Constant():
                return constant(node.value)
            case ast.Name(id="self"):
                raise Refused("self may only be followed by a field")
            # A list grows in place, so nothing but its own name may ever hold it.
            case ast.Call(args=[ast.Name(id=name)], keywords=[]) if self.is_list(name):
                if self.value(node.func) is np.array:
                    return Value("hash", self.names[name].term)
            case ast.Name(id=name) if self.is_list(name):
                raise Refused(f"a list may only be appended to, or copied by np.array({name})")
            case ast.Name(id=name):
                return self.names[name] if name in self.names else constant(source.looked_up(self.function, name))
            case ast.Attribute(value=ast.Name(id="self")) if "self" in self.names:
                return self._attribute(self.names["self"], node.attr)
            case ast.Attribute():
                return self._attribute(self.value(node.value), node.attr)
            case ast.Tuple():
                return tuple(map(self.value, node.elts))
            case ast.List():
                return list(map(self.value, node.elts))
            case ast.Dict() if all(isinstance(key, ast.Constant) for key in node.keys):
                return {key.value: self.value(each) for key, each in zip(node.keys, node.values, strict=True)}  # type: ignore[union-attr]
            case ast.Subscript():
                return self._item(self.value(node.value), self.value(node.slice))
            case ast.BinOp(op=op) if type(op) in _OPERATORS:
                return self.word(_OPERATORS[type(op)], self.value(node.left), self.value(node.right))
            case ast.UnaryOp(op=ast.USub()):
                return self.word(operator.neg, self.value(node.operand))
            case ast.UnaryOp(op=ast.Not()):
                return _negated(self.truth(node.operand))
            case ast.BoolOp(values=[only]):
                return Value("bool", as_term("bool", self.value(only)))
            case ast.BoolOp(values=[first, *others]):
                test, goes_on = as_term("bool", self.value(first)), isinstance(node.op, ast.And)
                if test.head is (not goes_on):
                    return Value("bool", test)
                rest = self.under(test if goes_on else ~test).truth(ast.BoolOp(node.op, others))
                return Value("bool", rest if test.head is goes_on else test & rest if goes_on else test | rest)
            case ast.IfExp():
                return self._branch(node.test, lambda it: it.value(node.body), lambda it: it.value(node.orelse))
            case ast.Compare(ops=[op], comparators=[right]):
                return self._compared(op, self.value(node.left), self.value(right))
            case ast.Compare():
                links = zip([node.left, *node.comparators], node.ops, node.comparators, strict=False)
                return self.value(ast.BoolOp(ast.And(), [ast.Compare(a, [op], [b]) for a, op, b in links]))
            case ast.Call():
                return self.called(self.call_at(node))
        raise Refused(f"{ast.unparse(node)} is outside the subset")

    def is_list(self, name: str) -> bool:
        return kind_of(self.names.get(name)) == "list"

    def truth(self, node: ast.expr) -> Term:
        """Of a condition. `and` and `or` return an operand, so they take nothing but bools."""
        value = self.value(node)
        return value.term != 0 if getattr(value, "kind", "") == "int" else as_term("bool", value)

    def under(self, condition: Term) -> "Reader":
        return replace(self, names=dict(self.names), path=(*self.path, condition))

    def call_at(self, node: ast.Call) -> Partial:
        """The function and all its arguments, with any `partial` undone."""
        if any(each.arg is None for each in node.keywords):
            raise Refused("** is outside the subset")
        if isinstance(node.func, ast.Attribute) and f".{node.func.attr}()" in WORDS:
            owner = self.value(node.func.value)
            is_method = isinstance(owner, Value)
            function = Partial(f".{node.func.attr}()", (owner,)) if is_method else self.value(node.func)
        else:
            function = self.value(node.func)
        keywords = {each.arg: self.value(each.value) for each in node.keywords if each.arg}
        return joined(function, tuple(map(self.value, node.args)), keywords)

    def called(self, call: Partial) -> Read:
        function, arguments, keywords = call.function, call.arguments, call.keywords
        if function is functools.partial and arguments:
            return joined(arguments[0], arguments[1:], keywords)
        if isinstance(function, Value) and not keywords:
            return self.word("()", function, *arguments)
        if callable(function) and function in WORDS and keywords:
            return self.word(function, *bound(function, arguments, keywords).values())
        if (callable(function) or isinstance(function, str)) and function in WORDS and not keywords:
            return self.word(function, *arguments)
        if field_types(function) and (issubclass(function, tuple) or function.__dataclass_params__.frozen):
            return Record(function, bound(function, arguments, keywords))
        if is_count(function):
            return count(function, Reader).at(self, bound(function, arguments, keywords))
        if isinstance(function, Callee) or function == ".bits()" or (callable(function) and function in CONTRACTS):
            raise Refused("a call that may draw or ask must stand alone: x = call(…), or return call(…)")
        source.definition(function)
        return self.inlined(function, bound(function, arguments, keywords))

    def word(self, key: object, *arguments: Read) -> Read:
        kinds = [*map(kind_of, arguments)]
        for meaning in WORDS.get(key, ()):
            if len(kinds) == len(meaning.kinds) and all(map(operator.contains, map(str.split, meaning.kinds), kinds)):
                widths = [value.n for value in leaves(arguments) if value.n is not None]
                if widths and meaning.same_width:
                    self.same_width(widths[0], arguments)
                return meaning.of(self, *arguments)
        advice = ": arithmetic on a float may round, so write Fraction(x)" if "float" in kinds else ""
        raise Refused(f"{getattr(key, '__name__', key)} is no word for {', '.join(map(described, arguments))}{advice}")

    def inlined(self, function: Any, arguments: Mapping[str, Read]) -> Read:
        with source.reading(function):
            inner = replace(self, function=function, names=dict(arguments), owns_self=False)
            return inner._returned(source.definition(function).body)

    def assigns(self, node: ast.stmt) -> bool:
        """Carry out a statement that only names a value, if it is one."""
        match node:
            case ast.Assign(targets=[target], value=ast.expr() as value):
                self.store(target, self.value(value))
            case ast.AugAssign(target=ast.Name(id=name)):
                old = self.value(ast.Name(name))
                if getattr(old, "kind", "") not in (*NUMBERS, "polynomial"):
                    raise Refused(f"{ast.unparse(node)} would change {described(old)} in place")
                self.names[name] = self.value(ast.BinOp(ast.Name(name), node.op, node.value))
            case ast.Expr():
                self.value(node.value)
            case _:
                return isinstance(node, ast.Pass)
        return True

    def store(self, target: ast.expr, value: Read) -> None:
        match target, self.names.get("self"):
            case ast.Name(id=name), _ if name != "self":
                self.names[name] = value
            case ast.Tuple(elts=parts), _ if isinstance(value, tuple) and len(value) == len(parts):
                for part, each in zip(parts, value, strict=True):
                    self.store(part, each)
            case ast.Attribute(value=ast.Name(id="self"), attr=name), Record(cls, old) if (
                self.owns_self and name in old
            ):
                self.same_width(self.n, value)
                self.names["self"] = Record(cls, {**old, name: zipped(as_kind, old[name], value)})
            case _:
                raise Refused(f"{described(value)} cannot be assigned to {ast.unparse(target)}")

    def fitted(self, annotation: object, read: Read) -> Read:
        """The value as one of this type."""
        refusal = Refused(f"{annotation} is no type of the subset")
        for shape in shapes(annotation, letters("any"), self.n):
            try:
                return zipped(as_kind, shape, read)
            except Refused as refused:
                refusal = refused
        raise refusal

    def stated(self, statement: Any, known: Mapping[str, Read], cls: type = Guarantee) -> Mapping[str, Read]:
        """The fields of a guarantee, given the values that it may name. A box stands as its polynomial."""
        known, named = {"n": Value("int", self.n), **known}, inspect.signature(statement).parameters
        if missing := named.keys() - known.keys():
            raise Refused(f"{statement.__name__} has no value for {min(missing)}")
        unboxed = {
            name: Value("polynomial", each.term, each.n) if getattr(each, "kind", "") == "box" else each
            for name, each in known.items()
            if name in named
        }
        record = self.inlined(statement, unboxed)
        if not isinstance(record, Record) or record.cls is not cls:
            raise Refused(f"{statement.__name__} must return a {cls.__name__}")
        return record.fields

    def _returned(self, body: Sequence[ast.stmt]) -> Read:
        for index, node in enumerate(body):
            with self.at(node):
                if isinstance(node, ast.Return) and node.value:
                    return self.value(node.value)
                if isinstance(node, ast.If):
                    branches = ([*branch, *body[index + 1 :]] for branch in (node.body, node.orelse))
                    return self._branch(node.test, *(functools.partial(Reader._returned, body=b) for b in branches))
                if not self.assigns(node):
                    raise Refused(f"{self.function.__name__} needs a contract: it does more than work out a value")
        raise Refused(f"{self.function.__name__} may end without a value")

    def _branch(self, node: ast.expr, *branches: Callable[["Reader"], Read]) -> Read:
        test, (then, otherwise) = self.truth(node), branches
        if isinstance(test.head, bool):
            return (then if test.head else otherwise)(self)
        return zipped(functools.partial(either, test), then(self.under(test)), otherwise(self.under(~test)))

    def _compared(self, op: ast.cmpop, left: Read, right: Read) -> Read:
        match op:
            case _ if type(op) in _NEGATIONS:
                return _negated(self._compared(_NEGATIONS[type(op)], left, right).term)
            case ast.Is() if right is None:
                return Value("bool", TRUE if left is None else FALSE)
            case ast.Eq() if isinstance(left, tuple) and isinstance(right, tuple) and len(left) == len(right):
                pairs = zip(left, right, strict=True)
                return Value("bool", all_of([self._compared(op, *pair).term for pair in pairs]))
            case ast.Eq():
                return self.word(operator.eq, left, right)
            case ast.In():
                return self.word(operator.contains, right, left)
        return self.word(_OPERATORS.get(type(op), "is"), left, right)

    def _attribute(self, owner: Read, name: str) -> Read:
        match owner:
            case ModuleType() if name in vars(owner):
                return constant(vars(owner)[name])
            case Record() if name in owner.fields:
                return owner.fields[name]
            case Value(kind="source"):
                return Partial(f".{name}()", (owner,))
            case Callee(is_object=True) if name == owner.contract.procedure.__name__:
                return replace(owner, is_object=False)
        return self.word(f".{name}", owner)

    def _item(self, owner: Read, index: Read) -> Read:
        if isinstance(owner, tuple) and type(place := as_term("int", index).head) is int and 0 <= place < len(owner):
            return owner[place]
        return self.word(operator.getitem, owner, index)


def _negated(term: Term) -> Value:
    return Value("bool", Term(not term.head) if isinstance(term.head, bool) else ~term)
