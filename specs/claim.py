"""A claim: what the paper asserts, the steps of its proof, what is only argued, and what is misprinted."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any, Literal, TypeVar, get_args

from specs.checks import Check, Control
from specs.stating.errata import Erratum, Standing, standing
from specs.stating.scopes import sentence_of
from specs.stating.ways import Way

__all__ = ["Claim", "Erratum", "Part", "Parts", "Role"]

F = TypeVar("F", bound=Callable[..., Any])

Role = Literal[
    "statement",  # what the claim asserts. Only these set its strength
    "step",  # a line of the printed proof, reported under the claim
    "figure",  # that the code has the printed constants and steps
    "beside",  # a running time, a piece of asymptotic notation, or the meaning of a trusted word
]


@dataclass(frozen=True)
class Part:
    """One sentence and its checks, with the id `<claim>.<name>`. A part that fails turns the gate red in any role.

    It is as strong as its strongest check, so each of its checks must be about all that `says` says.
    A finite core or a single step is a part of its own.
    """

    name: str
    says: str
    checks: Sequence[Check]
    role: Role = "statement"


class _Stating:
    """Decorators that make a part of a function. Its name is the part's, and its docstring is the sentence.

    Each takes ways to check the function, from `specs.stating.ways`, and finished checks of the same sentence.
    """

    parts: Sequence[Part]

    def statement(self, *ways: Way | Check, control: Control, reference_only: bool = False) -> Callable[[F], F]:
        return self._adding("statement", ways, control=control, reference_only=reference_only)

    def step(self, *ways: Way | Check, control: Control, reference_only: bool = False) -> Callable[[F], F]:
        return self._adding("step", ways, control=control, reference_only=reference_only)

    def figure(self, *ways: Way | Check, control: Control) -> Callable[[F], F]:
        return self._adding("figure", ways, control=control, reference_only=True)

    def aside(self, *ways: Way | Check, control: Control, reference_only: bool = False) -> Callable[[F], F]:
        return self._adding("beside", ways, control=control, reference_only=reference_only)

    def _adding(self, role: Role, ways: Sequence[Way | Check], **settings: Any) -> Callable[[F], F]:
        def add(function: F) -> F:
            made = [way if isinstance(way, Check) else way(function, **settings) for way in ways]
            checks = [check for each in made for check in ([each] if isinstance(each, Check) else each)]
            part = Part(function.__name__.strip("_").replace("_", "-"), sentence_of(function), checks, role)
            in_order = sorted([*self.parts, part], key=lambda each: get_args(Role).index(each.role))
            object.__setattr__(self, "parts", in_order)
            return function

        return add


class Parts(_Stating):
    """Parts that stand in a file of their own, for `Claim(parts=[*STEPS])`."""

    parts: Sequence[Part] = ()

    def __iter__(self) -> Iterator[Part]:
        return iter(self.parts)


@dataclass(frozen=True, kw_only=True)
class Claim(_Stating):
    id: str
    title: str
    place: str = ""  # where the paper states it; empty for a claim of our own
    says: str
    latex: Sequence[str]  # display lines, within what Matplotlib's mathtext can set
    parts: Sequence[Part] = ()
    conditions: Sequence[str] = ()  # what it stands under, beyond what is printed
    uses: Sequence[str] = ()  # the claims that its mathematics uses. It is never stronger than one of them
    trusts: Sequence[str] = ()  # the claims that tie the words of its code to their meaning. They are listed beside it
    covers: Sequence[object] = ()  # functions, classes and modules of `learner`
    argued_only: Sequence[str] = ()  # the open steps, which no machine checks. With any, it is not called proved
    beside: Sequence[str] = ()  # unchecked too, but no step to a statement: running times and asymptotic notation
    errata: Sequence[Erratum] = ()
    is_about_cost: bool = False  # it guards no guarantee, so a run may take its refutation for a departure

    @property
    def statements(self) -> list[Part]:
        return [part for part in self.parts if part.role == "statement"]

    def errata_elsewhere(self, claims: Iterable["Claim"]) -> list[tuple["Claim", Erratum]]:
        """The slips that it shares, each with the claim under which it is filed."""
        return [(other, erratum) for other in claims for erratum in other.errata if self.id in erratum.also]

    def as_printed_among(self, claims: Iterable["Claim"]) -> Standing:
        return standing([*self.errata, *(erratum for _, erratum in self.errata_elsewhere(claims))])
