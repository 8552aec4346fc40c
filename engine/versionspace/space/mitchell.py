"""Candidate elimination, as in Mitchell's textbook.

The loop uses only the public methods of `Hypothesis`. It keeps all the members of S and of G, and
G can double with each negative, so `VersionSpace` reaches the same sets another way (see
`state/evidence.py`). Traces of small spaces come from here, and the tests compare the two.

As in the book, no error is tolerated and no positive may lack a value.
"""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field

from versionspace.language import Language
from versionspace.logic import Hypothesis
from versionspace.reading.reader import Instance
from versionspace.terms import Values


@dataclass(frozen=True)
class Boundaries:
    """S and G. `candidates` maps each hypothesis that the last example suggested to its origin."""

    S: Sequence[Hypothesis]
    G: Sequence[Hypothesis]
    candidates: Mapping[Hypothesis, Hypothesis] = field(default_factory=dict)


def candidate_elimination(
    language: Language, examples: Sequence[tuple[Instance, bool]]
) -> Iterator[Boundaries]:
    """S and G after each example. An open domain has the values of all the examples."""
    instances = [instance for instance, _ in examples]
    anything = Hypothesis.anything(language)
    boundaries = Boundaries([Hypothesis(anything.logic, None)], [anything])
    for instance, positive in examples:
        if positive:
            boundaries = after_positive(boundaries, instance)
        else:
            boundaries = after_negative(boundaries, instance, instances)
        yield boundaries


def after_positive(before: Boundaries, instance: Instance | Values) -> Boundaries:
    """Drop the members of G that miss the instance, and generalize those of S to cover it."""
    general = [g for g in before.G if g.covers(instance)]
    kept = [s for s in before.S if s.covers(instance)]
    candidates = {
        h: s
        for s in before.S
        if s not in kept
        for h in s.generalize(instance)
        if any(g >= h for g in general)
    }
    rivals = [*kept, *candidates]
    added = [h for h in candidates if not any(h > rival for rival in rivals)]
    return Boundaries([*kept, *added], general, candidates)


def after_negative(
    before: Boundaries, instance: Instance | Values, among: Iterable[Instance] = ()
) -> Boundaries:
    """Drop the members of S that cover the instance, and specialize those of G to exclude it."""
    specific = [s for s in before.S if not s.covers(instance)]
    kept = [g for g in before.G if not g.covers(instance)]
    candidates = {
        h: g
        for g in before.G
        if g not in kept
        for s in specific
        for h in g.specialize(instance, above=s, among=among)
    }
    rivals = [*kept, *candidates]
    added = [h for h in candidates if not any(rival > h for rival in rivals)]
    return Boundaries(specific, [*kept, *added], candidates)
