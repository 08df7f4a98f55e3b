"""All that is free to tune. A search decides what a run costs, and never whether its result is right."""

from learner.adaptive.memory import Memory
from learner.adaptive.search.each import EachOutput
from learner.adaptive.search.together.search import Together, pays
from learner.polynomial import Monomial
from learner.randomness import Source
from learner.task import Task


def start_search(f: Memory, task: Task, source: Source, found: list[set[Monomial]]) -> EachOutput | Together:
    """The search that suits a task."""
    return (Together if pays(task.outputs, task) else EachOutput)(f, task, source, found)
