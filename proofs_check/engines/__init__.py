"""The engines. Importing this package registers each with `run`."""

from proofs_check.engines import bad_luck, blind_spots, conjectures, exhaustive, sampling, smt, statistical, symbolic
from proofs_check.engines.base import run

__all__ = ["bad_luck", "blind_spots", "conjectures", "exhaustive", "run", "sampling", "smt", "statistical", "symbolic"]
