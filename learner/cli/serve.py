"""`sparsepoly serve`: the reference for a black box."""

import os
import sys
from collections.abc import Iterator, Sequence
from typing import Annotated

import typer

from learner import Polynomial
from learner.cli import notation, options
from learner.cli.boxes import given_n, read_outputs, values_of
from learner.protocol import answer_lines, read_points, write_points


def serve(
    file: Annotated[str, typer.Argument(metavar="FILE", help="A file with a polynomial, or one for each output.")],
    *,
    n: options.OptionalN = None,
    names: notation.NamesOption = None,
    system: notation.SystemOption = False,
    summed: notation.SumOption = False,
) -> None:
    """Be a black box: read points, one to a line, and write a bit for each output."""
    if file == "-":
        raise ValueError("the polynomial must come from a file, because standard input carries the points")
    listed = notation.names_of(names, n)
    n = given_n(n, listed)
    outputs = read_outputs(file, n, listed, system=system, summed=summed)
    for lines in _arrivals():
        points = [line for line in lines if line.strip()]
        try:
            sys.stdout.buffer.write(_answers(outputs, points, n))
        except ValueError:
            for point in points:  # those before the malformed one are still answered
                sys.stdout.buffer.write(_answers(outputs, [point], n))
            raise
        sys.stdout.buffer.flush()


def _answers(outputs: Sequence[Polynomial], lines: list[bytes], n: int) -> bytes:
    if len(outputs) == 1:
        return answer_lines(outputs[0], lines, n)
    return write_points(values_of(outputs, read_points(lines, n)))


def _arrivals() -> Iterator[list[bytes]]:
    """The lines of standard input, as many at a time as have come. Waiting for more could deadlock."""
    rest = b""
    while chunk := os.read(sys.stdin.fileno(), 1 << 16):
        *lines, rest = (rest + chunk).split(b"\n")
        yield lines
    yield [rest]
