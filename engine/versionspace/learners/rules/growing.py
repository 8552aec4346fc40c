"""The default search for one rule, and the default reason to stop.

A rule is grown one candidate at a time by the task's score. Where RIPPER prunes on rows held out,
this keeps the stage with the best m-estimate of precision, and then drops the candidates that do
not help the estimate. A rule is added if the information that it gives about the class pays for a
share of its description.
"""

import math
from collections.abc import Callable
from typing import TypeAlias

from versionspace.learners.rules.task import Conjunction, Task
from versionspace.logic import Hypothesis

Search: TypeAlias = Callable[[Task], Conjunction | Hypothesis | None]
Stop: TypeAlias = Callable[[Conjunction, Task], bool]

_CLAUSE_WIDTH, _UNLISTED_WIDTH = 6, 2
"""A refinement, above all of a clause, may pay off only with the next, so one path will not do."""

_LONG = 12
"""Past this many candidates, each further step must pay for itself."""

_SIGNIFICANCE = 0.4
"""The share of its own bits that a rule must save. Revision, later, is stricter."""


def beam_width(task: Task, width: int = 1) -> int:
    candidates = task.bodies.candidates
    if candidates.logic.having("clause"):
        return max(width, _CLAUSE_WIDTH)
    return max(width, _UNLISTED_WIDTH) if candidates.unlisted else width


def insignificant(rule: Conjunction, task: Task) -> bool:
    """Whether the rule tells too little about the class to be worth its description."""
    is_worse = rule.positives * task.anything.negatives <= rule.negatives * task.anything.positives
    return is_worse or _saved(rule, task.anything) < _SIGNIFICANCE * task.bits(rule)


def _saved(rule: Conjunction, wider: Conjunction) -> float:
    """The information gain, in bits, of dividing the wider rule's rows by the rule."""
    (p, n), (P, N) = rule.counts, wider.counts
    return _entropy(P, N) - _entropy(p, n) - _entropy(P - p, N - n)


def _entropy(p: float, n: float) -> float:
    return -p * math.log2(p / (p + n)) - n * math.log2(n / (p + n)) if p and n else 0.0


def grow(task: Task, stop: Stop = insignificant) -> Conjunction | None:
    """Descend by the task's score, take the best estimate on the way, and prune it."""
    best, value, beam, previous = None, 0.0, [task.anything], task.anything
    while beam := task.refinements(beam, beam_width(task)):
        for rule in beam:
            worth = task.estimate(rule.positives, rule.negatives)
            if worth > value and not stop(rule, task):
                best, value = rule, worth
        beam = [rule for rule in beam if task.estimate(rule.positives, 0) > value]
        if not beam or _memorizes(task, beam[0], previous):
            break
        previous = beam[0]
    while best and (looser := _looser(task, best, value, stop)):
        best, value = looser
    return best


def _memorizes(task: Task, rule: Conjunction, previous: Conjunction) -> bool:
    """Whether the last step saves too few bits, as where a set sheds its rare values one by one."""
    if len(rule.body) <= _LONG or rule.rows & ~previous.rows:
        return False
    return _saved(rule, previous) < task.bits(rule) - task.bits(previous)


def _looser(
    task: Task, rule: Conjunction, value: float, stop: Stop
) -> tuple[Conjunction, float] | None:
    """The best rule that is one step looser and is worth at least `value`, with its worth."""
    found = None
    for body in filter(None, task.bodies.loosened(rule.body)):
        looser = task.conjunction(body, rule.score)
        worth = task.estimate(looser.positives, looser.negatives)
        if worth >= value and not stop(looser, task) and task.is_allowed(body):
            found, value = (looser, worth), worth
    return found
