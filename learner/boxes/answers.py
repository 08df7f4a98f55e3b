"""What counts as an answer: one bit, or a sequence or string of bits of which `output` picks one."""

import reprlib
from collections.abc import Sequence
from typing import Any

import numpy as np

from learner.errors import OracleError
from learner.points import Bits

# True, 1.0 and NumPy's scalars hash as the ints that they equal.
_DIGIT: dict[Any, str] = {0: "0", 1: "1", "0": "0", "1": "1"}


def digits(answer: Any) -> str:
    """A whole answer as a string of 0s and 1s, output 0 first."""
    if type(answer) is int and answer in _DIGIT:
        return _DIGIT[answer]
    if type(answer) is str and answer and not answer.strip("01"):
        return answer
    if isinstance(answer, np.ndarray):
        answer = answer.tolist()
    if isinstance(answer, bytes | bytearray) and not answer.strip(b"01"):
        answer = answer.decode()
    try:
        text = "".join([_DIGIT[bit] for bit in answer]) if isinstance(answer, Sequence) else _DIGIT[answer]
    except (KeyError, TypeError):
        text = ""
    if not text:
        raise OracleError(f"the box answered {reprlib.repr(answer)}, which is not 0, 1 or a sequence of them")
    return text


def rows_of_answers(returned: Any, count: int) -> np.ndarray:
    """What a batch box returned, as an array with an entry or a row for each of `count` points."""
    try:
        answers = np.asarray(returned)
    except ValueError:
        raise OracleError("the box returned answers of different lengths") from None
    if answers.ndim not in (1, 2) or len(answers) != count:
        got = f"shape {answers.shape}" if answers.ndim else reprlib.repr(returned)
        raise OracleError(f"the box returned {got} for a batch of {count}, not shape ({count},) or ({count}, outputs)")
    return answers


def same_width(width: int, before: int | None) -> int:
    if before not in (None, width):
        raise OracleError(f"the box gave an answer of length {width} after one of length {before}")
    return width


class Reader:
    """Checks the answers of one box, and takes from each the bit that is wanted."""

    def __init__(self, output: int | None) -> None:
        self._output = output
        self._width: int | None = None
        self._plain: dict[Any, int] = {}  # filled once the box is known to have one output

    def bit(self, answer: Any) -> int:
        try:
            return self._plain[answer]
        except (KeyError, TypeError):
            pass
        text = digits(answer)
        return int(text[self._column(len(text))])

    def bits(self, answers: np.ndarray) -> Bits:
        kind = answers.dtype.kind
        if kind == "b" or (kind in "iu" and not np.count_nonzero(answers >> 1)):
            if answers.ndim == 1:
                self._column(1)
                return answers.astype(np.uint8)
            return answers[:, self._column(answers.shape[1])].astype(np.uint8)
        return np.array([self.bit(answer) for answer in answers.tolist()], np.uint8)

    def _column(self, width: int) -> int:
        if width != self._width:
            self._settle(width)
        return self._output or 0

    def _settle(self, width: int) -> None:
        same_width(width, self._width)
        if self._output is None and width > 1:
            raise OracleError(f"the box answers {width} bits; choose one with output, from 0 to {width - 1}")
        if (self._output or 0) >= width:
            raise OracleError(f"an answer of length {width} has no output {self._output or 0}")
        self._width = width
        if width == 1:
            self._plain = {0: 0, 1: 1, "0": 0, "1": 1}
