"""Hypotheses from between S and G: all of them, some at random, or the simplest."""

import secrets
from collections.abc import Iterator, Sequence
from itertools import chain, islice

from versionspace.bridge import Handle, call, holds, solutions
from versionspace.budgets import steps_of
from versionspace.errors import InputError
from versionspace.limits import CHOICE_STEPS, MAX_SAMPLE
from versionspace.logic import Hypothesis
from versionspace.space.answers.counts import is_plainly_infinite
from versionspace.space.state.evidence import Evidence
from versionspace.terms import Term


def members(evidence: Evidence) -> Iterator[Hypothesis]:
    if evidence.is_collapsed:
        return iter(())
    terms = solutions(evidence.module("counting/members"), "space_member", _space(evidence))
    # The first is taken now, so that a space that cannot be listed says so at once.
    return (_member(evidence, term) for term in chain(list(islice(terms, 1)), terms))


def is_member(evidence: Evidence, hypothesis: object) -> bool:
    if not isinstance(hypothesis, Hypothesis):
        raise InputError(
            f"A space holds hypotheses, not objects of type {type(hypothesis).__name__}. "
            "Make one with space.hypothesis({attribute: constraint})."
        )
    if hypothesis.language.term != evidence.logic.language.term:
        return False

    def is_held(part: Evidence) -> bool:
        return holds(
            evidence.module("counting/members"), "space_holds", part.space, hypothesis.term
        )

    return is_held(evidence.relaxation(lambda part: [hypothesis] if is_held(part) else []))


def sample(
    evidence: Evidence, count: int, seed: int | None, budget: float | None
) -> list[Hypothesis]:
    if not hasattr(count, "__index__") or not 0 <= count <= MAX_SAMPLE:
        raise InputError(f"A sample has from 0 to {MAX_SAMPLE:,} hypotheses, not {count!r}.")
    if seed is not None and not hasattr(seed, "__index__"):
        raise InputError(f"A seed is a whole number, not {seed!r}.")
    start = secrets.randbits(62) if seed is None else int(seed)
    steps = steps_of(budget, CHOICE_STEPS)
    terms = call(
        evidence.module("counting/sampling"),
        "space_sample",
        _space(evidence),
        int(count),
        start,
        steps,
    )
    if terms == "uncounted":
        raise _past_budget("Drawing with equal chances", steps)
    return [_member(evidence, term) for term in terms]


def simplest(evidence: Evidence, budget: float | None) -> Hypothesis:
    """Loosening a constraint never adds a condition, so the simplest is in G or is ∅."""
    logic, steps = evidence.logic, steps_of(budget, CHOICE_STEPS)
    if not evidence.has_started:
        anything = Hypothesis.read(logic, {})
        return anything if is_member(evidence, anything) else Hypothesis(logic, None)
    is_one_rule = logic.language.most_rules == 1
    if evidence.is_long and is_one_rule and (general := evidence.G.first(1)).complete:
        return general.members[0]
    found: list[Hypothesis] = []

    def witnesses(part: Evidence) -> list[Hypothesis]:
        found.append(_simplest_of(part, steps))
        return found[-1:]

    # What is simplest for some of the negatives, and excludes the rest too, is simplest for all.
    part = evidence.relaxation(witnesses)
    return found[-1] if found else _simplest_of(part, steps)


def _simplest_of(evidence: Evidence, steps: int) -> Hypothesis:
    term = call(evidence.module("counting/simplest"), "simplest", evidence.space, steps)
    if term == "uncounted":
        raise _past_budget("Finding the simplest hypothesis", steps)
    return Hypothesis.from_term(evidence.logic, term)


def _space(evidence: Evidence) -> Handle:
    """A few negatives are enough for Prolog to refuse an infinite space."""
    evidence = evidence.simplified.evidence
    return evidence.relaxed.space if is_plainly_infinite(evidence) else evidence.space


def _member(evidence: Evidence, term: str | Sequence[Term]) -> Hypothesis:
    """The hypothesis that a member of `_space` stands for."""
    return evidence.simplified.restored(Hypothesis.from_term(evidence.logic, term))


def _past_budget(work: str, steps: int) -> InputError:
    return InputError(
        f"{work} takes more than {steps:,} steps in this space. "
        "Give a larger budget, or budget=math.inf."
    )
