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
    also: tuple[dict[str, str], ...] = ()  # further edits, each with its own file, old and new

    @property
    def edits(self):
        return [(self.file, self.old, self.new), *((each["file"], each["old"], each["new"]) for each in self.also)]

    @property
    def applies(self):
        return all(
            (ROOT / file).exists() and (ROOT / file).read_text("utf-8").count(old) == 1 for file, old, _ in self.edits
        )

    def made_in(self, folder):
        assert self.applies, f"{self.file} has changed: make the same change in its new form"
        copy = ChangedCopy(folder, self.file, (ROOT / self.file).read_text("utf-8"))
        for file, old, new in self.edits:
            (copy.folder / file).write_text((copy.folder / file).read_text("utf-8").replace(old, new), "utf-8")
        return copy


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
