"""What counts as an answer: a bit, a sequence or string of bits, or, where `outputs` says so, an int."""

import reprlib
from collections.abc import Sequence
from contextlib import suppress
from operator import index
from typing import Any

import numpy as np

from learner.errors import OracleError
from learner.points import Bits

# An answer that has been read: a byte, 0 or 1, for each output.
Answer = bytes

FROM_DIGITS = bytes.maketrans(b"01", b"\0\1")
TO_DIGITS = bytes.maketrans(b"\0\1", b"01")
# True, 1.0 and NumPy's scalars hash as the ints that they equal.
_BIT: dict[Any, Answer] = {0: b"\0", 1: b"\1", "0": b"\0", "1": b"\1"}


def rows_of_answers(returned: Any, count: int) -> np.ndarray:
    """What a batch box returned, as an array with an entry or a row for each of `count` points."""
    try:
        answers = np.asarray(returned)
    except ValueError:
        raise OracleError("the box returned answers of different lengths") from None
    if answers.ndim not in (1, 2) or len(answers) != count:
        got = f"shape {answers.shape}" if answers.ndim else reprlib.repr(returned)
        raise OracleError(f"the box returned {got} for a batch of {count}, not shape ({count},) or ({count}, outputs)")
    # NumPy rounds a list of 64-bit ints to floats.
    return np.array(returned, object) if answers.dtype.kind == "f" and isinstance(returned, Sequence) else answers


class AnswerChecker:
    """Checks the answers of one box. They all have one `width`, which is `outputs` if that is given."""

    def __init__(self, outputs: int | None = None) -> None:
        self.width = self._outputs = outputs
        self._plain: dict[Any, Answer] = {}  # filled once the box is known to have one output

    def read(self, answer: Any) -> Answer:
        if self._plain:
            try:
                return self._plain[answer]
            except (KeyError, TypeError):
                pass
        bits = _as_bits(answer) if self._outputs is None else _as_int(answer, self._outputs) or _as_bits(answer)
        if self._outputs is not None and len(bits) != self._outputs:
            raise OracleError(
                f"the box answered {reprlib.repr(answer)}, which is not an int from 0 to 2^{self._outputs} − 1"
            )
        if not bits:
            is_number = _as_int(answer, 1 << 16)
            advice = (
                "; if its bits are the outputs, say how many there are with outputs (--outputs)" if is_number else ""
            )
            raise OracleError(
                f"the box answered {reprlib.repr(answer)}, which is not 0, 1 or a sequence of them{advice}"
            )
        self._fit(len(bits))
        return bits

    def read_at_once(self, answers: np.ndarray) -> Bits | None:
        """A row for each answer, or None if they have to be read one by one."""
        kind, outputs = answers.dtype.kind, self._outputs
        if kind not in "biu" or not answers.size:
            return None
        if answers.ndim == 1 and outputs is not None:
            if answers.min() < 0 or int(answers.max()) >> outputs:
                return None
            return np.unpackbits(answers.astype("<u8")[:, None].view(np.uint8), 1, outputs, "little")
        # max() and min() take far longer to start, and most batches are small.
        if answers.item(answers.argmax()) > 1 or (kind == "i" and answers.item(answers.argmin()) < 0):
            return None
        rows = answers.astype(np.uint8).reshape(len(answers), -1)
        self._fit(rows.shape[1])
        return rows

    def _fit(self, width: int) -> None:
        if self.width not in (None, width):
            raise OracleError(f"the box gave an answer of length {width} after one of length {self.width}")
        self.width = width
        if width == 1:
            self._plain = _BIT


def _as_bits(answer: Any) -> Answer:
    """Empty if it is neither a bit nor a sequence of them."""
    if isinstance(answer, np.ndarray):
        answer = answer.tolist()
    if isinstance(answer, str):
        return b"" if answer.strip("01") else answer.encode().translate(FROM_DIGITS)
    if isinstance(answer, bytes | bytearray) and not answer.strip(b"01"):
        return bytes(answer.translate(FROM_DIGITS))
    if isinstance(answer, list | tuple | bytes):
        with suppress(TypeError, ValueError):
            if not (bits := bytes(answer)).translate(None, b"\0\1"):
                return bits
    try:
        return b"".join([_BIT[bit] for bit in answer]) if isinstance(answer, Sequence) else _BIT[answer]
    except (KeyError, TypeError):
        return b""


def _as_int(answer: Any, outputs: int) -> Answer:
    """Empty if it is no int of so many bits. A program writes one in decimal, or with 0x, 0o or 0b."""
    try:
        if isinstance(answer, str):
            if len(answer) == outputs and not answer.strip("01"):
                return b""  # a string of bits, which in decimal would be too large or have leading zeros
            answer = int(answer, 10 if answer.isdecimal() else 0)
        number = index(answer)
    except (TypeError, ValueError):
        return b""
    return b"" if number >> outputs else f"{number:0{outputs}b}"[::-1].encode().translate(FROM_DIGITS)
