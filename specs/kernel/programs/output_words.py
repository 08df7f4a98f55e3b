"""What the stop rule's words mean. The claim `stop-rule` runs their code against these meanings.

The outputs of a box are a list of polynomials, node(first, others). So is a hypothesis, in the same order, with a bare
constant in the place of an output that it says nothing of.
"""

from fractions import Fraction

from learner.adaptive import Memory, comparing, sifting
from learner.adaptive.comparing import Hypothesis
from learner.adaptive.stop import HALF, StopTest
from learner.points import Bits
from specs.kernel import outputs
from specs.kernel.defining import defined, symbol
from specs.kernel.definitions import add, degree, over, probability, sparsity
from specs.kernel.guarantees import Guarantee, contract
from specs.kernel.notation import halves, real, splits, u, v, when
from specs.kernel.outputs import draws_miss, flip_rate, is_as_quiet_as_told, promised_noise, sweeps_miss, worst_of_all
from specs.kernel.programs.assumed import ASSUMED
from specs.kernel.programs.values import KINDS, TRUE, Kind, Value
from specs.kernel.programs.words import Site, plain, width, word
from specs.kernel.terms import Choice, Sort, Symbol, Term

KINDS["outputs"] = Kind("Poly", (Memory,), lambda *_: TRUE)
KINDS["hypothesis"] = Kind("Poly", (Hypothesis,), lambda *_: TRUE)
(target, targets), (guess, guesses) = halves(u), halves(v)


def _larger(one: Term, other: Term) -> Term:
    return when(one >= other, one, other)


@defined("Real", on=u)
def worst(u: Term, v: Term, n: Term, p: Term, d: Term, s: Term) -> Term:
    counts = over(target, n) & over(guess, n) & (degree(target) <= d) & (sparsity(target) <= s)
    first = when(counts, probability(add(target, guess), n, p), 0)
    return when(splits(u) & splits(v), _larger(first, worst(targets, guesses, n, p, d, s)), real(0))


@defined("Int", on=v)
def most_monomials(v: Term) -> Term:
    return when(splits(v), _larger(sparsity(guess), most_monomials(guesses)), 0)


@defined("Int", on=v)
def highest_degree(v: Term) -> Term:
    return when(splits(v), _larger(degree(guess), highest_degree(guesses)), -1)


def _unknown(name: str, sort: Sort) -> Choice:
    """A property of which the kernel knows nothing, so that a proof holds for every value of it."""
    return Choice(name, ("Poly",), sort, (symbol(u),), TRUE, Symbol("any", (), sort))


flips, noise, trusted = _unknown("flips", "Real"), _unknown("noise", "Real"), _unknown("trusted", "Bool")
plain(outputs.flip_rate, "outputs", "fraction", flips)
plain(outputs.promised_noise, "outputs", "fraction", noise)
plain(outputs.is_trusted, "outputs", "bool", trusted)
plain(comparing.output_count, "hypothesis", "int", _unknown("count", "Int"))
plain(comparing.most_monomials, "hypothesis", "int", most_monomials)
plain(comparing.highest_degree, "hypothesis", "int", highest_degree)


@word(outputs.worst, "outputs", "hypothesis", "fraction", "int", "int")
def _(site: Site, f: Value, h: Value, p: Value, d: Value, s: Value) -> Value:
    return Value("fraction", worst(f.term, h.term, width(f), p.term, d.term, s.term))


@contract(comparing.wrong_at_draws)
def among_draws(f: Memory, h: Hypothesis, n: int, p: Fraction, draws: int, result: Bits | None) -> Guarantee:
    """Each draw is independent, and is put to the box afresh."""
    return Guarantee(
        given=n >= 1 and draws >= 0 and 0 <= p <= 1,
        requires=is_as_quiet_as_told(f),
        likely=result is not None,
        except_with=draws_miss(promised_noise(f), flip_rate(f), worst_of_all(f, h, n, p), draws),
        queries=None,
        may_not_return=True,
    )


@contract(comparing.wrong_on_cube)
def on_the_cube(f: Memory, h: Hypothesis, n: int, sweeps: int, result: Bits | None) -> Guarantee:
    """Each sweep puts every point to the box afresh."""
    return Guarantee(
        given=n >= 1 and sweeps >= 0,
        always=result is not None or not outputs.is_surely_found_out(f, h, n, sweeps),
        requires=is_as_quiet_as_told(f) and worst_of_all(f, h, n, HALF) > 0,
        likely=result is not None,
        except_with=sweeps_miss(promised_noise(f), flip_rate(f), n, sweeps),
        queries=None,
        may_not_return=True,
    )


@contract(sifting.sift)
def sifted(f: Memory, h: Hypothesis, n: int, test: StopTest, result: Hypothesis, *, risk: Fraction) -> Guarantee:
    """Some outputs of h. Each takes the test as in the two words above, so the risks that one slips through add up."""
    is_smaller = comparing.most_monomials(result) <= comparing.most_monomials(h)
    is_lower = comparing.highest_degree(result) <= comparing.highest_degree(h)
    return Guarantee(
        given=n >= 1 and risk >= 0 and outputs.is_well_formed(test),
        always=is_smaller and is_lower and not outputs.is_surely_found_out(f, result, n, test.sweeps),
        requires=is_as_quiet_as_told(f),
        likely=not outputs.is_found_out(f, result, n, test, risk),
        except_with=max(comparing.output_count(h), 1) * risk,
        queries=None,
        may_not_return=True,
    )


ASSUMED.update([comparing.wrong_at_draws, comparing.wrong_on_cube, sifting.sift])
