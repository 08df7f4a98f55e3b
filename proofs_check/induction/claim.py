"""The claim `definitions`: the proofs speak of `learner.Polynomial`, and the kernel refuses what it should."""

from collections.abc import Callable, Iterator, Mapping
from fractions import Fraction
from functools import cache, lru_cache
from itertools import compress, product
from typing import Any

from learner import Polynomial
from proofs_check.induction import agreement, assumptions
from proofs_check.induction.evaluation import compiled, tree
from proofs_check.induction.guards import ATTEMPTS
from specs import vocabulary as words
from specs.checks import ByProfile, Control, Exhaustive
from specs.claim import Claim, Part
from specs.kernel.rules import Rejected
from specs.kernel.statements.phrases import Phrase
from specs.kernel.statements.reading import letter, read
from specs.stating.scopes import sentence_of
from specs.verdicts import Case, require
from specs.vocabulary.concrete import ConcreteReading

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


def definitions_agree(n: int, phrase: str, *, encode: Callable[[Any, int], Any] = _encoded) -> None:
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


def _variables_reversed(value: Any, n: int) -> Any:
    if isinstance(value, Polynomial):
        value = Polynomial([n - 1 - i for i in monomial] for monomial in value.monomials)
    return _encoded(value, n)


def _phrases(size: int) -> Iterator[Case]:
    for n in range(1, 4):
        yield from ({"n": n, "phrase": phrase} for phrase in PHRASES)
        if n <= size:
            yield {"n": n, "phrase": "f + g"}


def kernel_refuses(attempt: str, *, cheat: bool = True) -> None:
    require(_is_accepted(attempt, cheat=False), "the kernel rejects the honest twin")
    require(not _is_accepted(attempt, cheat=cheat), "the kernel accepts it")


def _is_accepted(attempt: str, *, cheat: bool) -> bool:
    try:
        ATTEMPTS[attempt](cheat)
    except Rejected:
        return False
    return True


CLAIM = Claim(
    id="definitions",
    title="What the proofs rest on",
    place="",
    says="The proofs for every n speak of the same polynomials as the code, and their kernel refuses unsound steps.",
    latex=[r"f = f_0 + x_0 f_1", r"\Pr[f = 1] = (1 - p) \Pr[f_0 = 1] + p \Pr[f_0 + f_1 = 1]"],
    covers=[Polynomial],
    parts=[
        Part(
            "agreement",
            "Each word of the vocabulary has the same value under the proofs' definitions as with learner.Polynomial.",
            [
                Exhaustive(
                    definitions_agree,
                    cases=_phrases,
                    size=ByProfile(2, 3, 3),
                    scope="each word on every polynomial and point with n ≤ 3; f + g on every pair with n ≤ {size}",
                    control=Control("the trees split on the last variable first", encode=_variables_reversed),
                )
            ],
        ),
        Part(
            "words",
            "Each word of the proved procedures, other than the rounded ones, has the value that the reader gives it.",
            [
                Exhaustive(
                    agreement.word_agrees,
                    cases=agreement.cases,
                    size=ByProfile(25, 300, 5000),
                    scope=sentence_of(agreement.cases),
                    control=Control("the last variable is lost", code=agreement.without_last_variable),
                )
            ],
        ),
        Part(
            "rounding",
            "Each rounded word gives a number in the range that the reader assumes.",
            [
                Exhaustive(
                    assumptions.is_in_range,
                    cases=assumptions.roundings,
                    size=ByProfile(4, 20, 60),
                    scope=sentence_of(assumptions.roundings),
                    control=Control("a share 2^−40 less", factor=1 - Fraction(1, 2**40)),
                )
            ],
        ),
        Part(
            "asking",
            "Through every outcome of its draws, each word that asks keeps the guarantee that the reader assumes.",
            [
                Exhaustive(
                    assumptions.keeps_its_guarantee,
                    cases=assumptions.calls,
                    size=ByProfile(20, 100, 1000),
                    scope=sentence_of(assumptions.calls),
                    control=Control("99% of the chance of failure", share=Fraction(99, 100)),
                )
            ],
        ),
        Part(
            "kernel",
            "The kernel rejects each listed unsound definition or proof, and accepts its honest twin.",
            [
                Exhaustive(
                    kernel_refuses,
                    cases=lambda size: ({"attempt": attempt} for attempt in ATTEMPTS),
                    size=ByProfile(0, 0, 0),
                    scope="looping definitions, circular hypotheses, contradictory hints and other listed cheats",
                    control=Control("the honest twin is rejected too", cheat=False),
                )
            ],
        ),
    ],
    argued_only=["That the rules of the kernel and of the reader are sound: the manual gives the arguments."],
)
