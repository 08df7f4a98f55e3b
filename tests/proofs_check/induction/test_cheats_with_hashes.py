"""Attempts to cheat the rules for uniform integers, lists and sets. Each is marked as in test_cheats.py."""

import re

import pytest

from proofs_check.induction.programs import PROOFS
from specs.guarantees import CONTRACTS
from specs.kernel.rules import Rejected

IMPORTS = """
        import numpy as np
        from learner.paper.buckets import Indices
        from learner.points import indicator
        from proofs_check.induction.definitions import unit
        from specs.guarantees.words import maps_into
"""
# One draw below 2, which is wrong if it is 0. The bet is on the set that holds just the given number.
ONE_DRAW = """
        def run(source: Source) -> bool:
            for drawn in source.below({bound}, 1):
                return drawn != 0
            return True
        @contract(run)
        def stated(result: bool) -> Guarantee:
            return Guarantee(likely=result, except_with={chance})
        @proves_program(run)
        def _(proof):
            proof.at_draw(lambda at: [({weight}, unit({member}, {size}))])
            unfolding(proof)
"""
HONEST = {"bound": 2, "chance": "1 / 2", "weight": "ONE", "member": 0, "size": 2}
LISTED = """
        def run() -> Indices:
            xs = []
            {}
            xs.append(0)
            return np.array(xs)
        @contract(run)
        def stated(result: Indices) -> Guarantee:
            return Guarantee(always=maps_into(result, 1, 1))
        @proves_program(run)
        def _(proof):
            unfolding(proof)
"""

CHEATS = {
    "less than the set's share": ("allowed chance", ONE_DRAW.format_map(HONEST | {"chance": "«1 / 4|1 / 2»"})),
    "a smaller range": ("allowed chance", ONE_DRAW.format_map(HONEST | {"bound": "«1|2»"})),
    "an empty range": ("there is something to draw", ONE_DRAW.format_map(HONEST | {"bound": "«0|2»"})),
    # A number outside the range never comes up, so a bet against it would be paid for nothing.
    "a bet against a set": (
        "no bet on a set is negative",
        ONE_DRAW.format_map(HONEST | {"weight": "«0 - ONE|ONE»", "member": "«2|0»", "size": 3}),
    ),
    "draws that can be seen ahead": (
        "below.. is neither a word",
        ONE_DRAW.format_map(HONEST).replace(
            "for drawn in", "«ahead = source.below(2, 1)|pass»\n            for drawn in"
        ),
    ),
    "a second name for a list": ("a list may only be appended to", LISTED.format("«ys = xs; ys.append(5)|pass»")),
    "a list inside a tuple": ("a list may only be appended to", LISTED.format("«pair = (xs, 0)|pass»")),
    "a list inside a partial": ("outside the subset|may only be", LISTED.format("«p = partial(len, xs)|pass»")),
    "a list that grows in a loop": (
        "as every run's must be",
        LISTED.format("«for _ in range(3): xs.append(0)|pass»"),
    ),
    "a member that is not there": (
        r"_\[_\] has a value",
        """
        def run(a: Bits) -> int:
            return support(a)[0]
        @contract(run)
        def stated(a: Bits) -> Guarantee:
            return Guarantee(given=len(support(a)) >= «0|1»)
        """,
    ),
    "a variable that is not there": (
        "indicator has a value",
        """
        def run(n: int, j: int) -> Bits:
            return indicator([j], n)
        @contract(run)
        def stated(n: int, j: int) -> Guarantee:
            return Guarantee(given=«-1|0» <= j < n)
        """,
    ),
    "a box of another width for a callee that speaks of a polynomial": (
        "what is called is for these variables",
        """
        from learner.paper.views import freed
        class Inner(Protocol):
            def __call__(self, f: Box, /) -> bool: ...
        @interface(Inner)
        def inner(f: Polynomial, result: bool, *, whole: Polynomial) -> Guarantee:
            return Guarantee(always=result == (f == whole))
        def run(f: Box, a: Bits, call: Inner) -> bool:
            return call(«freed(f, a, support(a))|f»)
        @contract(run)
        def stated(f: Polynomial) -> Guarantee:
            return Guarantee(calls={"call": partial(inner, whole=f)})
        """,
    ),
}


@pytest.mark.parametrize("name", CHEATS)
def test_the_cheat_is_rejected_and_its_twin_is_proved(name, module_of):
    reason, text = CHEATS[name]
    cheat, twin = (module_of(IMPORTS + re.sub(r"«(.*?)\|(.*?)»", rf"\{side}", text)) for side in (1, 2))
    PROOFS.of(CONTRACTS[twin.run])
    with pytest.raises(Rejected, match=reason):
        PROOFS.of(CONTRACTS[cheat.run])
