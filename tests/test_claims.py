"""The gate's own claims, one test for each check."""

import re
from functools import cache

import pytest
from hypothesis import Phase, find, settings
from hypothesis import strategies as st

from proofs_check.engines.base import EngineSettings
from proofs_check.engines.statistical import FALSE_ALARM
from proofs_check.gate.catalogue import all_claims, gaps, select
from proofs_check.gate.counterexamples import decode, encode
from proofs_check.gate.departures import with_departure
from proofs_check.gate.judging import run_entry
from proofs_check.gate.request import Request
from proofs_check.gate.results import GateResult
from specs.checks import Audit, BadLuck, Exhaustive, Rate, Sampled
from tests.lists import BLOCK, LISTS, PAGES, ROOT, up_to_date

ENTRIES = select(all_claims(), [])


@cache
def judged(entry_id):
    return run_entry(next(entry for entry in ENTRIES if entry.id == entry_id), EngineSettings("quick"))


@pytest.fixture(scope="module")
def gate():
    return GateResult(Request("quick"), {}, all_claims(), {entry.id: judged(entry.id) for entry in ENTRIES}, [], 0)


@pytest.mark.parametrize("entry", ENTRIES, ids=lambda entry: entry.id)
def test_check(entry):
    result = judged(entry.id)
    (claim,) = (claim for claim in all_claims() if claim.id == entry.claim)
    assert not with_departure(claim, result).failed, result.summary


def test_no_claim_lacks_a_check_that_it_owes():
    assert list(gaps(all_claims())) == []


def test_each_enumeration_has_the_scope_that_its_cases_give():
    checks = {entry.id: entry.subject for entry in ENTRIES if isinstance(entry.subject, Exhaustive)}
    assert [name for name, check in checks.items() if check.scope != getattr(check.cases, "scope", None)] == []


def test_the_command_that_replays_a_failure_accepts_the_cases_of_each_check():
    for entry in ENTRIES:
        if isinstance(check := entry.subject, Exhaustive):
            case = next(iter(check.cases(check.size.quick)))
        elif isinstance(check, Sampled):
            given = st.fixed_dictionaries(check.given) if isinstance(check.given, dict) else check.given
            case = find(given, lambda _: True, settings=settings(database=None, phases=[Phase.generate]))
        else:
            continue
        check.validate(decode(encode(case)))


def test_a_whole_run_raises_a_false_alarm_less_than_once_in_a_million():
    cases = sum(len(entry.subject.cases) for entry in ENTRIES if isinstance(entry.subject, Rate | Audit | BadLuck))
    assert 0 < cases * FALSE_ALARM < 1e-6


def test_the_manual_lists_what_the_gate_finds(gate):
    texts = [page.read_text(encoding="utf-8") for page in PAGES]
    assert {block[2] for text in texts for block in BLOCK.finditer(text)} == set(LISTS)
    for text in texts:
        assert text == up_to_date(text, gate), "run python -m tests.lists"


def test_the_page_on_proofs_lists_only_what_is_proved(gate):
    rows = re.findall(r"^\| `([\w-]+)\.([\w-]+)`(.*?) \|", (ROOT / "docs/proofs.md").read_text(encoding="utf-8"), re.M)
    listed = {f"{claim}.{name}" for claim, first, rest in rows for name in (first, *re.findall(r"`\.([\w-]+)`", rest))}
    listed = {name for name in listed if name.partition(".")[0] in gate.by_id}
    assert listed
    assert listed <= {part.id for each in gate.claims for part in each.parts if part.strength == "proved"}


def test_each_part_that_the_manual_or_a_claim_names_exists():
    claims = all_claims()
    texts = [page.read_text(encoding="utf-8") for page in PAGES]
    texts += [text for claim in claims for text in (claim.says, *claim.argued_only, *claim.beside)]
    texts += [part.says for claim in claims for part in claim.parts]
    named = set(re.findall(r"\b(?:lemma|theorem)-\d+\.(?!json)[a-z][\w-]*", "\n".join(texts)))
    assert named - {entry.part for entry in ENTRIES} == set()
