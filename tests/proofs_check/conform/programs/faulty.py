"""`sparsepoly solve` with one fault, named by the argument."""

import importlib
import math
import random
import sys
from dataclasses import replace

import numpy as np

from learner import Oracle, Polynomial, Source
from learner.paper import bounds
from learner.protocol import TaskKind

reference = importlib.import_module("learner.cli.solve")
answer = reference.answer
ONE = Polynomial([()])


def drops_the_constant(request, box):
    return Polynomial(answer(request, box).monomials - {()})


def counts_from_one(request, box):
    return Polynomial([i + 1 for i in monomial] for monomial in answer(request, box).monomials)


def breaks_past_64(request, box):
    return answer(request, Oracle.from_int(lambda point: box.ask(point % 2**64), request.n))


def adds_a_monomial(request, box):
    """So large that the answer is still within ε."""
    return answer(request, box) + Polynomial([range(request.n)])


def stops_after_one_monomial(request, box):
    return Polynomial(sorted(answer(request, box).monomials)[:1])


def samples_too_little(request, box):
    """It decides that the box is 0 on a third of the draws that δ asks for."""
    draws = math.ceil(-math.log(request.delta) / request.epsilon / 3)
    is_zero = not box.ask_many(Source(request.seed, 1).bits(0.5, draws, request.n)).any()
    return Polynomial() if is_zero else answer(request, box)


def accepts_everything(request, box):
    return True


def rejects_everything(request, box):
    return False


def clears_every_variable(request, box):
    return ONE


def clears_one_variable_at_a_time(request, box):
    """It stops where no single 1 can be cleared, which need not be at a monomial."""
    points = Source(request.seed).bits(0.5, 1000, request.n)
    point = points[box.ask_many(points).argmax()]
    while True:
        lower = point & (1 - np.eye(request.n, dtype=np.uint8)[point == 1])
        if not len(lower) or not (values := box.ask_many(lower)).any():
            return Polynomial([point.nonzero()[0].tolist()])
        point = lower[values.argmax()]


def repeats_a_word(request, box):
    """Each word of a point is a copy of the first."""
    places = np.arange(request.n) % 64
    return answer(request, Oracle.from_batch(lambda points: box.ask_many(points[:, places]), request.n))


def floor_log_test(request, box):
    """Figure 1 with ⌊log s⌋ for ⌊log s⌋ + 1."""
    share = min(math.floor(math.log2(request.sparsity)) / max(request.degree, 1), 1 / 2)
    entropy = -sum(x * math.log2(x) for x in (share, 1 - share) if x)
    draws = math.ceil(2 ** (entropy * request.degree) * -math.log(request.delta))
    points = Source(request.seed).bits(1 - share, draws, request.n)
    return next(iter(points[box.ask_many(points) == 1]), None)


def floors_delta(request, box):
    return answer(replace(request, delta=max(request.delta, 0.01)), box)


def three_quarters_of_the_draws(request, box):
    return answer(replace(request, delta=request.delta**0.75), box)


def _shrinks(request, box, p, share):
    """Figure 2, with a density and a share of its rounds."""
    source, a = Source(request.seed), np.ones(request.n, np.uint8)
    degree, sparsity = max(request.degree, 1), request.sparsity
    draws, density = bounds.difference_draws(degree, sparsity, 0.5), bounds.difference_density(degree, sparsity)
    for _ in range(math.ceil(share * 8 * degree * math.log(request.n / request.delta))):
        b = a & source.bits(p, request.n)
        if box.ask_many(b & source.bits(density, draws, request.n)).any():
            a = b
    return Polynomial([a.nonzero()[0].tolist()])


def shrinks_by_halves(request, box):
    return _shrinks(request, box, 0.5, 1)


def half_the_rounds(request, box):
    return _shrinks(request, box, 2 ** (-1 / max(request.degree, 1)), 0.5)


def never_says_equal(request, box):
    point = answer(request, box)
    return np.ones(request.n, np.uint8) if point is None else point


def uses_all_of_delta(request, box):
    """Correct: it errs on purpose with probability δ, and otherwise almost never."""
    reply = answer(replace(request, delta=1e-9), box)
    if random.Random(request.seed).random() >= request.delta:
        return reply
    if request.kind is TaskKind.FIND_DIFFERENCE:
        return None
    return not reply if request.kind is TaskKind.CHECK_SPARSITY else reply + ONE


known = set()
sizes = []


def errs_on_each_new_target(request, box):
    """It gets every retry right, so only the pooled count can show it."""
    reply = answer(request, box)
    if reply in known:
        return reply
    known.add(reply)
    return Polynomial()


def errs_when_n_changes(request, box):
    sizes.append(request.n)
    return answer(request, box) + (ONE if len(set(sizes[-2:])) > 1 else Polynomial())


reference.answer = globals()[sys.argv[1]]
reference.solve()
