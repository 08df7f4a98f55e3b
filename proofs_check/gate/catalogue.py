"""Finding the claims, naming each thing that there is to run, and choosing among those."""

import difflib
import importlib
import inspect
import pkgutil
import re
import traceback
from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache
from graphlib import CycleError, TopologicalSorter
from pathlib import Path

import learner.paper
import specs
from learner.cli.loading import UserCodeError, load_file
from proofs_check import induction
from proofs_check.induction.goals import WRITTEN, with_proofs
from specs.checks import Check
from specs.claim import Claim, Erratum
from specs.conjectures import STATED

LEMMAS = [f"lemma-{number}" for number in range(1, 15)]
THEOREMS = [f"theorem-{number}" for number in range(1, 7)]


@dataclass(frozen=True)
class Entry:
    """One thing to run: a check of a part, or the witness of an erratum."""

    id: str
    claim: str
    part: str
    subject: Check | Erratum

    @property
    def our_code(self) -> list[str]:
        """The names under which its statement takes functions of `learner`."""
        if isinstance(self.subject, Erratum):
            return []
        parameters = inspect.signature(self.subject.statement).parameters.values()
        return [
            each.name
            for each in parameters
            if inspect.isfunction(each.default) and each.default.__module__.startswith("learner.")
        ]

    @property
    def procedures(self) -> set[str]:
        """The names under which another implementation can be put through this check."""
        return set() if isinstance(self.subject, Erratum) or self.subject.reference_only else set(self.our_code)


@cache
def built_in_claims() -> tuple[Claim, ...]:
    """Every module-level CLAIM under `specs`, the paper's first."""
    modules = [importlib.import_module(found.name) for found in pkgutil.walk_packages(specs.__path__, "specs.")]
    claims = [module.CLAIM for module in modules if hasattr(module, "CLAIM")]
    return tuple(sorted(map(_with_proofs, [*claims, induction.CLAIM]), key=_reading_order))


def _with_proofs(claim: Claim) -> Claim:
    """`specs` cannot name a proof, so each proof names the part that it proves. A proof of code trusts the words."""
    parts = [
        replace(part, checks=[*part.checks, *induction.CHECKS.get(f"{claim.id}.{part.name}", ())])
        for part in claim.parts
    ]
    reads_code = any(check.engine == "program" for part in parts for check in part.checks)
    return replace(claim, parts=parts, trusts=[*claim.trusts, "words"] if reads_code else claim.trusts)


def _reading_order(claim: Claim) -> tuple[bool, list[str]]:
    return not claim.place, [piece.zfill(3) for piece in claim.id.split("-")]


@cache
def claims_in(file: str) -> tuple[Claim, ...]:
    written_before, stated_before = len(WRITTEN), len(STATED)
    try:
        module = load_file(file, ours_first=True)
    except UserCodeError as error:
        # The file is this command's input, so a mistake in it is bad input.
        frames = traceback.extract_tb(getattr(error.__cause__, "__traceback__", None))
        lines = [f", line {frame.lineno}" for frame in frames if Path(frame.filename) == Path(file).resolve()]
        raise ValueError(f"{file}{''.join(lines[-1:])}: {type(error.__cause__).__name__}: {error.__cause__}") from None
    named = [value for value in vars(module).values() if isinstance(value, Claim)]
    held = {id(check) for claim in named for part in claim.parts for check in part.checks}
    unnamed = [claim for claim in STATED[stated_before:] if id(claim.parts[0].checks[0]) not in held]
    claims = tuple(with_proofs(claim, WRITTEN) for claim in (*unnamed, *named))
    if not claims:
        raise ValueError(f"{file} has no claim: put @conjecture(…) above a statement")
    run = {id(check) for claim in claims for part in claim.parts for check in part.checks}
    if stray := [proof.part for proof in WRITTEN[written_before:] if id(proof) not in run]:
        raise ValueError(f"{file} has a proof of {stray[0]}, and not that claim: state the claim in the same file")
    return claims


def all_claims(files: Sequence[str] = ()) -> list[Claim]:
    claims = [*built_in_claims(), *(claim for file in files for claim in claims_in(file))]
    if repeated := [name for name, count in Counter(claim.id for claim in claims).items() if count > 1]:
        raise ValueError(f"two claims have the id {repeated[0]}")
    try:
        TopologicalSorter({claim.id: claim.uses for claim in claims}).prepare()
    except CycleError as cycle:
        raise ValueError(f"the claims argue in a circle: {' uses '.join(reversed(cycle.args[1]))}") from None
    return claims


def entries(claim: Claim) -> Iterator[Entry]:
    for part in claim.parts:
        part_id, used = f"{claim.id}.{part.name}", Counter[str]()
        for check in sorted(part.checks, key=lambda each: each.for_others):  # leaving those out changes no id
            used[check.engine] += 1
            serial = f"-{used[check.engine]}" if used[check.engine] > 1 else ""
            yield Entry(f"{part_id}:{check.engine}{serial}", claim.id, part_id, check)
    for number, erratum in enumerate(claim.errata, 1):
        if erratum.witness:
            yield Entry(erratum_id(claim, number), claim.id, erratum_id(claim, number), erratum)


def without_checks_for_others(claim: Claim) -> Claim:
    parts = [replace(part, checks=[check for check in part.checks if not check.for_others]) for part in claim.parts]
    return replace(claim, parts=parts)


def erratum_id(claim: Claim, number: int) -> str:
    return f"{claim.id}.erratum-{number}"


def select(claims: Sequence[Claim], names: Sequence[str], procedures: Collection[str] = ()) -> list[Entry]:
    """The entries under these claim, part or check ids (all, if there are none) that take one of `procedures`."""
    every = [entry for claim in claims for entry in entries(claim)]
    known = {claim.id for claim in claims} | {name for entry in every for name in (entry.part, entry.id)}
    for name in names:
        if name not in known:
            raise ValueError(f"there is no claim {name}. {nearest(name, known)}")
    offered = {name for entry in every for name in entry.procedures}
    for name in procedures:
        if name not in offered:
            public = sorted(offered.intersection([*learner.__all__, *learner.paper.__all__]))
            raise ValueError(f"no claim covers a procedure {name}. They cover {', '.join(public)}")
    named = {entry.id: entry for name in names for entry in every if name in (entry.claim, entry.part, entry.id)}
    chosen = list(named.values()) if names else every
    if procedures:
        chosen = [entry for entry in chosen if entry.procedures & set(procedures)]
        if idle := set(procedures).difference(*(entry.procedures for entry in chosen)):
            raise ValueError(f"none of the chosen checks runs {', '.join(sorted(idle))}")
    return chosen


def nearest(name: str, known: Collection[str]) -> str:
    spelled = re.sub(r"(?<=[a-z])[ _]?0*(?=\d)|[ _]", "-", name.lower())
    return f"Did you mean {difflib.get_close_matches(spelled, known, n=1, cutoff=0)[0]}?"


def gaps(claims: Sequence[Claim]) -> Iterator[tuple[str, str]]:
    """Where a claim stands without the checks that it owes, as (claim id, what is missing)."""
    ids = {claim.id for claim in claims}
    parts = {f"{claim.id}.{part.name}" for claim in claims for part in claim.parts}
    yield from ((name, "the paper states it, and there is no claim") for name in LEMMAS + THEOREMS if name not in ids)
    yield from (
        (name.partition(".")[0], f"{name} has a proof, and is no part") for name in induction.CHECKS.keys() - parts
    )
    for claim in claims:
        engines = {check.engine for part in claim.parts for check in part.checks}
        owed = {"hypothesis", "smt"} if claim.id in LEMMAS else set()
        names = Counter(part.name for part in claim.parts)
        problems = [
            *([] if claim.statements else ["it has no statement" if claim.parts else "it has no part"]),
            *(f"it has no {engine} check" for engine in sorted(owed - engines)),
            *(f"its part {part.name} has no check" for part in claim.parts if not part.checks),
            *(f"it has two parts named {name}" for name, count in names.items() if count > 1),
            *(f"it uses {name}, which is no claim" for name in (*claim.uses, *claim.trusts) if name not in ids),
        ]
        for erratum in claim.errata:
            if erratum.owes_witness and not erratum.witness:
                problems.append(f"its erratum at {erratum.place} has no witness")
            if unknown := set(erratum.also) - ids:
                problems.append(f"its erratum at {erratum.place} touches {min(unknown)}, which is no claim")
            if erratum.repair and erratum.repair not in parts:
                problems.append(f"its erratum at {erratum.place} names the repair {erratum.repair}, which is no part")
        yield from ((claim.id, problem) for problem in problems)
