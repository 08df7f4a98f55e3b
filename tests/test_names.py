"""One name, one meaning."""

import ast
from collections import defaultdict

from tests.lists import ROOT


def test_no_two_classes_share_a_name():
    homes = defaultdict(list)
    for package in ("learner", "specs", "proofs_check"):
        for path in (ROOT / package).rglob("*.py"):
            for node in ast.parse(path.read_text(encoding="utf-8")).body:
                if isinstance(node, ast.ClassDef) and not node.name.startswith("_"):
                    homes[node.name].append(path.relative_to(ROOT).as_posix())
    assert homes["Polynomial"]
    assert {name: paths for name, paths in homes.items() if len(paths) > 1} == {}
