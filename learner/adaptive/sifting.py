"""The word for the last test of a run on several outputs, when the budget would not pay for another if it failed."""

from itertools import chain

from learner.adaptive.comparing import Hypothesis, drawn, refutations, swept
from learner.adaptive.memory import Memory
from learner.adaptive.stop import HALF, StopTest
from learner.randomness import Source


def sift(f: Memory, h: Hypothesis, test: StopTest, source: Source) -> Hypothesis:
    """The outputs of h that pass, at least one. Each takes the test on its own, at the same points."""
    batches = chain(
        drawn(f, test.density, test.biased, source), drawn(f, HALF, test.uniform, source), swept(f, h, test.sweeps)
    )
    passed = dict(h)
    for _, refuted in refutations(f, h, batches, test.draws):
        for output in refuted:
            del passed[output]
        if not passed:
            raise f.over_budget()
    return passed
