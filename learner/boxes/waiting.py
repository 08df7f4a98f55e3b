"""How the time spent waiting for a box divides between its rounds and its queries."""

from time import perf_counter
from typing import NamedTuple


class Prices(NamedTuple):
    """In seconds."""

    round: float
    query: float


class Waiting:
    """Fits seconds = price of a round + points × price of a query, by least squares."""

    def __init__(self) -> None:
        self._started = perf_counter()
        self._rounds = -1
        self._points = self._squares = 0
        self._seconds = self._products = 0.0

    @property
    def elapsed(self) -> float:
        """The seconds since the start, waiting or not."""
        return perf_counter() - self._started

    def add(self, points: int, seconds: float) -> None:
        self._rounds += 1
        if self._rounds:  # the first round also waits for the box to start
            self._points += points
            self._squares += points * points
            self._seconds += seconds
            self._products += points * seconds

    def prices(self) -> Prices | None:
        """None unless the rounds differed in size."""
        spread = self._rounds * self._squares - self._points**2
        if spread <= 0:
            return None
        query = max((self._rounds * self._products - self._points * self._seconds) / spread, 0)
        return Prices(max((self._seconds - query * self._points) / self._rounds, 0), query)
