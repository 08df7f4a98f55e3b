"""The manual's lists of what is proved, argued and misprinted. `python tests/lists.py` runs the gate and rewrites them.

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


def proved(gate):
    names = [each.claim.id for each in gate.claims if each.strength == "proved"]
    default = gate.by_id["adaptive"]
    yield f"Proved whole, for all sizes: {', '.join(f'`{name}`' for name in names)}."
    yield f"The gate's label for the default learner's accuracy is: {wording.verdict(default)}."


def labels(gate):
    yield "| Claim | As printed | Label | Parts that are proved for all sizes |"
    yield "|---|---|---|---|"
    for each in gate.claims:
        parts = [part.part.name for part in each.parts if part.strength == "proved"]
        printed = each.as_printed if each.claim.place else ""
        yield f"| `{each.claim.id}` | {printed} | {wording.verdict(each)} | {', '.join(parts)} |"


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
