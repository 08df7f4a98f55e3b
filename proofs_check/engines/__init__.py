"""The engines. Importing this package registers each with `run`."""

from proofs_check.engines import blind_spots, conjectures, exhaustive, sampling, smt, statistical, symbolic
from proofs_check.engines.base import run

__all__ = ["blind_spots", "conjectures", "exhaustive", "run", "sampling", "smt", "statistical", "symbolic"]
