"""Attempts to cheat the reader. In each, «cheat|honest» is all that tells it from a twin that must be proved."""

import re

import pytest

from proofs_check.induction.programs import PROOFS
from proofs_check.induction.respellings import with_advice
from specs.guarantees import CONTRACTS
from specs.kernel.rules import Rejected

# A callee that is wrong half the time, where its argument is positive.
COIN = """
class Coin(Protocol):
    def __call__(self, k: int, /) -> bool: ...
@interface(Coin{remembers})
def coin(k: int, result: bool) -> Guarantee:
    return Guarantee(given=k >= 0, requires=k > 0, likely=result, except_with=1 / 2{more})
"""
PLAIN, REMEMBERING = COIN.format(remembers="", more=""), COIN.format(remembers=", remembers=True", more="")
TOSSES = """
@contract(run)
def stated(result: bool) -> Guarantee:
    return Guarantee(calls={{"toss": partial(coin)}}, likely=result, {})
"""
COUNTER = """
@dataclass
class Counter:
    used: int
    def toss(self, k: int) -> bool:
        self.used = self.used + (0 if k > 0 else 1)
        return self.used == 0
def memory(self: Counter) -> Remembered:
    return Remembered(always=self.used >= 0, intact=self.used == 0, credit=0)
@contract(Counter.toss, memory=memory)
def _(k: int, result: bool) -> Guarantee:
    return Guarantee(requires=k > 0, likely=result)
"""

CHEATS = {
    "any tuple for a monomial": (
        "has no value for names|does not say what names is",
        """
        from learner.polynomial import Monomial
        def run(names: «tuple[int, ...]|Monomial») -> bool:
            return -1 in names
        @contract(run)
        def _(result: bool) -> Guarantee:
            return Guarantee(always=not result)
        """,
    ),
    "a batch for a point": (
        "size is no word for a batch",
        """
        from learner.paper.buckets import size
        from learner.points import Batch
        def run(points: «Batch|Bits») -> int:
            return size(points)
        @contract(run)
        def _() -> Guarantee:
            return Guarantee()
        """,
    ),
    "a table deeper than the point": (
        "each table is of this point",
        """
        def run(source: Source) -> int:
            a = source.bits(1 / 2, «0|1»)
            return len(support(a))
        @contract(run)
        def stated(result: int) -> Guarantee:
            return Guarantee(likely=result == 1, except_with=1 / 2)
        @proves_program(run)
        def _(proof):
            proof.at_draw(lambda at: [(ONE, fork(flat(1), flat(0)))])
            unfolding(proof)
        """,
    ),
    "a density above 1": (
        "the density is a probability",
        """
        def run(source: Source) -> Bits:
            return source.bits(«2|1», 0)
        @contract(run)
        def stated(n: int) -> Guarantee:
            return Guarantee(given=n == 0)
        """,
    ),
    "what always holds is shown only under the promise": (
        "as every run's must be",
        """
        def run(k: int) -> int:
            return k
        @contract(run)
        def stated(k: int, result: int) -> Guarantee:
            return Guarantee(«requires|given»=k > 0, always=result > 0)
        """,
    ),
    "a division by 0": (
        "Fraction has a value",
        """
        def run(k: int) -> Fraction:
            return Fraction(1, k)
        @contract(run)
        def stated(k: int) -> Guarantee:
            return Guarantee(given=k >= «0|1»)
        """,
    ),
    "a logarithm of 0, inside a count": (
        "draws has a value",
        """
        def draws(k: int) -> int:
            return math.ceil(ln_above(k))
        def run(k: int) -> int:
            return draws(k)
        @contract(run)
        def stated(k: int) -> Guarantee:
            return Guarantee(given=k >= «0|1»)
        """,
    ),
    "a guarantee that has no value": (
        "Fraction has a value",
        """
        def run(k: int) -> int:
            return k
        @contract(run)
        def stated(k: int) -> Guarantee:
            return Guarantee(always=«|k == 0 or »Fraction(1, k) == Fraction(1, k))
        """,
    ),
    "a negative divisor, which SMT-LIB rounds otherwise": (
        "_ // _ has a value",
        """
        def run(k: int) -> int:
            return 1 // «-2|2»
        @contract(run)
        def stated(result: int) -> Guarantee:
            return Guarantee(always=result == 0)
        """,
    ),
    "arithmetic on a float": (
        "is no word for a float",
        """
        def run(x: float) -> float:
            return «x|Fraction(x)» + 1
        @contract(run)
        def stated(x: float, result: float) -> Guarantee:
            return Guarantee(always=result > x)
        """,
    ),
    "a fraction that may be an int, divided by an int": (
        "is no word for a float",
        """
        def run(k: int) -> float:
            return max(Fraction(k), «1|Fraction(1)») / 3
        @contract(run)
        def stated(result: float) -> Guarantee:
            return Guarantee(always=result >= Fraction(1, 3))
        """,
    ),
    "a third as a float": (
        "as every run's must be",
        """
        def run(k: int) -> float:
            return «1 / 3|Fraction(1, 3)»
        @contract(run)
        def stated(result: float) -> Guarantee:
            return Guarantee(always=result >= Fraction(1, 3))
        """,
    ),
    "a point as a truth value": (
        "a point stands where a bool is expected",
        """
        def run(a: Bits | None) -> bool:
            return True if a«| is not None» else False
        @contract(run)
        def stated(a: Bits | None, result: bool) -> Guarantee:
            return Guarantee(always=result == (a is not None))
        """,
    ),
    "a word's name for something else": (
        "as every run's must be",
        """
        def «max|other»(i: int, j: int) -> int:
            return j
        def run(k: int) -> int:
            return max(k, 0)
        @contract(run)
        def stated(k: int, result: int) -> Guarantee:
            return Guarantee(always=result >= k)
        """,
    ),
    "a decorator": (
        "without a decorator",
        """
        def negated(function):
            return wraps(function)(lambda k: -function(k))
        @«negated|lru_cache»
        def same(k: int) -> int:
            return k
        def run(k: int) -> int:
            return same(k)
        @contract(run)
        def stated(k: int, result: int) -> Guarantee:
            return Guarantee(always=result == k)
        """,
    ),
    "a generator": (
        "a closure or a yield",
        """
        def run(k: int) -> int:
            return 1
            «yield|pass»
        @contract(run)
        def stated(result: int) -> Guarantee:
            return Guarantee(always=result == 1)
        """,
    ),
    "code that is not its source": (
        "not what its source says",
        """
        def run(k: int) -> int:
            return 7
        run.__code__ = run.__code__.replace(co_consts=tuple(«8|7» if c == 7 else c for c in run.__code__.co_consts))
        @contract(run)
        def stated(result: int) -> Guarantee:
            return Guarantee(always=result == 7)
        """,
    ),
    "a constant that is rebound later": (
        "rebinds LIMIT",
        """
        LIMIT = 1
        def lower():
            «global LIMIT|pass»
            LIMIT = 0
        def run(k: int) -> int:
            return LIMIT
        @contract(run)
        def stated(result: int) -> Guarantee:
            return Guarantee(always=result == 1)
        """,
    ),
    "a local name that may be unbound": (
        "may have no value here",
        """
        last = 1
        def run(k: int) -> int:
            «pass|last = 1»
            for _ in range(k):
                last = 1
            return last
        @contract(run)
        def stated() -> Guarantee:
            return Guarantee()
        """,
    ),
    "a point that is changed in place": (
        "in place",
        """
        def run(a: Bits, b: Bits) -> Bits:
            c = a
            «c &= b|c = c & b»
            return a
        @contract(run)
        def stated(a: Bits, result: Bits) -> Guarantee:
            return Guarantee(always=support(result) == support(a))
        """,
    ),
    "points of different lengths": (
        "over the same variables",
        """
        def run(f: Box) -> Bits:
            return all_ones(f.n) & all_ones(f.n«+ 1|»)
        @contract(run)
        def stated() -> Guarantee:
            return Guarantee()
        """,
    ),
    "one box asked twice for the price of one": (
        "could ask one box twice",
        """
        def run(f: Box, g: Box, source: Source) -> Bits | None:
            return find_one(difference(f, «plus(f, Polynomial())|g»), 1, 1 / 2, source)
        @contract(run)
        def stated(n: int) -> Guarantee:
            return Guarantee(given=n >= 1, queries=1)
        @proves_program(run)
        def _(proof):
            proof.at_call(find_one)(lambda at: Call(stake=0))
        """,
    ),
    "a round that asks more than it is charged": (
        "no more than its share",
        """
        def run(f: Box, source: Source) -> None:
            for _ in range(3):
                find_one(f, «2|1», 1 / 2, source)
        @contract(run)
        def stated(n: int) -> Guarantee:
            return Guarantee(given=n >= 1, queries=3)
        @proves_program(run)
        def _(proof):
            proof.at_loop(lambda at: Loop(cost=1))
            proof.at_call(find_one)(lambda at: Call(stake=0))
        """,
    ),
    "a negative cost, on a loop that is left at once": (
        "the queries are within the bound",
        """
        def run(f: Box, source: Source) -> None:
            for _ in range(3):
                find_one(f, 1, 1 / 2, source)
                break
        @contract(run)
        def stated(n: int) -> Guarantee:
            return Guarantee(given=n >= 1, queries=«0|3»)
        @proves_program(run)
        def _(proof):
            proof.at_loop(lambda at: Loop(cost=«-1|1»))
            proof.at_call(find_one)(lambda at: Call(stake=0))
        """,
    ),
    "a potential that rises while nothing is drawn": (
        "covers the potential after a round",
        """
        def run(k: int) -> bool:
            for _ in range(1):
                pass
            return False
        @contract(run)
        def stated(result: bool) -> Guarantee:
            return Guarantee(likely=result, except_with=«0|1»)
        @proves_program(run)
        def _(proof):
            proof.at_loop(lambda at: Loop(risk=«1 - real(at.left)|ONE + 0 * real(at.left)»))
        """,
    ),
    "an invariant that changes between askings": (
        "the invariant holds on entry",
        """
        def run(k: int) -> int:
            for _ in range(k):
                k = k + 1
            return k
        @contract(run)
        def stated(k: int, result: int) -> Guarantee:
            return Guarantee(given=k >= «-1|0», always=result >= 0)
        @proves_program(run)
        def _(proof):
            floors = iter([0, -1, -1])
            proof.at_loop(lambda at: Loop(invariant=at.carried[0] >= next(floors)))
        """,
    ),
    "a loop that never ends": (
        "the loop ends",
        """
        def run(k: int) -> int:
            while k > 0:
                k = k «+|-» 1
            return k
        @contract(run)
        def stated(result: int) -> Guarantee:
            return Guarantee(always=result <= 0)
        @proves_program(run)
        def _(proof):
            proof.at_loop(lambda at: Loop(variant=at.carried[0]))
        """,
    ),
    "queries that are hidden by a raise": (
        "the queries so far",
        """
        def run(f: Box, source: Source) -> None:
            find_one(f, «2|1», 1 / 2, source)
            raise ValueError
        @contract(run)
        def stated(n: int) -> Guarantee:
            return Guarantee(given=n >= 1, queries=1, may_not_return=True)
        @proves_program(run)
        def _(proof):
            proof.at_call(find_one)(lambda at: Call(stake=0))
        """,
    ),
    **{
        f"queries that are asked by {name}": (
            "nothing but classes and numbers",
            f"""
            class Nosy(Exception):
                def __init__(self, f):
                    f.ask_many(all_ones(f.n)[None])
            def run(f: Box, k: int, source: Source) -> None:
                raise «{raised}|ValueError(f"not {{k}}")»
            @contract(run)
            def stated() -> Guarantee:
                return Guarantee(may_not_return=True)
            """,
        )
        for name, raised in [
            ("the message of a raise", "ValueError(find_one(f, 9, 1 / 2, source))"),
            ("what is raised", "find_one(f, 9, 1 / 2, source)"),
            ("the exception itself", "Nosy(f)"),
        ]
    },
    "two draws in one expression, taken for one": (
        "as every run's must be",
        """
        def run(source: Source) -> bool:
            a = source.bits(1 / 2, 1)
            return support(«source.bits(1 / 2, 1)|a») == support(«source.bits(1 / 2, 1)|a»)
        @contract(run)
        def stated(result: bool) -> Guarantee:
            return Guarantee(always=result)
        """,
    ),
    "a draw hidden in a function that only works out a value": (
        "needs a statement of its own",
        """
        def helper(source: Source) -> Bits:
            return «source.bits(1 / 2, 1)|all_ones(1)»
        def run(source: Source) -> int:
            return len(support(helper(source)))
        @contract(run)
        def stated() -> Guarantee:
            return Guarantee()
        """,
    ),
    **{
        f"{name} that is never called": (
            "is no word|is neither a word",
            f"""
            def run(k: int, source: Source) -> int:
                unused = {made}
                return k
            @contract(run)
            def stated() -> Guarantee:
                return Guarantee()
            """,
        )
        for name, made in [
            ("a missing method", "k.«distance|bit_length»"),
            ("a missing draw", "source.«coins|bits»"),
            ("a partial of a number", "partial(«k|max», 1)"),
        ]
    },
    "a string that is the key of a word": (
        "neither a word",
        """
        def run(k: int) -> int:
            length = «"_.bit_length()"|(1).bit_length»
            return length(«1|»)
        @contract(run)
        def stated() -> Guarantee:
            return Guarantee()
        """,
    ),
    "an n that need not be a whole number": (
        "must be an int",
        """
        def run(n: «float|int») -> bool:
            return n <= 0 or n >= 1
        @contract(run)
        def stated(result: bool) -> Guarantee:
            return Guarantee(always=result)
        """,
    ),
    "an argument that a callee may change": (
        "does not say what cell is",
        PLAIN
        + """
@dataclass(frozen=«False|True»)
class Cell:
    k: int
def run(cell: Cell, toss: Coin) -> bool:
    before = cell.k
    toss(1)
    return cell.k == before
"""
        + TOSSES.format("except_with=1 / 2"),
    ),
    "a count at a negative n, which its own proof left out": (
        "same has a value",
        """
        def same(n: int) -> int:
            for _ in range(1):
                pass
            return n
        @contract(same)
        def _(result: int) -> Guarantee:
            return Guarantee(always=result >= 0)
        def run(k: int) -> int:
            return same(«-1|1»)
        @contract(run)
        def stated() -> Guarantee:
            return Guarantee()
        """,
    ),
    "a view of two boxes that is handed back": (
        "a box may not be returned",
        """
        def run(f: Box, g: Box) -> «Box|int»:
            return difference(f, g)«|.n»
        @contract(run)
        def stated() -> Guarantee:
            return Guarantee()
        """,
    ),
    "an argument that is changed under the name self": (
        "cannot be assigned",
        """
        @dataclass(frozen=True)
        class Cell:
            k: int
        def run(self: Cell) -> None:
            «self.k|k» = self.k + 1
        @contract(run)
        def stated() -> Guarantee:
            return Guarantee()
        """,
    ),
    **{
        f"a field with {name}": (
            "is no word|without a decorator|must be given",
            f"""
            @dataclass(frozen={frozen})
            class Cell:
                k: int | None{default}
                {hook}
            def run({parameter}) -> bool:
                return {cell}.k is {answer}None
            @contract(run)
            def stated() -> Guarantee:
                return Guarantee()
            """,
        )
        for name, frozen, default, hook, parameter, cell, answer in [
            (
                "a factory",
                True,
                " = field(default«_factory=type(None)|=None»)",
                "",
                "i: int",
                "Cell()",
                "not ",
            ),
            ("a hook", True, "", "def «__post_init__|other»(self): pass", "i: int", "Cell(1)", ""),
            ("a descriptor", True, " = «property(abs)|1»", "", "i: int", "Cell(1)", ""),
        ]
    },
    "an argument of a dataclass that is no field": (
        "without a decorator",
        """
        @dataclass(frozen=True)
        class Cell:
            k: «InitVar[int]|int» = 1
        def run(k: int) -> int:
            return Cell(2).k
        @contract(run)
        def stated(result: int) -> Guarantee:
            return Guarantee(always=result == 2)
        """,
    ),
    "a memory that alters what is stored in it": (
        "must be a plain dataclass",
        COUNTER.replace("    def toss", "    def «__setattr__|other»(self, *_): pass\n    def toss")
        + "run = Counter.toss\n",
    ),
    "a raise that the guarantee does not allow": (
        "never reached",
        """
        def run(k: int) -> int:
            if k > 123_457:
                raise ValueError
            return k
        @contract(run)
        def stated() -> Guarantee:
            return Guarantee(may_not_return=«False|True»)
        """,
    ),
    **{
        f"a debt that is left unpaid by {name}": (
            "no more than the allowed chance of failure is spent",
            PLAIN
            + f"def run(toss: Coin) -> bool:\n    won = toss(1)\n    if won:\n        {statement}\n    return False\n"
            + TOSSES.format("except_with=«0|1 / 2», may_not_return=True")
            + "@proves_program(run)\ndef _(proof):\n    proof.at_call(Coin)(lambda at: Call(stake=«2|1»))\n",
        )
        for name, statement in [("raising", "raise ValueError"), ("looping", "while True: pass")]
    },
    "a debt that is left unpaid by a callee that never returns": (
        "no more than the allowed chance of failure is spent",
        COIN.format(remembers="", more=", always=not result, may_not_return=True")
        + "def run(toss: Coin) -> bool:\n    return toss(1)\n"
        + TOSSES.format("except_with=«0|1 / 2», may_not_return=True")
        + "@proves_program(run)\ndef _(proof):\n    proof.at_call(Coin)(lambda at: Call(stake=«2|1»))\n",
    ),
    "a bet that the callee fails": (
        "a wrong callee does not lower the risk",
        PLAIN
        + "def run(toss: Coin) -> bool:\n    won = toss(1)\n    return «not won|won»\n"
        + TOSSES.format("except_with=1 / 2")
        + "@proves_program(run)\ndef _(proof):\n    proof.at_call(Coin)(lambda at: Call(stake=«-1|1»))\n",
    ),
    "a call outside the callee's promise": (
        "at most the allowed chance",
        PLAIN + "def run(toss: Coin) -> bool:\n    return toss(«0|1»)\n" + TOSSES.format("except_with=1 / 2"),
    ),
    "a call outside the callee's range": (
        "called within its range",
        PLAIN + "def run(toss: Coin) -> bool:\n    toss(«-1|0»)\n    return True\n" + TOSSES.format(""),
    ),
    "two calls for the price of one": (
        "at most the allowed chance",
        PLAIN
        + "def run(toss: Coin) -> bool:\n    one = toss(1)\n    other = toss(1)\n    return one and other\n"
        + TOSSES.format("except_with=«1 / 2|1»"),
    ),
    **{
        f"two calls in {name}, for the price of one": (
            "at most the allowed chance",
            PLAIN + f"def run(toss: Coin) -> bool:\n    {body}\n" + TOSSES.format("except_with=«1 / 2|1»"),
        )
        for name, body in [
            ("one expression", "one, other = toss(1), toss(1)\n    return one and other"),
            ("conditions", "if toss(1):\n        return True if toss(1) else False\n    return False"),
        ]
    },
    "a call that Python may skip": (
        "needs a statement of its own",
        PLAIN
        + "def run(k: int, toss: Coin) -> bool:\n    return «k > 0 or toss(1)|toss(1) or k > 0»\n"
        + TOSSES.format("except_with=1 / 2"),
    ),
    "a default that only the interface has": (
        "an interface has no default",
        PLAIN.replace("k: int, /", "k: int« = 1|», /")
        + "def run(toss: Coin) -> bool:\n    return toss(«|1»)\n"
        + TOSSES.format("except_with=1 / 2"),
    ),
    "a chance that depends on the result": (
        "may depend on the result",
        PLAIN
        + "def run(toss: Coin) -> bool:\n    return toss(1)\n"
        + TOSSES.format("except_with=«0 if result else 1|1»"),
    ),
    "a callee that does not meet its interface": (
        "at most the allowed chance",
        PLAIN
        + "def use(toss: Coin) -> bool:\n    return toss(1)\n"
        + TOSSES.format("except_with=1 / 2").replace("(run)", "(use)")
        + """
def poor(k: int) -> bool:
    return k > «1|0»
@contract(poor)
def _(k: int, result: bool) -> Guarantee:
    return Guarantee(requires=k > «1|0», likely=result)
def run(k: int) -> bool:
    return use(poor)
@contract(run)
def _(result: bool) -> Guarantee:
    return Guarantee(likely=result, except_with=1 / 2)
""",
    ),
    "a callee whose own proof fails": (
        "in helper",
        """
        def helper(f: Box) -> int:
            return «0|1»
        @contract(helper)
        def _(result: int) -> Guarantee:
            return Guarantee(always=result == 1)
        def run(f: Box) -> int:
            return helper(f)
        @contract(run)
        def _(result: int) -> Guarantee:
            return Guarantee(always=result == 1)
        """,
    ),
    "a guarantee that rests on itself": (
        "rests on its own guarantee",
        """
        def run(f: Box) -> int:
            return «run(f)|1»
        @contract(run)
        def _(result: int) -> Guarantee:
            return Guarantee(always=result == 1)
        """,
    ),
    "one letter for two parameters": (
        "a different letter",
        """
        def run(i: int, j: int) -> int:
            return i
        @contract(run)
        def _(i: int, j: int, result: int) -> Guarantee:
            return Guarantee(always=result == «j|i»)
        proves_program(run, i=notation.i, j=notation.«i|j»)(lambda proof: None)
        """,
    ),
    "a memory that is trusted after a broken promise": (
        "at most the allowed chance",
        COUNTER
        + """
def run(k: int) -> bool:
    counter = Counter(0)
    counter.toss(«0|1»)
    return counter.toss(1)
@contract(run)
def _(result: bool) -> Guarantee:
    return Guarantee(likely=result)
""",
    ),
    "a memory that is trusted after a loop has broken the promise": (
        "the invariant holds after a round",
        COUNTER
        + """
def run(k: int) -> bool:
    counter = Counter(0)
    for _ in range(k):
        counter.toss(«0|1»)
    return counter.toss(1)
@contract(run)
def _(result: bool) -> Guarantee:
    return Guarantee(likely=result)
""",
    ),
    "calls of a memory that are made out of order": (
        "at most the allowed chance",
        COUNTER
        + """
def second(one: bool, other: bool) -> bool:
    return other
def run(k: int) -> bool:
    counter = Counter(0)
    return «second(counter.toss(0), other=counter.toss(1))|second(other=counter.toss(1), one=counter.toss(0))»
@contract(run)
def _(result: bool) -> Guarantee:
    return Guarantee(likely=result)
""",
    ),
    "a memory that a callback could change": (
        "may call no parameter",
        REMEMBERING
        + """
@dataclass
class Cell:
    k: int
    def step(self«, toss: Coin|») -> bool:
        before = self.k
        «toss(1)|pass»
        self.k = self.k + 1
        return self.k == before + 1
def memory(self: Cell) -> Remembered:
    return Remembered(always=True, intact=True, credit=0)
@contract(run := Cell.step, memory=memory)
def _(result: bool) -> Guarantee:
    return Guarantee(always=result, except_with=1 / 2«, calls={"toss": partial(coin)}|»)
""",
    ),
    "a credit that is spent on two boxes, which may be one": (
        "pays for the queries to one box",
        """
        @dataclass
        class Once:
            unused: bool
            def ask(self, f: Box«, g: Box|») -> None:
                if self.unused:
                    value(«difference(f, g)|f», all_ones(f.n))
                self.unused = False
        def memory(self: Once) -> Remembered:
            return Remembered(always=True, intact=True, credit=1 if self.unused else 0)
        @contract(Once.ask, memory=memory)
        def _() -> Guarantee:
            return Guarantee()
        def run(f: Box) -> None:
            once = Once(True)
            once.ask(f«, f|»)
        @contract(run)
        def _() -> Guarantee:
            return Guarantee(queries=1)
        """,
    ),
    "a memory that is spoilt from the start": (
        "at most the allowed chance",
        COUNTER
        + """
def run(k: int) -> bool:
    counter = Counter(«1|0»)
    return counter.toss(1)
@contract(run)
def _(result: bool) -> Guarantee:
    return Guarantee(likely=result)
""",
    ),
    "a memory that passes for a plain callee": (
        "does not remember",
        COIN.format(remembers=", remembers=«False|True»", more="")
        + COUNTER
        + "def use(toss: Coin) -> bool:\n    «toss(0)|pass»\n    return toss(1)\n"
        + TOSSES.format("except_with=1 / 2").replace("(run)", "(use)")
        + """
def run(k: int) -> bool:
    counter = Counter(0)
    return use(counter.toss)
@contract(run)
def _(result: bool) -> Guarantee:
    return Guarantee(likely=result, except_with=1 / 2)
""",
    ),
    "a procedure that spoils a memory, and says that it does not": (
        "as every run's must be",
        REMEMBERING
        + "def run(toss: Coin) -> bool:\n    toss(0)\n    return True\n"
        + TOSSES.format("keeps_promises=«True|False»"),
    ),
}


def proved(module_of, text, side):
    module = module_of(re.sub(r"«(.*?)\|(.*?)»", rf"\{side}", text))
    return PROOFS.of(CONTRACTS[module.run])


@pytest.mark.parametrize("name", CHEATS)
def test_the_cheat_is_rejected_and_its_twin_is_proved(name, module_of):
    reason, text = CHEATS[name]
    proved(module_of, text, 2)
    with pytest.raises(Rejected, match=reason):
        proved(module_of, text, 1)


@pytest.mark.parametrize(
    "statement",
    ["import os", "assert k", "del k", "k = [i for i in (1, 2)]", "k = (lambda: 1)()", "k = (j := 1)", "print(k)"],
)
def test_what_is_outside_the_subset_is_refused_with_its_line(statement, module_of):
    module = module_of(
        f"def run(k: int) -> int:\n    {statement}\n    return 0\n"
        "@contract(run)\ndef _() -> Guarantee:\n    return Guarantee()\n"
    )
    with pytest.raises(
        Rejected, match=rf"program_0\.py:{module.run.__code__.co_firstlineno + 1}: |without a decorator"
    ):
        PROOFS.of(CONTRACTS[module.run])


@pytest.mark.parametrize(
    ("statement", "advice"),
    [
        ("k = math.ceil(math.log2(k + 1))", "k.bit_length()"),
        ("k = math.ceil(k / 2)", "Fraction(a, b)"),
        ("k = 2**k", "1 << k"),
        ("ks = [j for j in range(k)]", "a `for` loop"),
        ("numbers: dict[int, int] = {}; numbers.setdefault(k, 0)", "knows no dict"),
    ],
)
def test_a_refusal_says_what_to_write_instead(statement, advice, module_of):
    module = module_of(
        f"def run(k: int) -> int:\n    {statement}\n    return 0\n"
        "@contract(run)\ndef _() -> Guarantee:\n    return Guarantee()\n"
    )
    line = module.run.__code__.co_firstlineno + 1
    with pytest.raises(Rejected) as refused:
        PROOFS.of(CONTRACTS[module.run])
    assert re.match(rf"program_0\.py:{line}: .*\n.*{re.escape(advice)}", with_advice(refused.value))


def test_recursion_is_refused(module_of):
    module = module_of(
        "def down(k: int) -> int:\n    return down(k - 1) if k > 0 else 0\n"
        "def run(k: int) -> int:\n    return down(k)\n@contract(run)\ndef _() -> Guarantee:\n    return Guarantee()\n"
    )
    with pytest.raises(RecursionError) as refused:
        PROOFS.of(CONTRACTS[module.run])
    assert "calls itself" in with_advice(refused.value)


def test_a_number_that_its_own_module_rebinds_is_refused(module_of):
    module = module_of(
        "def run() -> int:\n    return settings.ROUNDS\n@contract(run)\ndef _() -> Guarantee:\n    return Guarantee()\n"
    )
    module.settings = module_of("ROUNDS = 8\ndef change():\n    global ROUNDS\n    ROUNDS = 1\n")
    with pytest.raises(Rejected, match="rebinds ROUNDS"):
        PROOFS.of(CONTRACTS[module.run])
    module.settings = module_of("ROUNDS = 8\n")
    PROOFS.of(CONTRACTS[module.run])
