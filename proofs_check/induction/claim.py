"""The claim `definitions`: the proofs speak of `learner.Polynomial`, and the kernel refuses what it should."""

from collections.abc import Callable, Mapping
from fractions import Fraction
from functools import cache, lru_cache
from itertools import compress, product
from typing import Any

from learner import Polynomial
from proofs_check.induction import agreement, assumptions
from proofs_check.induction.evaluation import compiled, tree
from proofs_check.induction.guards import ATTEMPTS
from specs import vocabulary as words
from specs.checks import Control
from specs.claim import Claim
from specs.kernel.rules import Rejected
from specs.kernel.statements.phrases import Phrase
from specs.kernel.statements.reading import letter, read
from specs.stating.scopes import From, each_key, grid
from specs.stating.ways import exhaustive
from specs.verdicts import require
from specs.vocabulary.concrete import ConcreteReading

CLAIM = Claim(
    id="definitions",
    title="What the proofs rest on",
    says="The proofs for every n speak of the same polynomials as the code, and their kernel refuses unsound steps.",
    latex=[r"f = f_0 + x_0 f_1", r"\Pr[f = 1] = (1 - p) \Pr[f_0 = 1] + p \Pr[f_0 + f_1 = 1]"],
    covers=[Polynomial],
    parts=[*agreement.PARTS, *assumptions.PARTS],
    argued_only=["That the rules of the kernel and of the reader are sound: the manual gives the arguments."],
)

f, g = (words.Poly("variable", name) for name in "fg")
a, b = (words.Point("variable", name) for name in "ab")
j, d, s = words.Variable("variable", "j"), words.Degree("variable", "d"), words.Sparsity("variable", "s")
p, phi = words.Probability("variable", "p"), words.Hash("variable", "phi")
VARIABLES = {x.args[0]: x for x in (f, g, a, b, j, d, s, p, phi, words.N)}

# Between them these use every word that has a reading for every n.
PHRASES: Mapping[str, Phrase] = {
    "f(a)": f(a),
    "f has the monomial a": f.has(a),
    "degree": f.degree,
    "sparsity": f.sparsity,
    "f ≠ 0": f.nonzero,
    "f + 1": f + 1,
    "f + its monomials of size ≤ d": f + f.up_to(d),
    "f mentions xj": f.mentions(j),
    "cofactor of xj": f.cofactor(j),
    "f(a∗x)": f.restricted(a),
    "probability": f.probability(p),
    "some point": words.some_point(lambda x: f(x) & ~f.has(x)),
    "every variable": words.every_variable(f.mentions),
    "a∗b": a * b,
    "weight": a.weight,
    "a[j]": a[j],
    "a flipped at j": a.flipped(j),
    "a hashed": words.point(lambda i: a[phi[i]]),
    "connectives": words.implies(a[j] | b[j], a.below(b)),
    "logarithm": words.floor_log(s - 2),
    "digit": words.bit(s, d),
    "powers": (1 + p) ** (d - 2) * 2 ** (1 - d) / s,
    "binomial": words.binomial(s, d - 1),
    "floor": words.floor(p * d - 1),
    "minimum": words.minimum(d, p * words.N),
}
SUM = f + g
# A polynomial of degree at most 3 in p is fixed by four values.
PROBABILITIES = (Fraction(0), Fraction(1, 2), Fraction(2, 3), Fraction(1))


@cache
def polynomials(n: int) -> list[Polynomial]:
    monomials = [tuple(compress(range(n), bits)) for bits in product((0, 1), repeat=n)]
    return [Polynomial(compress(monomials, kept)) for kept in product((0, 1), repeat=2**n)]


def _listed(n: int) -> Mapping[str, Any]:
    points = ConcreteReading(n).points
    return {
        "n": [n],
        "f": polynomials(n),
        "g": polynomials(n),
        "a": points,
        "b": points,
        "j": range(n),
        "d": range(n + 2),
        "s": range(1, 2**n + 2),
        "p": PROBABILITIES,
        "phi": list(product(range(n), repeat=n)),
    }


def _encoded(value: Any, n: int) -> Any:
    if isinstance(value, Polynomial):
        return tree(value, n)
    return tuple(digit == "1" for digit in value) if isinstance(value, str) else value


def _variables_reversed(value: Any, n: int) -> Any:
    if isinstance(value, Polynomial):
        value = Polynomial([n - 1 - i for i in monomial] for monomial in value.monomials)
    return _encoded(value, n)


@CLAIM.statement(
    exhaustive(grid(n=(1, 2, 3), phrase=each_key(PHRASES)) + grid(n=From(1), phrase=["f + g"]), (2, 3, 3)),
    control=Control("the trees split on the last variable first", encode=_variables_reversed),
)
def agreement_(n: int, phrase: str, *, encode: Callable[[Any, int], Any] = _encoded) -> None:
    """On every polynomial and point, each word of the vocabulary has the same value under the proofs' definitions as
    with learner.Polynomial.
    """
    word, concrete, listed = {**PHRASES, "f + g": SUM}[phrase], ConcreteReading(n), _listed(n)
    program = compiled(read(word).term)
    names = sorted({*word.free, "n"})
    letters = [letter(type(VARIABLES[name]), name) for name in names]
    encode, differences = lru_cache(None, typed=True)(encode), []
    for values in product(*(listed[name] for name in names)):
        case = dict(zip(names, values, strict=True))
        expected = concrete.read(word, case)
        found = program({letter: encode(value, n) for letter, value in zip(letters, values, strict=True)})
        if found != encode(expected, n):
            differences.append(f"at {case} the code gives {expected}, and the definitions give {found}")
    require(not differences, "".join(differences[:1]))


@CLAIM.statement(
    exhaustive(grid(attempt=each_key(ATTEMPTS))), control=Control("the honest twin is rejected too", cheat=False)
)
def kernel(attempt: str, *, cheat: bool = True) -> None:
    """The kernel rejects each listed unsound definition or proof, and accepts its honest twin."""
    require(_is_accepted(attempt, cheat=False), "the kernel rejects the honest twin")
    require(not _is_accepted(attempt, cheat=cheat), "the kernel accepts it")


def _is_accepted(attempt: str, *, cheat: bool) -> bool:
    try:
        ATTEMPTS[attempt](cheat)
    except Rejected:
        return False
    return True
