"""Changes that shorten a whole list: to drop, loosen, exchange and merge its parts."""

from collections.abc import Iterator
from itertools import pairwise

from versionspace.learners.rules.pieces import Bits, Body
from versionspace.learners.rules.problem import Draft, Entry, Problem
from versionspace.learners.rules.task import Task

_TINY = 1e-7


def revised(problem: Problem, draft: Draft) -> Draft:
    """A list that is no longer, within the limit on rules."""
    draft = _trimmed(problem, pruned(problem, draft))
    draft = pruned(problem, _swept(problem, draft, exchange=True))
    if (hoisted := _hoisted(problem, draft)) != draft:
        draft = problem.shortest([draft, pruned(problem, hoisted)])
    while shorter := next(_mergers(problem, draft), None):
        draft = pruned(problem, shorter)
    return draft


def pruned(problem: Problem, draft: Draft) -> Draft:
    """The list without the rules and conditions that do not pay for themselves."""
    while draft not in problem.pruned:
        if (shorter := _swept(problem, draft, exchange=False)) == draft:
            problem.pruned.add(draft)
        draft = shorter
    return draft


def settled(problem: Problem, draft: Draft) -> Draft:
    """A pruned list in which no other label would be right more often, at any place."""
    while True:
        draft = pruned(problem, draft)
        labels = [*(entry.label for entry in draft.entries), draft.default]
        taken = [here ^ later for here, later in pairwise([*problem.reaches(draft), 0])]
        best = [problem.commonest(rows, label) for rows, label in zip(taken, labels, strict=True)]
        if best == labels:
            return draft
        draft = Draft(tuple(map(Entry, (entry.body for entry in draft.entries), best)), best[-1])


def _swept(problem: Problem, draft: Draft, *, exchange: bool) -> Draft:
    """Improve each rule, last first, while the others stay as they are."""
    errors, right, kept = problem.errors(draft), problem.classes[draft.default], []
    for entry, reach in zip(draft.entries[::-1], problem.reaches(draft)[-2::-1], strict=True):
        place = _Place(problem, *problem.stakes(entry.label, reach, right), entry.body, errors)
        body = place.improved(entry.body, exchange=exchange)
        if problem.error_length(place.errors) - place.length(body) > _TINY:
            kept.append(Entry(body, entry.label))
            errors, right = place.errors - place.gain(body), problem.right_with(kept[-1], right)
        else:
            errors = place.errors
    return Draft(tuple(kept[::-1]), draft.default)


class _Place:
    """One place in a list. `errors` are those of the list if the place stays empty."""

    def __init__(self, problem: Problem, keep: Bits, drop: Bits, body: Body, errors: int) -> None:
        self.problem, self.keep, self.drop = problem, keep, drop
        self.errors = errors + self.gain(body)

    def gain(self, body: Body) -> int:
        rows = self.problem.pieces.covered(body)
        return (rows & self.keep).bit_count() - (rows & self.drop).bit_count()

    def length(self, body: Body) -> float:
        problem = self.problem
        return problem.error_length(self.errors - self.gain(body)) + problem.rule_length(body)

    def improved(self, body: Body, *, exchange: bool) -> Body:
        task, length = self.problem.task_of(self.keep, self.drop), self.length(body)
        while self.keep:
            looser = list(task.pieces.loosened(body))
            better = self._better(task, looser, length)
            if better is None and exchange:
                better = self._better(task, list(self._exchanges(task, body, looser)), length)
            if better is None:
                break
            length, body = better
        return body

    def _better(self, task: Task, bodies: list[Body], length: float) -> tuple[float, Body] | None:
        allowed = [(self.length(body), body) for body in bodies if body and task.is_allowed(body)]
        best = min(allowed, default=None)
        return best if best and length - best[0] > _TINY else None

    def _exchanges(self, task: Task, body: Body, looser: list[Body]) -> Iterator[Body]:
        """For each piece of the body, the best listed one to take its place."""
        pieces = task.pieces
        if not len(pieces.candidates):
            return
        covered = [pieces.covered(rest) for rest in looser]
        tally = pieces.tally([rows & side for side in (self.keep, self.drop) for rows in covered])
        # The cost of a piece only decides between equal gains.
        gains = tally[: len(looser)] - tally[len(looser) :] - pieces.listed_costs / 64
        for rest, row in zip(looser, gains, strict=True):
            if pieces.candidates.is_biased:
                row[~task.admitted(rest)] = -pieces.count - 1
            other = pieces.joined(rest, piece := int(row.argmax()))
            if other and other != body and pieces.admitted(rest)[pieces.attribute[piece]]:
                yield other


def _trimmed(problem: Problem, draft: Draft) -> Draft:
    """Drop the rules that do least, until the limit holds."""
    while (excess := len(draft.entries) - problem.max_rules) > 0:
        places = zip(draft.entries, problem.reaches(draft), problem.rights(draft)[1:], strict=False)
        gains = [
            _Place(problem, *problem.stakes(label, reach, right), body, 0).errors
            for (body, label), reach, right in places
        ]
        weakest = set(sorted(range(len(gains)), key=gains.__getitem__)[: int(excess) // 4 + 1])
        kept = tuple(entry for place, entry in enumerate(draft.entries) if place not in weakest)
        draft = Draft(kept, problem.commonest(problem.reaches(draft._replace(entries=kept))[-1]))
    return draft


def _hoisted(problem: Problem, draft: Draft) -> Draft:
    """Short rules pass longer ones where that spoils no row, and may spare them a condition."""
    entries: list[Entry] = []
    rights: list[Bits] = []
    for entry in draft.entries:
        place, rows = len(entries), problem.pieces.covered(entry.body)
        right = rows & problem.classes[entry.label]
        foreign = rows ^ right
        while place and len((before := entries[place - 1]).body) > len(entry.body):
            if before.label != entry.label and foreign & rights[place - 1]:
                break
            place -= 1
        entries.insert(place, entry)
        rights.insert(place, right)
    return draft._replace(entries=tuple(entries))


def _mergers(problem: Problem, draft: Draft) -> Iterator[Draft]:
    """Shorter lists, with one rule for two that differ in a single attribute."""
    pieces, entries = problem.pieces, draft.entries
    alike: dict[tuple[int, int, Body], list[int]] = {}
    for place, (body, label) in enumerate(entries):
        for attribute in dict.fromkeys(pieces.attribute[piece] for piece in body):
            rest = tuple(piece for piece in body if pieces.attribute[piece] != attribute)
            alike.setdefault((label, attribute, rest), []).append(place)
    length, task = problem.length(draft), problem.task_of(0, 0)
    for (label, _, rest), places in alike.items():
        for pair in pairwise(sorted(places, key=entries.__getitem__)):
            body = pieces.shared(*(entries[place].body for place in pair))
            for stays, goes in (pair, pair[::-1]) if body != rest and task.is_allowed(body) else ():
                merged = [*entries[:stays], Entry(body, label), *entries[stays + 1 :]]
                del merged[goes]
                if problem.length(shorter := draft._replace(entries=tuple(merged))) < length:
                    yield shorter
