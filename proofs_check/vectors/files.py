"""The folder of vectors, as text."""

import json
from typing import Any

from proofs_check.vectors import algebra, learners, quantities, reductions, witnesses
from proofs_check.vectors.topic import SCHEMA_FILE, schema

TOPICS = (
    algebra.ARITHMETIC,
    algebra.EVALUATION,
    witnesses.LEMMA_2,
    quantities.LEMMA_3,
    quantities.LEMMA_4,
    reductions.LEMMA_6,
    witnesses.LEMMA_7,
    witnesses.LEMMA_8,
    reductions.LEMMA_9,
    quantities.LOOP_COUNTS,
    quantities.PROJECTION_COUNTS,
    learners.LEARN_POLY_COUNTS,
    learners.THEOREM_4_COUNTS,
    learners.THEOREM_6_COUNTS,
    quantities.GAMMA,
)


def contents() -> dict[str, bytes]:
    """Each file's name and its UTF-8 bytes. Raises `CrossCheckError` before any is returned."""
    texts = {f"{topic.name}.json": _one_vector_a_line(topic.document()) for topic in TOPICS}
    texts[SCHEMA_FILE] = json.dumps(schema(TOPICS), indent=2, ensure_ascii=False)
    return {name: f"{text}\n".encode() for name, text in texts.items()}


def _one_vector_a_line(document: dict[str, Any]) -> str:
    """Full indentation would put each index on a line of its own."""
    header = json.dumps(document | {"vectors": []}, indent=2, ensure_ascii=False)
    lines = ",\n".join(f"    {json.dumps(vector)}" for vector in document["vectors"])
    return header.replace('"vectors": []', f'"vectors": [\n{lines}\n  ]')
