import numpy as np
import pytest

from learner import OracleError, Polynomial, Source
from learner.adaptive import Memory
from learner.adaptive.search.together.copies import Copies
from learner.adaptive.search.together.sheet import Sheet
from learner.task import Task
from specs.adaptive.boxes import flipping, glitching


@pytest.mark.parametrize("size", [8, 16, 32, 64])
def test_an_output_that_is_rotated_within_words_is_copied_without_a_query(size):
    def bit(i):
        """Two words, and a variable after them that stays. Some variables wrap round, so no shift gives one bit."""
        return Polynomial([(i, size + (i - 1) % size), ((i - 2) % size, 2 * size), (size + i,)])

    outputs, n = [bit(0), bit(5)], 2 * size + 1
    f = Memory(flipping(outputs, n, 0, 0), Task(n, None, None, 0.1, 0.1))
    f.word(0)
    sheet = Sheet(f, [set(outputs[0].monomials), set()])
    sheet.ask(Source(0).bits(1 / 2, 200, n))
    asked = f.questions
    assert Copies(sheet, most=100).spread([0], [1]) == {1}
    assert Polynomial(sheet.found[1]) == outputs[1]
    assert f.questions == asked


@pytest.mark.parametrize("place", [1, 77, 140, 200])
def test_a_copy_that_misses_one_wrong_answer_has_that_point_asked_again(place):
    outputs = [Polynomial([(i, i + 1), (i + 2,)]) for i in (0, 9)]
    box = glitching(lambda points: np.stack([f.evaluate(points) for f in outputs], 1), 20, place, slice(1, 2))
    f = Memory(box, Task(20, None, None, 0.1, 0.1))
    f.word(0)
    sheet = Sheet(f, [set(outputs[0].monomials), set()])
    sheet.ask(Source(0).bits(1 / 2, 200, 20))
    with pytest.raises(OracleError, match="not deterministic"):
        Copies(sheet, most=100).spread([0], [1])
