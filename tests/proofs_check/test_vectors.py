import copy
import hashlib
import json

import pytest
import typer
from jsonschema import Draft202012Validator

from learner import Polynomial
from learner.cli.status import status_of
from proofs_check.vectors import files
from proofs_check.vectors.command import vectors

app = typer.Typer()
app.command()(vectors)

# Others build on these bytes. Changing what a field means needs a new format number too.
DIGEST = "23688bbae44e4928af69c170f045772eb49117a25b4aa7412f2ab415c390b8c4"


def write(folder):
    return status_of(app, "vectors", [str(folder)])


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    path = tmp_path_factory.mktemp("vectors") / "new" / "folder"
    assert write(path) == 0
    return path


@pytest.fixture(scope="module")
def documents(folder):
    return {path.stem: json.loads(path.read_bytes()) for path in folder.iterdir()}


def test_the_bytes_are_the_same_in_every_run_and_on_every_machine(folder):
    content = b"".join(path.read_bytes() for path in sorted(folder.iterdir()))
    assert hashlib.sha256(content).hexdigest() == DIGEST


def test_every_file_fits_the_schema_and_has_unique_ids(documents):
    Draft202012Validator.check_schema(documents["schema"])
    for topic in files.TOPICS:
        document = documents[topic.name]
        Draft202012Validator(documents["schema"]).validate(document)
        assert len({vector["id"] for vector in document["vectors"]}) == len(document["vectors"])


@pytest.mark.parametrize(
    "damage",
    [
        lambda document: document.update(extra=1),
        lambda document: document.update(format=2),
        lambda document: document["vectors"][0]["input"].update(extra=1),
        lambda document: document["vectors"][0]["output"].pop("gamma"),
        lambda document: document["vectors"][0]["input"].update(beta=1),
    ],
)
def test_the_schema_is_closed(documents, damage):
    document = copy.deepcopy(documents["gamma"])
    damage(document)
    assert not Draft202012Validator(documents["schema"]).is_valid(document)


@pytest.mark.parametrize(
    ("name", "field", "value"),
    [
        ("lemma-2/or", "witnesses", ["110", "101", "011", "111"]),
        ("lemma-3/d6-s4-p2-over-3", "bound", "16/729"),
        ("lemma-4/d6-s4-p1-over-2", "bound", "1/64"),
        ("lemma-8/or-x0", "witnesses", ["000", "001"]),
        ("lemma-9/parity-colliding", "result", None),
        ("lemma-6/or-x0-never-kept", "result", [[1]]),
        ("loop-counts/n16-d6-s4-delta-1-over-100", "test_draws", 295),
        ("learn-poly-counts/s4-epsilon-1-over-10", "draws", 72),
        ("theorem-6-counts/s1-epsilon-1-over-8", "zero_rate", "0.003906250"),
        ("gamma/beta-1", "gamma", "2.6170"),
    ],
)
def test_known_values(documents, name, field, value):
    (vector,) = (vector for vector in documents[name.partition("/")[0]]["vectors"] if vector["id"] == name)
    assert vector["output"][field] == value


@pytest.mark.parametrize(
    ("topic", "name", "broken"),
    [
        ("arithmetic", "learner.Polynomial.__mul__", Polynomial.__add__),
        ("lemma-2", "proofs_check.vectors.witnesses.floor_log", int.bit_length),
        ("lemma-4", "learner.paper.bounds.floor_log", int.bit_length),
        ("lemma-6", "learner.paper.lemma_06_reduce_degree.small_degree", lambda *_: 1),
        ("lemma-7", "learner.paper.lemma_07_learn_literal.literal_queries", int.bit_length),
        ("lemma-8", "proofs_check.vectors.witnesses.relevance_witness", lambda *_: None),
        ("lemma-9", "learner.paper.lemma_09_reduce_variables.learn_literal", lambda _: Polynomial([(0,)])),
        ("loop-counts", "learner.paper.bounds.monomial_rounds", lambda *_: 1),
        ("projection-counts", "learner.paper.bounds.projection_count", lambda *_: 1),
        ("learn-poly-counts", "learner.paper.bounds.hit_limit", lambda _: 1),
        ("theorem-4-counts", "learner.paper.bounds.zero_projection_density", lambda *_: 0.75),
        ("theorem-6-counts", "learner.paper.bounds.witness_delta", lambda *_: 1 / 32),
        ("gamma", "learner.paper.bounds.zero_projection_density", lambda *_: 0.75),
    ],
)
def test_nothing_is_written_when_the_code_is_wrong(monkeypatch, capsys, tmp_path, topic, name, broken):
    monkeypatch.setattr(files, "TOPICS", [other for other in files.TOPICS if other.name == topic])
    monkeypatch.setattr(name, broken)
    assert write(tmp_path / "vectors") == 1
    assert "cross-check" in capsys.readouterr().err
    assert not (tmp_path / "vectors").exists()


def test_only_our_own_files_are_overwritten(monkeypatch, tmp_path):
    monkeypatch.setattr(files, "TOPICS", files.TOPICS[-1:])
    assert write(tmp_path) == write(tmp_path) == 0
    (tmp_path / "schema.json").write_text("mine")
    assert write(tmp_path) == 2
    assert (tmp_path / "schema.json").read_text() == "mine"
