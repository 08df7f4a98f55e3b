"""Learn a sparse polynomial over GF(2) from black-box queries, or test whether a box is one."""

from importlib import import_module
from typing import TYPE_CHECKING

__version__ = "0.1.0"
__all__ = [
    "BudgetError",
    "ErrorBound",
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

if TYPE_CHECKING:
    from learner.boxes import Oracle
    from learner.errors import BudgetError, OracleError, PromiseError, RunError
    from learner.learning import Result, learn
    from learner.polynomial import Polynomial, format_system, parse_lookup_table, parse_system
    from learner.randomness import Source
    from learner.task import ErrorBound
    from learner.testers import Verdict, check_sparsity
else:
    _MODULES = ("polynomial", "errors", "randomness", "boxes", "task", "learning", "testers")

    # Loading NumPy takes a moment, and the command must be ready for Ctrl-C before that.
    def __getattr__(name):
        if name in ("paper", *_MODULES):
            return import_module(f"learner.{name}")
        if name not in __all__:
            raise AttributeError(f"module 'learner' has no attribute {name!r}")
        modules = (import_module(f"learner.{module}") for module in _MODULES)
        return globals().setdefault(name, next(getattr(module, name) for module in modules if hasattr(module, name)))

    def __dir__():
        return sorted({*globals(), *__all__})
