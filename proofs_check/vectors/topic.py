"""A topic is one file of vectors. Its fields are declared once, for the file and for the schema."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

import numpy as np

from learner import Polynomial
from learner.protocol import write_reply

FORMAT = 1
SCHEMA_FILE = "schema.json"
GENERATOR = "proofs-check vectors"

Schema = dict[str, Any]
# Its name, its input and its output.
Vector = tuple[str, dict[str, Any], dict[str, Any]]

_NATURAL = {"type": "integer", "minimum": 0}
_TYPES: dict[str, Schema] = {
    "natural": _NATURAL,
    "boolean": {"type": "boolean"},
    "bit": {"enum": [0, 1]},
    "point": {"description": "One character for each variable, x0 first.", "type": "string", "pattern": "^[01]+$"},
    "fraction": {"description": "Exact, in lowest terms.", "type": "string", "pattern": "^[0-9]+/[1-9][0-9]*$"},
    "decimal": {"description": "Rounded to the places shown.", "type": "string", "pattern": "^[0-9]+\\.[0-9]+$"},
    "polynomial": {
        "description": "Monomials as rising indices, by size and then in order. [] is 0, and [[]] is 1.",
        "type": "array",
        "uniqueItems": True,
        "items": {"type": "array", "uniqueItems": True, "items": _NATURAL},
    },
}


class CrossCheckError(Exception):
    """`learner` and an independent computation disagree."""


def agreed(ours: Any, independent: Any, what: str) -> Any:
    if ours != independent:
        raise CrossCheckError(f"{what}: learner gives {ours}, but the cross-check gives {independent}")
    return ours


def all_agreed(pairs: Mapping[str, tuple[Any, Any]], where: str) -> dict[str, Any]:
    return {key: agreed(*pair, f"{key} at {where}") for key, pair in pairs.items()}


def places(number: float | Fraction, count: int = 9) -> str:
    return f"{float(number):.{count}f}"


def one(kind: str, description: str) -> Schema:
    return {"description": description, "$ref": f"#/$defs/{kind}"}


def many(kind: str, description: str) -> Schema:
    return {"description": description, "type": "array", "items": {"$ref": f"#/$defs/{kind}"}}


def maybe(kind: str, description: str) -> Schema:
    return {"description": description, "oneOf": [{"$ref": f"#/$defs/{kind}"}, {"type": "null"}]}


def _closed(properties: Mapping[str, Schema]) -> Schema:
    return {"type": "object", "properties": properties, "required": [*properties], "additionalProperties": False}


@dataclass(frozen=True)
class Topic:
    name: str
    description: str
    inputs: Mapping[str, Schema]
    outputs: Mapping[str, Schema]
    vectors: Callable[[], Iterable[Vector]]

    def document(self) -> dict[str, Any]:
        return {
            **self._header(),
            "description": self.description,
            "glossary": {name: field["description"] for name, field in {**self.inputs, **self.outputs}.items()},
            "vectors": [
                {"id": f"{self.name}/{name}", "input": _encoded(given), "output": _encoded(wanted)}
                for name, given, wanted in self.vectors()
            ],
        }

    def schema(self) -> Schema:
        text = {"type": "string"}
        vector = _closed({"id": text, "input": _closed(self.inputs), "output": _closed(self.outputs)})
        return _closed(
            {
                **{key: {"const": value} for key, value in self._header().items()},
                "description": text,
                "glossary": _closed(dict.fromkeys([*self.inputs, *self.outputs], text)),
                "vectors": {"type": "array", "minItems": 1, "items": vector},
            }
        )

    def _header(self) -> dict[str, Any]:
        return {"format": FORMAT, "generator": GENERATOR, "schema": SCHEMA_FILE, "topic": self.name}


def schema(topics: Iterable[Topic]) -> Schema:
    return {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "title": f"A file written by {GENERATOR}, format {FORMAT}",
        "oneOf": [topic.schema() for topic in topics],
        "$defs": _TYPES,
    }


def _encoded(value: Any) -> Any:
    match value:
        case dict():
            return {key: _encoded(item) for key, item in value.items()}
        case list():
            return [_encoded(item) for item in value]
        case Polynomial():
            return sorted(map(list, value.monomials), key=lambda monomial: (len(monomial), monomial))
        case Fraction():
            return f"{value.numerator}/{value.denominator}"
        case np.ndarray():
            return write_reply(value)
    return value
