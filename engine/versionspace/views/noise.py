"""Best fits and rough spaces as text and JSON."""

from collections.abc import Iterator
from dataclasses import asdict
from typing import Any

from versionspace.learners.noise import BestFit, Fit, RoughSpaces
from versionspace.phrases import counted, listing
from versionspace.space import VersionSpace
from versionspace.views import words
from versionspace.views.space import outcome_lines, space_json

_SHOWN = 10


def fit_json(fit: BestFit, remaining: VersionSpace | None, limit: int | None) -> dict[str, Any]:
    result = {
        **_entry_json(fit.ranking[0]),
        "optimal": fit.optimal,
        "interrupted": fit.interrupted,
        "too_large": fit.too_large,
        "bound": fit.bound,
        "score_bound": fit.score_bound,
        "notes": list(fit.examples.notes),
    }
    if len(fit.ranking) > 1:
        result["ranking"] = [_entry_json(entry) for entry in fit.ranking]
    if remaining is not None:
        result["remaining"] = space_json(remaining, limit)
    return result


def fit_lines(fit: BestFit, remaining: VersionSpace | None, limit: int | None) -> Iterator[str]:
    yield from words.reading_lines(fit.examples)
    yield ""
    yield f"The best fit{'' if fit.optimal else ' so far'} {_merit(fit)}:"
    yield f"  {fit.hypothesis}"
    yield words.paragraph(_proof_sentence(fit))
    if len(fit.ranking) > 1:
        yield from _ranking_lines(fit)
    if fit.suspects:
        yield "\nSuspects, the examples that it gets wrong:"
        yield from words.example_lines(fit.examples, fit.suspects, _SHOWN)
    if remaining is not None:
        yield ""
        yield f"That leaves {counted(len(remaining.examples), 'example')}, numbered anew."
        yield from outcome_lines(remaining, limit)


def _entry_json(fit: Fit) -> dict[str, Any]:
    return {
        "hypothesis": fit.hypothesis.to_json(),
        "errors": fit.errors,
        "suspects": fit.suspects,
        "score": fit.score,
    }


def _merit(fit: BestFit) -> str:
    errors = counted(fit.errors, "error") if fit.errors else "no error"
    return (
        f"makes {errors}" if fit.bound is not None else f"scores {_score(fit.score)}, with {errors}"
    )


def _score(score: float) -> str:
    return f"{score:,.6f}".rstrip("0").rstrip(".")


def _proof_sentence(fit: BestFit) -> str:
    better = "scores more" if fit.bound is None else "makes fewer errors"
    if fit.optimal:
        return f"Proved: no hypothesis {better}, and none as good has fewer conditions."
    if fit.score_bound == fit.score:
        rest = "the list" if len(fit.ranking) > 1 else "that this one is the simplest"
        known = f"No hypothesis {better}, but {rest} is not proved."
    elif fit.bound is None:
        known = f"It is not proved best; no hypothesis scores more than {_score(fit.score_bound)}."
    elif fit.bound:
        known = f"It is not proved best; every hypothesis makes {fit.bound:,} or more."
    else:
        known = "It is not proved best."
    if fit.interrupted:
        return f"The search was interrupted. {known}"
    if fit.too_large:
        return f"A proof would take too much memory; fewer distinct values would help. {known}"
    return f"The search stopped after {counted(fit.steps, 'step')}; --budget sets how many. {known}"


def _ranking_lines(fit: BestFit) -> Iterator[str]:
    rows = [("score", "errors", "hypothesis")]
    rows += [(_score(item.score), f"{item.errors:,}", str(item.hypothesis)) for item in fit.ranking]
    yield f"\nThe best {len(fit.ranking):,}{'' if fit.optimal else ' so far'}:"
    yield from (f"  {line}" for line in words.aligned(rows, ">>"))


def rough_json(spaces: RoughSpaces, limit: int | None) -> dict[str, Any]:
    return {
        "contradictions": [asdict(group) for group in spaces.contradictions],
        "certain": space_json(spaces.certain, limit),
        "possible": space_json(spaces.possible, limit),
    }


def rough_lines(spaces: RoughSpaces, limit: int | None) -> Iterator[str]:
    groups = spaces.contradictions
    yield from words.reading_lines(spaces.examples)
    yield ""
    if not groups:
        yield "No examples contradict each other, so the certain and the possible space are one."
        yield from outcome_lines(spaces.certain, limit)
        return
    yield words.paragraph(
        f"In {counted(len(groups), 'group')}, the language cannot tell positives from negatives:"
    )
    for group in groups[:_SHOWN]:
        yield f"  {words.example_cells(spaces.examples, group.positive[0])}"
        for sign, (first, *others) in ("positive", group.positive), ("negative", group.negative):
            names = listing([f"{first} ({spaces.examples.place(first - 1)})", *map(str, others)])
            yield f"    {sign}: example{'s' * bool(others)} {names}"
    yield from words.more_line(len(groups) - _SHOWN)
    for name, sign in (("certain", "negative"), ("possible", "positive")):
        yield ""
        yield f"The {name} space takes all of those as {sign}."
        yield from outcome_lines(getattr(spaces, name), limit)
