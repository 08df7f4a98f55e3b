"""Learn a sparse polynomial over GF(2) from black-box queries, or test whether a box is one."""

from learner.boxes import Oracle
from learner.errors import BudgetError, OracleError, PromiseError
from learner.polynomial import Polynomial
from learner.randomness import Source

__version__ = "0.1.0"
__all__ = ["BudgetError", "Oracle", "OracleError", "Polynomial", "PromiseError", "Source"]
