"""Learn a sparse polynomial over GF(2) from black-box queries, or test whether a box is one."""

from learner.boxes import Oracle
from learner.errors import BudgetError, OracleError, PromiseError, RunError
from learner.learning import Result, learn
from learner.polynomial import Polynomial, format_system, parse_lookup_table, parse_system
from learner.randomness import Source
from learner.task import Guarantee
from learner.testers import Verdict, check_sparsity

__version__ = "0.1.0"
__all__ = [
    "BudgetError",
    "Guarantee",
    "Oracle",
    "OracleError",
    "Polynomial",
    "PromiseError",
    "Result",
    "RunError",
    "Source",
    "Verdict",
    "check_sparsity",
    "format_system",
    "learn",
    "parse_lookup_table",
    "parse_system",
]
