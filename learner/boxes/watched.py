"""The oracle of one run. It keeps a few answers, to tell a noisy box from a hard one."""

from collections.abc import Iterable
from itertools import chain, cycle, islice, zip_longest

from learner.boxes.adapters import Adapter
from learner.boxes.oracle import Oracle, blame_the_box, over_budget
from learner.errors import BudgetError, OracleError
from learner.points import Bits, from_row

REPEATS = 32


class Watched(Oracle):
    """Repeats come out of the budget but stay out of `queries`, by which an algorithm may steer.

    `prepaid` is how many answers a log adds to the budget. None of its points is repeated.
    """

    def __init__(self, adapter: Adapter, output: int | None, budget: int, prepaid: int = 0) -> None:
        super().__init__(adapter, output)
        self._budget = budget
        self.max_queries = budget + prepaid
        self.repeats = 0
        self._kept: tuple[list[int], list[int]] = ([], [])  # points that gave 0, and points that gave 1
        self._next_kept = 1
        self._replayed = 0  # `queries` when an answer was last seen to come from the log
        # Once the budget is spent it is too late to check. A run that still asks single points this
        # close to the end is all but lost, since its last test is yet to come.
        self._last_chance: float = self.max_queries - min(REPEATS, budget // 64)

    def ask(self, point: int) -> int:
        if self.queries > self._last_chance:
            self._last_chance = float("inf")
            self.check_determinism()
        bit = Oracle.ask(self, point)
        if self.queries >= self._next_kept:
            self._keep(point, bit)
        return bit

    def ask_many(self, points: Bits) -> Bits:
        bits = Oracle.ask_many(self, points)
        if self.queries >= self._next_kept and len(bits):
            row = bits.argmax()
            self._keep(from_row(points[row]), int(bits[row]))
        return bits

    def check_determinism(self, most: int = REPEATS, suspects: Iterable[tuple[int, int]] = ()) -> None:
        """Ask some points again, as far as the budget allows. Raises OracleError if an answer has changed."""
        zeros, ones = ([(point, bit) for point in self._kept[bit]] for bit in (0, 1))
        # Early and late points, and both answers: a box may drift, or be noisy in one corner only.
        kept = filter(None, chain.from_iterable(zip_longest(reversed(ones), zeros)))
        suspects = (pair for pair in suspects if not self.adapter.is_on_record(pair[0]))
        for point, bit in islice(chain(suspects, cycle(kept)), min(most, REPEATS, self.max_queries - self.queries)):
            self.max_queries -= 1
            self.repeats += 1
            try:
                answer = self.adapter.one(point)
            except BudgetError:
                return
            except (Exception, SystemExit) as error:
                blame_the_box(error)
            if self.reader.bit(answer) != bit:
                raise OracleError(
                    f"the box is not deterministic: it answered {bit} and later {1 - bit} at {self._name(point)}"
                ) from None

    def _over_budget(self, wanted: int) -> BudgetError:
        return over_budget(self._budget, wanted)

    def _keep(self, point: int, bit: int) -> None:
        if self.adapter.is_on_record(point):
            self._replayed = self.queries
        else:
            self._kept[bit].append(point)
            self._next_kept = self.queries + 1 + (self.queries - self._replayed) // 8

    def _name(self, point: int) -> str:
        digits = f"{point:0{self.n}b}"[::-1]
        return f"the point {digits}" if self.n <= 128 else f"a point that begins {digits[:128]}"
