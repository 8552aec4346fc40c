"""One step of the top-down search for a rule: its best refinements by one candidate.

A `Task` is what users' own scoring functions, searches and stopping rules are given.
"""

import inspect
import math
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import islice
from typing import NamedTuple, TypeAlias

import numpy as np

from versionspace.errors import InputError
from versionspace.learners.description import Reals
from versionspace.learners.rules.on_demand import steps_on_demand
from versionspace.learners.rules.pricing import RuleBodies
from versionspace.learners.search import Body
from versionspace.logic import Hypothesis
from versionspace.reading import Examples
from versionspace.row_sets import Bits, rows_of

Score: TypeAlias = Callable[..., Reals]
"""Ranks refinements by the positives and negatives that they cover, and that their parents do.

That is `score(p, n, P, N)`. With two more parameters, it also gets those of the whole task.
"""


def foil_gain(p: Reals, n: Reals, P: Reals, N: Reals) -> Reals:
    """FOIL's gain: the bits that a refinement saves in naming the positives that it keeps."""
    kept = p + 1.0
    gain: Reals = p * np.log2(kept / (kept + n) * ((P + N + 1) / (P + 1)))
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

    @property
    def counts(self) -> tuple[float, float]:
        return self.positives, self.negatives


_Steps: TypeAlias = tuple[list[Conjunction], list[Conjunction]]
"""Refinements that exclude a further negative, and *idle* ones that do not."""


@dataclass(frozen=True, eq=False)
class Task:
    """To cover the rows `pos` and exclude the rows `neg`, with at most `limit` conditions."""

    bodies: RuleBodies
    pos: Bits
    neg: Bits
    score: Score
    limit: float
    m: float
    """The weight of the prior in `estimate`, in rows."""

    @cached_property
    def anything(self) -> Conjunction:
        """The rule with no condition, where a search starts."""
        return self.conjunction(())

    @property
    def examples(self) -> Examples:
        """The rows that are left, as positive and negative examples of the class to be covered."""
        rows = rows_of(self.pos | self.neg)
        left = self.bodies.candidates.examples.take(rows)
        return left.with_positive(np.isin(rows, rows_of(self.pos)))

    def hypothesis(self, rule: Conjunction) -> Hypothesis:
        return self.bodies.hypotheses([rule.body])[0]

    def bits(self, rule: Conjunction) -> float:
        """The length of the rule's description."""
        return self.bodies.bits(rule.body)

    def estimate(self, positives: float, negatives: float) -> float:
        """The m-estimate of the precision of a rule that covers so many rows."""
        P, N = self.anything.counts
        return (positives + self.m * P / (P + N)) / (positives + negatives + self.m)

    def conjunction(self, body: Body, score: float = -math.inf, rows: Bits = 0) -> Conjunction:
        """A body with its counts. `rows` are those that it covers, if the caller knows them."""
        rows, weigh = rows or self.bodies.covered(body), self.bodies.weigh
        pos, neg = rows & self.pos, rows & self.neg
        return Conjunction(body, pos | neg, weigh(pos), weigh(neg), score)

    def is_allowed(self, body: Body) -> bool:
        return self.limit == math.inf or self.bodies.size(body) <= self.limit

    def refinements(self, rules: Sequence[Conjunction], width: int = 1) -> list[Conjunction]:
        """The `width` best ways to add a step to one of `rules`, best first.

        Each keeps a positive and excludes a further negative, and no two cover the same rows. Where
        steps are made on demand, as for clauses, up to `width` follow that exclude nothing yet.
        """
        rules = [rule for rule in rules if rule.positives and rule.negatives]
        found = self._distinct(self._listed(rules), width)
        if not self.bodies.on_demand:
            return found
        useful, idle = self._on_demand(rules, width)
        return self._distinct(sorted(found + useful, key=lambda rule: -rule.score), width) + idle

    def _distinct(self, ranked: Iterable[Conjunction], width: int) -> list[Conjunction]:
        found: dict[Bits, Conjunction] = {}
        for rule in ranked:
            if rule.rows not in found and self.is_allowed(rule.body):
                found[rule.rows] = rule
                if len(found) >= width:
                    break
        return list(found.values())

    def _listed(self, rules: Sequence[Conjunction]) -> Iterator[Conjunction]:
        """The refinements by listed candidates, best first, made as they are read."""
        bodies, listed = self.bodies, self.bodies.listed
        if not rules or not len(listed):
            return
        counts = bodies.counts(
            [rule.rows & side for side in (self.pos, self.neg) for rule in rules]
        )
        p, n = counts[: len(rules)], counts[len(rules) :]
        P, N = np.array([rule.counts for rule in rules]).T[:, :, None]
        scores = self._scores(p, n, P, N)
        scores[(p == 0) | (n == N)] = -np.inf
        if self.limit < math.inf or bodies.candidates.is_biased:
            admitted = np.array([bodies.admitted(rule.body, self.limit) for rule in rules])
            scores[~admitted[:, listed.attribute]] = -np.inf
        while (score := scores.item(best := int(scores.argmax()))) > -math.inf:
            at, candidate = divmod(best, len(listed))
            scores[at, candidate] = -np.inf
            bodies.budget.record(scores.size // 4)
            if body := bodies.joined(rules[at].body, candidate):
                yield self.conjunction(body, score, rules[at].rows & bodies.covered((candidate,)))

    def _on_demand(self, rules: Sequence[Conjunction], width: int) -> _Steps:
        """The best steps that exclude a negative, and the widest of those that do not.

        A step that was tried on a sample is ranked by estimates, and then counted on all the rows.
        """
        bodies, weigh = self.bodies, self.bodies.weigh
        estimates: list[Conjunction] = []
        parents: dict[Body, Conjunction] = {}
        known_rows: dict[Body, Bits] = {}
        for rule in rules:
            sides = rule.rows & self.pos, rule.rows & self.neg
            for candidate, rows, tried in steps_on_demand(bodies, rule.body, *sides):
                body = bodies.joined(rule.body, candidate)
                if body and rows & self.pos and body not in parents:
                    p, n = (weigh(rows & own) * weigh(own) / weigh(tried & own) for own in sides)
                    estimates.append(Conjunction(body, rows, p, n))
                    parents[body], known_rows[body] = rule, rows if tried == rule.rows else 0
        useful, idle = self._best_steps(estimates, parents, width)
        counted = [self.conjunction(one.body, rows=known_rows[one.body]) for one in useful + idle]
        return self._best_steps(counted, parents, width)

    def _best_steps(
        self, steps: Sequence[Conjunction], parents: Mapping[Body, Conjunction], width: int
    ) -> _Steps:
        counts = np.array([(*step.counts, *parents[step.body].counts) for step in steps])
        scores = self._scores(*counts.reshape(-1, 4).T).tolist()
        useful, idle = list[Conjunction](), list[Conjunction]()
        for step, score in zip(steps, scores, strict=True):
            is_idle = math.isclose(step.negatives, parents[step.body].negatives)
            (idle if is_idle else useful).append(step._replace(score=score))
        idle.sort(key=lambda step: -step.positives)
        widest = islice((step for step in idle if self.is_allowed(step.body)), width)
        return self._distinct(sorted(useful, key=lambda step: -step.score), width), [*widest]

    def _scores(self, p: Reals, n: Reals, P: Reals, N: Reals) -> Reals:
        if self.score is foil_gain:
            return foil_gain(p, n, P, N)
        # A user's function also meets the candidates that cover nothing, and may divide by zero.
        with np.errstate(all="ignore"):
            totals = self.anything.counts if _takes_totals(self.score) else ()
            scores = np.asarray(self.score(p, n, P, N, *totals), np.float64)
        if scores.shape != p.shape:
            raise InputError("score(p, n, P, N) takes arrays, and must return one shaped like p.")
        return np.where(np.isnan(scores), -np.inf, scores)
