"""The manual's lists of what is proved, argued and misprinted. `python -m tests.lists` runs the gate and rewrites them.

Each stands between `<!-- generated: NAME -->` and `<!-- end -->`, and test_claims.py fails if one is out of date.
"""

import re
import sys
from pathlib import Path

from proofs_check.gate.request import Request
from proofs_check.gate.run import run_gate
from proofs_check.reports import wording

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
BLOCK = re.compile(r"(<!-- generated: (\S+) -->\n).*?(<!-- end -->)", re.DOTALL)


def lemmas(*numbers):
    return [f"lemma-{number}" for number in numbers]


# The README says each sentence only while all the claims or parts beside it are proved.
IN_WORDS = {
    "The default learner's result is as accurate as it says, except with the probability that it states.": ["adaptive"],
    "The code of the paper's procedures keeps its failure rates and query bounds (Lemmas 5 to 11 and 14).": lemmas(
        *range(5, 12), 14
    ),
    "The code of the paper's two main learners keeps its accuracy and a stated query bound (Theorems 4, 6).": [
        "theorem-4",
        "theorem-6",
    ],
    "A nonzero polynomial with low degree or few monomials is 1 often enough to be found (Lemmas 1 to 4).": lemmas(
        1, 2, 3, 4
    ),
    "The main path of the default sparsity tester keeps its error rate, if the learner inside it does.": ["compare"],
    "Every learner needs a stated least number of queries on some sparse box (Lemmas 12 and 13).": lemmas(12, 13),
}


def proved(gate):
    whole = {each.claim.id for each in gate.claims if each.strength == "proved"}
    parts = {part.id for each in gate.claims for part in each.parts if part.strength == "proved"}
    yield from (f"- {sentence}" for sentence, needed in IN_WORDS.items() if {*needed} <= whole | parts)
    left = [each.claim.id for each in gate.claims if each.claim.id not in whole]
    rest = [numbered(kind, left) for kind in ("lemma", "theorem")] + ["the sparsity testers"] * ("testers" in left)
    if any(rest):
        yield f"\nChecked, but not proved in full: {'; '.join(filter(None, rest))}."


def numbered(kind, ids):
    """Lemma 12, or Theorems 1 to 6."""
    numbers = [int(each.removeprefix(f"{kind}-")) for each in ids if each.startswith(f"{kind}-")]
    if len(numbers) > 2 and numbers[-1] - numbers[0] == len(numbers) - 1:
        return f"{kind.title()}s {numbers[0]} to {numbers[-1]}"
    return f"{kind.title()}{'s' * (len(numbers) > 1)} {', '.join(map(str, numbers))}" if numbers else ""


def labels(gate):
    yield "| Claim | As printed | Label | Parts that are proved for all sizes | Beside it, and not proved |"
    yield "|---|---|---|---|---|"
    for each in gate.claims:
        parts = [part.part.name for part in each.parts if part.strength == "proved"]
        asides = [part for part in each.parts if part.part.role == "beside" and part.strength != "proved"]
        beside = " ".join([*(f"`{part.part.name}` is {part.strength}." for part in asides), *each.claim.beside])
        printed = each.as_printed if each.claim.place else ""
        yield f"| `{each.claim.id}` | {printed} | {wording.verdict(each)} | {', '.join(parts)} | {beside} |"


def argued(gate):
    for each in gate.claims:
        if each.claim.argued_only:
            yield f"- `{each.claim.id}`: {' '.join(each.claim.argued_only)}"


def errata(gate):
    yield "| Place | Kind | Printed | Corrected |"
    yield "|---|---|---|---|"
    grave = [erratum for each in gate.claims for erratum in each.claim.errata if erratum.matters]
    for erratum in sorted(grave, key=lambda each: each.rank):
        cells = (erratum.place, erratum.kind, erratum.printed, erratum.corrected)
        yield "| " + " | ".join(cell.replace("|", r"\|") for cell in cells) + " |"


LISTS = {each.__name__: each for each in (proved, labels, argued, errata)}


def up_to_date(text, gate):
    return BLOCK.sub(lambda block: block[1] + "".join(f"{line}\n" for line in LISTS[block[2]](gate)) + block[3], text)


if __name__ == "__main__":
    result = run_gate(Request("quick"))
    if not result.ok:
        sys.exit("The gate is red, so the lists stay as they are. Run proofs-check to see why.")
    for page in PAGES:
        page.write_text(up_to_date(page.read_text(encoding="utf-8"), result), encoding="utf-8")
