"""The catalogues of changes to `learner`. Run this to see what the whole quick gate makes of each change in a file.

python -m tests.mutation.changes tests/mutation/mistakes.toml [NAME ...]
"""

import sys
import tempfile
import tomllib
from dataclasses import dataclass
from pathlib import Path

from tests.mutation.changed_copy import ROOT, ChangedCopy


@dataclass(frozen=True)
class Change:
    name: str
    file: str
    old: str
    new: str
    claims: tuple[str, ...] = ()
    needs_hint: bool = False

    @property
    def applies(self):
        return (ROOT / self.file).exists() and (ROOT / self.file).read_text("utf-8").count(self.old) == 1

    def made_in(self, folder):
        assert self.applies, f"{self.file} has changed: make the same change in its new form"
        return ChangedCopy(folder, self.file, (ROOT / self.file).read_text("utf-8").replace(self.old, self.new))


def read(file):
    return [Change(name, **entry) for name, entry in tomllib.loads(Path(file).read_text("utf-8")).items()]


MISTAKES, HARMLESS = (read(Path(__file__).with_name(name)) for name in ("mistakes.toml", "harmless.toml"))

if __name__ == "__main__":
    catalogue, *names = sys.argv[1:]
    for change in read(catalogue):
        if change.name in names or not names:
            with tempfile.TemporaryDirectory() as folder:
                done = change.made_in(folder).gate(to_the_end=True)
            print(f"{change.name}: {(done.stdout or done.stderr).splitlines()[-1]}", flush=True)
