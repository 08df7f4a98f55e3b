"""JUnit XML, which CI services show as a list of tests."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal
from xml.etree import ElementTree

# A program's output may hold control characters, which XML 1.0 cannot carry even escaped.
_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


@dataclass(frozen=True)
class JUnitCase:
    group: str
    name: str
    seconds: float
    problem: Literal["failure", "error", "skipped"] | None = None
    message: str = ""


def junit_xml(suite: str, cases: Sequence[JUnitCase]) -> str:
    counts = Counter(case.problem for case in cases)
    root = ElementTree.Element("testsuites")
    element = ElementTree.SubElement(
        root,
        "testsuite",
        name=suite,
        tests=str(len(cases)),
        failures=str(counts["failure"]),
        errors=str(counts["error"]),
        skipped=str(counts["skipped"]),
        time=f"{sum(case.seconds for case in cases):.3f}",
    )
    for case in cases:
        entry = ElementTree.SubElement(element, "testcase", classname=case.group, name=case.name)
        entry.set("time", f"{case.seconds:.3f}")
        if case.problem:
            ElementTree.SubElement(entry, case.problem, message=case.message.partition("\n")[0]).text = case.message
    ElementTree.indent(root)
    return _NOT_XML.sub("\ufffd", ElementTree.tostring(root, "unicode")) + "\n"
