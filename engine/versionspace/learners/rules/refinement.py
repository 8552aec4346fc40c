"""One step of the top-down search for a rule: its best refinements by one selector.

A `Task` is what users' own scoring functions, searches and stopping rules are given. A step scores
every listed selector at once, and asks Prolog for the refinements of the other attributes.
"""

import inspect
import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import islice
from typing import Any, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from versionspace.errors import InputError
from versionspace.learners.rules.selectors import Body, Counts, Selectors, Step
from versionspace.logic import Hypothesis
from versionspace.reading import Examples
from versionspace.row_sets import Bits, rows_of

Score: TypeAlias = Callable[..., NDArray[np.floating[Any]]]
"""Ranks refinements by the positives and negatives that they cover, and that their parents do.

That is `score(p, n, P, N)`. With two more parameters, it also gets those of the whole task.
"""


def foil_gain(p: Counts, n: Counts, P: Counts, N: Counts) -> NDArray[np.floating[Any]]:
    """FOIL's gain: the bits that a refinement saves in naming the positives that it keeps."""
    kept = p + 1.0
    gain: NDArray[np.floating[Any]] = p * np.log2(kept / (kept + n) * ((P + N + 1) / (P + 1)))
    return gain


def _takes_totals(score: Score) -> bool:
    """A parameter with a default, as in `score(p, n, P, N, m=2)`, is the user's own."""
    parameters = inspect.signature(score).parameters.values()
    required = sum(one.default is one.empty and one.kind < one.VAR_POSITIONAL for one in parameters)
    if required > 4 and required != 6:
        raise InputError("A score takes (p, n, P, N), or (p, n, P, N, all_P, all_N).")
    return required == 6


class Conjunction(NamedTuple):
    """A rule in the making, with the weight of the positives and negatives that it covers."""

    body: Body
    rows: Bits
    positives: float
    negatives: float
    score: float = -math.inf


@dataclass(frozen=True, eq=False)
class Task:
    """To cover the rows `pos` and exclude the rows `neg`, with at most `limit` conditions."""

    selectors: Selectors
    pos: Bits
    neg: Bits
    score: Score = foil_gain
    limit: int | None = None
    m: float = 2
    """The weight of the prior in `estimate`, in rows."""

    @cached_property
    def anything(self) -> Conjunction:
        """The rule with no condition, where a search starts."""
        return self.conjunction(())

    @property
    def examples(self) -> Examples:
        """The rows that are left, as positive and negative examples of the class to be covered."""
        rows = rows_of(self.pos | self.neg)
        left = self.selectors.candidates.examples.take(rows)
        return left.with_positive(np.isin(rows, rows_of(self.pos)))

    def hypothesis(self, rule: Conjunction) -> Hypothesis:
        return self.selectors.hypotheses([rule.body])[0]

    def bits(self, rule: Conjunction) -> float:
        """The length of the rule's description."""
        return self.selectors.cost(rule.body)

    def estimate(self, positives: float, negatives: float) -> float:
        """The m-estimate of the precision of a rule that covers so many rows."""
        _, _, P, N, _ = self.anything
        return (positives + self.m * P / (P + N)) / (positives + negatives + self.m)

    def conjunction(self, body: Body, score: float = -math.inf) -> Conjunction:
        return self._counted(body, self.selectors.covered(body), score)

    def _counted(self, body: Body, rows: Bits, score: float) -> Conjunction:
        pos, neg = rows & self.pos, rows & self.neg
        weigh = self.selectors.weigh
        return Conjunction(body, pos | neg, weigh(pos), weigh(neg), score)

    def is_allowed(self, body: Body) -> bool:
        return self.limit is None or self.selectors.size(body) <= self.limit

    def refinements(self, rules: Sequence[Conjunction], width: int = 1) -> list[Conjunction]:
        """The `width` best ways to add a step to one of `rules`, best first.

        Each keeps a positive and excludes a further negative, and no two cover the same rows. Where
        steps are made on demand, as for clauses, up to `width` follow that exclude nothing yet.
        """
        rules = [rule for rule in rules if rule.positives and rule.negatives]
        if not rules:
            return []
        found = self._distinct(self._listed(rules), width)
        if not self.selectors.on_demand:
            return found
        useful, idle = self._unlisted(rules, width)
        ranked = sorted(found + useful, key=lambda rule: -rule.score)
        promising = (rule for rule in idle if self.is_allowed(rule.body))
        return [*self._distinct(iter(ranked), width), *islice(promising, width)]

    def _distinct(self, ranked: Iterator[Conjunction], width: int) -> list[Conjunction]:
        found: dict[Bits, Conjunction] = {}
        for rule in ranked:
            if rule.rows not in found and self.is_allowed(rule.body):
                found[rule.rows] = rule
                if len(found) >= width:
                    break
        return list(found.values())

    def _listed(self, rules: Sequence[Conjunction]) -> Iterator[Conjunction]:
        """The refinements by listed selectors, best first, made as they are read."""
        selectors = self.selectors
        if not len(selectors.listed):
            return
        pos, neg = ([rule.rows & side for rule in rules] for side in (self.pos, self.neg))
        listed, counts = selectors.listed, selectors.coverage(pos + neg)
        p, n = counts[: len(rules)], counts[len(rules) :]
        P, N = np.array([(rule.positives, rule.negatives) for rule in rules]).T[:, :, None]
        scores = self._scores(p, n, P, N)
        scores[(p == 0) | (n == N)] = -np.inf
        scores = scores.ravel()
        if self.limit is not None or selectors.candidates.is_biased:
            scores[~np.concatenate([self.admitted(rule.body)[listed] for rule in rules])] = -np.inf
        while len(listed) and (score := scores.item(best := int(scores.argmax()))) > -math.inf:
            scores[best] = -np.inf
            selectors.budget.record(len(scores) // 4)
            rule, selector = rules[best // len(listed)], listed.item(best % len(listed))
            if body := selectors.joined(rule.body, selector):
                yield self._counted(body, rule.rows & selectors.covered((selector,)), score)

    def admitted(self, body: Body) -> NDArray[np.bool_]:
        """For each listed selector, whether the language and the limit might let it join."""
        attributes = self.selectors.admitted(body)
        if self.limit is not None and self.selectors.size(body) >= self.limit:
            used = [self.selectors.attribute[selector] for selector in body]
            attributes = np.isin(np.arange(len(attributes)), used)
        return attributes[self.selectors.candidates.attribute]

    def _unlisted(
        self, rules: Sequence[Conjunction], width: int
    ) -> tuple[list[Conjunction], list[Conjunction]]:
        """The steps that exclude a negative, and those that do not, with most positives first."""
        selectors, steps = self.selectors, dict[Body, tuple[Step, Conjunction]]()
        for rule in rules:
            sides = rule.rows & self.pos, rule.rows & self.neg
            for step in selectors.unlisted_steps(rule.body, *sides):
                if step.positives and (body := selectors.joined(rule.body, step.selector)):
                    steps.setdefault(body, (step, rule))
        pairs = [
            (self._counted(body, rule.rows & (step.rows or selectors.covered(body)), 0), rule)
            for body, (step, rule) in self._shortlisted(steps, width).items()
        ]
        useful: list[Conjunction] = []
        idle: list[Conjunction] = []
        for (made, rule), score in zip(pairs, self._step_scores(pairs), strict=True):
            (useful if made.negatives < rule.negatives else idle).append(made._replace(score=score))
        return useful, sorted(idle, key=lambda rule: -rule.positives)

    def _shortlisted(
        self, steps: dict[Body, tuple[Step, Conjunction]], width: int
    ) -> dict[Body, tuple[Step, Conjunction]]:
        """Of the steps that were tried on a sample, only the most promising of each sort."""
        sampled = [b for b, (step, _) in steps.items() if step.rows is None and self.is_allowed(b)]
        scores = dict(zip(sampled, self._step_scores([steps[b] for b in sampled]), strict=True))
        idle = [body for body in sampled if steps[body][0].negatives == steps[body][1].negatives]
        best = sorted(sampled, key=lambda body: -scores[body])[:width]
        best += sorted(idle, key=lambda body: -steps[body][0].positives)[:width]
        self.selectors.fetch(steps[body][0].selector for body in best)
        return {body: pair for body, pair in steps.items() if pair[0].rows or body in best}

    def _step_scores(self, steps: Sequence[tuple[Step | Conjunction, Conjunction]]) -> list[float]:
        counts = [[s.positives, s.negatives, rule.positives, rule.negatives] for s, rule in steps]
        scores: list[float] = self._scores(*np.array(counts).reshape(-1, 4).T).tolist()
        return scores

    def _scores(self, p: Counts, n: Counts, P: Counts, N: Counts) -> NDArray[np.floating[Any]]:
        if self.score is foil_gain:
            return foil_gain(p, n, P, N)
        # A user's function also meets the candidates that cover nothing, and may divide by zero.
        with np.errstate(all="ignore"):
            totals = self.anything[2:4] if _takes_totals(self.score) else ()
            scores = np.asarray(self.score(p, n, P, N, *totals), np.float64)
        if scores.shape != p.shape:
            raise InputError("score(p, n, P, N) takes arrays, and must return one shaped like p.")
        return np.where(np.isnan(scores), -np.inf, scores)
