"""The lines that black boxes and programs under test exchange with us, written once for both ends.

Every reader raises `ValueError` on a malformed line, and names the cause.
"""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum

import numpy as np

from learner.points import Bits
from learner.polynomial import Polynomial

QUERY = b"? "
REPLY = b"! "
SKIP = "skip"
SEED_LIMIT = 2**31

# Below this many, points cost less one at a time than as an array.
_FEW_POINTS = 8

# A polynomial, accept (True) or reject, a point, or "equal" (None).
Reply = Polynomial | bool | Bits | None


class TaskKind(StrEnum):
    LEARN = "learn"
    CHECK_SPARSITY = "check-sparsity"
    FIND_DIFFERENCE = "find-difference"
    FIND_MONOMIAL = "find-monomial"


_NEEDS = {
    TaskKind.LEARN: "epsilon",
    TaskKind.CHECK_SPARSITY: "epsilon",
    TaskKind.FIND_DIFFERENCE: "degree",
    TaskKind.FIND_MONOMIAL: "degree",
}
_KEYS = {"n": int, "sparsity": int, "epsilon": float, "delta": float, "seed": int, "degree": int}


@dataclass(frozen=True)
class TaskLine:
    """A task line. Learning and testing have an `epsilon`; the paper's two procedures have a `degree`."""

    kind: TaskKind
    n: int
    sparsity: int
    epsilon: float | None = None
    degree: int | None = None
    delta: float = 0.01
    seed: int = 0

    def __post_init__(self) -> None:
        for holds, rule in (
            (self.n >= 1, "n must be at least 1"),
            (self.sparsity >= 1, "sparsity must be at least 1"),
            (self.degree is None or self.degree >= 0, "degree must be at least 0"),
            (self.epsilon is None or 0 < self.epsilon < 1, "epsilon must be between 0 and 1"),
            (0 < self.delta < 1, "delta must be between 0 and 1"),
            (0 <= self.seed < SEED_LIMIT, "seed must be from 0 to 2^31 − 1"),
        ):
            if not holds:
                raise ValueError(rule)

    @property
    def capacity(self) -> int:
        """The most monomials of a sparse box. That of Figure 1 is a sum of two polynomials."""
        return self.sparsity * (2 if self.kind is TaskKind.FIND_DIFFERENCE else 1)

    @classmethod
    def parse(cls, line: str) -> TaskLine:
        name, *words = line.split() or [""]
        if name not in _NEEDS:
            raise ValueError(f"{quote(line)} is not a task: it must begin with one of {', '.join(TaskKind)}")
        kind = TaskKind(name)
        given = dict(word.partition("=")[::2] for word in words)
        if missing := [key for key in ("n", "sparsity", _NEEDS[kind], "delta", "seed") if key not in given]:
            raise ValueError(f"the task {quote(line)} lacks {', '.join(missing)}")
        try:
            return cls(kind, **{key: convert(given[key]) for key, convert in _KEYS.items() if key in given})
        except ValueError as error:
            raise ValueError(f"in the task {quote(line)}: {error}") from None

    def __str__(self) -> str:
        values = {key: value for key in _KEYS if (value := getattr(self, key)) is not None}
        return " ".join([self.kind, *(f"{key}={_decimal(value)}" for key, value in values.items())])


def _decimal(value: float) -> str:
    """Never an exponent, which not every reader of numbers takes."""
    return str(value) if isinstance(value, int) else np.format_float_positional(value)


def quote(line: str | bytes) -> str:
    """The start of a line, safe to show in a message."""
    text = line if isinstance(line, str) else line.decode(errors="replace")
    return repr(text.rstrip("\r\n")[:80]) + "…" * (len(text) > 80)


def write_point(point: int, n: int, prefix: bytes = b"") -> bytes:
    """The line for the point whose bit i is xi."""
    return prefix + format(point, f"0{n}b")[::-1].encode() + b"\n"


def write_points(points: Bits, prefix: bytes = b"") -> bytes:
    """One line for each row, with x0 first."""
    count, n = points.shape
    lines = np.empty((count, len(prefix) + n + 1), np.uint8)
    lines[:] = np.frombuffer(prefix + b"0" * n + b"\n", np.uint8)
    lines[:, len(prefix) : -1] += points
    return lines.tobytes()


def write_bits(bits: Bits) -> bytes:
    """One line for each answer."""
    return write_points(bits[:, None])


def read_point(line: bytes, n: int) -> int:
    """The int whose bit i is xi."""
    digits = line.strip()
    if digits.translate(None, b"01"):
        raise ValueError(f"the point {quote(digits)} has a character other than 0 and 1")
    if len(digits) != n:
        raise ValueError(f"the point {quote(digits)} has {len(digits)} characters, but n = {n}")
    return int(digits[::-1], 2)


def read_points(lines: Sequence[bytes], n: int) -> Bits:
    """One row for each line."""
    digits = [line.strip() for line in lines]
    points = np.frombuffer(b"".join(digits), np.uint8) - np.uint8(ord("0"))
    if set(map(len, digits)) != {n} or points.max() > 1:
        for line in digits:
            read_point(line, n)
    return points.reshape(len(lines), n)


def read_polynomial(text: str, n: int) -> Polynomial:
    """Stricter than `Polynomial.parse`, which would forgive the printing bugs that a check should find."""
    monomials = []
    for term in text.split("+"):
        factors = [factor.strip() for factor in term.split("*")]
        for factor in factors:
            if not factor:
                raise ValueError(f"the polynomial {quote(text)} has an empty term or factor; zero is written 0")
            if not re.fullmatch("[01]|x[0-9]{1,18}", factor):
                raise ValueError(f"{quote(factor)} is not x<i>, 1 or 0")
        indices = [int(factor[1:]) for factor in factors if factor[0] == "x"]
        if max(indices, default=0) >= n:
            raise ValueError(f"the index of x{max(indices)} is too high: n = {n}, so variables are x0 to x{n - 1}")
        if "0" not in factors:
            monomials.append(indices)
    return Polynomial(monomials)


def write_reply(reply: Reply) -> str:
    """What follows `! `."""
    if reply is None:
        return "equal"
    if isinstance(reply, bool):
        return "accept" if reply else "reject"
    if isinstance(reply, Polynomial):
        return str(reply)
    return write_points(reply[None]).decode().strip()


def read_reply(text: str, request: TaskLine) -> Reply:
    match request.kind:
        case TaskKind.CHECK_SPARSITY:
            if text not in ("accept", "reject"):
                raise ValueError(f"the answer {quote(text)} is neither accept nor reject")
            return text == "accept"
        case TaskKind.FIND_DIFFERENCE:
            return None if text == "equal" else read_points([text.encode()], request.n)[0]
        case _:
            return read_polynomial(text, request.n)


def answer_lines(box: Polynomial, lines: Sequence[bytes], n: int) -> bytes:
    """What a black box writes for these points."""
    if len(lines) < _FEW_POINTS:
        return b"".join(b"1\n" if box.at(read_point(line, n)) else b"0\n" for line in lines)
    return write_bits(box.evaluate(read_points(lines, n)))
