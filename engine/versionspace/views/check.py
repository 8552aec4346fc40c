"""The result of checking a language, as text and JSON."""

import textwrap
from collections.abc import Iterator
from typing import Any

from versionspace.logic.forms import spelled
from versionspace.logic.laws import Check
from versionspace.phrases import counted, listing
from versionspace.space.answers.census import Census
from versionspace.views.counts import number_text, size_json
from versionspace.views.words import paragraph

_EPSILON, _DELTA = 0.1, 0.05


def check_json(check: Check, census: Census) -> dict[str, Any]:
    examples = census.pac_examples(_EPSILON, _DELTA)
    return {
        "instances": size_json(census.instances),
        "hypotheses": size_json(census.hypotheses),
        **({"hypotheses_is_bound": True} if census.is_bound else {}),
        "open_columns": list(census.open_columns),
        "pac": {"epsilon": _EPSILON, "delta": _DELTA, "examples": examples},
        "problems": [
            {"attributes": list(each.attributes), "law": each.law, "message": each.message}
            for each in check.problems
        ],
        "values_tried": check.tried,
    }


def check_lines(check: Check, census: Census) -> Iterator[str]:
    yield from _census_lines(census)
    for problem in check.problems:
        what = f"Broken law of {problem.law}, in" if problem.law else "Warning about"
        yield f"{what} {listing(map(spelled, problem.attributes))}:"
        yield textwrap.indent(paragraph(problem.message), "  ") + "\n"
    untried = [spelled(name) for name, count in check.tried.items() if not count]
    if check.language.relational:
        yield from [] if check.problems else ["Every relation has facts, and can be used."]
    elif untried:
        remedy = "Give a table, or define sample/1."
        yield paragraph(
            f"The laws were not tried on {listing(untried)}, for lack of values. {remedy}"
        )
    if len(untried) < len(check.tried) and not any(problem.law for problem in check.problems):
        most = counted(max(check.tried.values()), "value")
        others = "Otherwise, the" if untried else "The"
        yield f"{others} laws hold on the values tried (up to {most} of each kind)."


def _census_lines(census: Census) -> Iterator[str]:
    instances, hypotheses = census.instances, census.hypotheses
    if isinstance(instances, int):
        power = number_text(instances) if instances < 1000 else f"({number_text(instances)})"
        yield f"Instances:   {number_text(instances)}"
        yield f"Concepts:    2^{power}, one for each set of instances"
    elif instances is not None:
        yield "Instances:   infinitely many"
    elif census.open_columns:
        yield "Instances:   not counted"
    if isinstance(hypotheses, int):
        yield f"Hypotheses:  {'at most ' * census.is_bound}{number_text(hypotheses)}, with ∅"
    else:
        yield f"Hypotheses:  {'not counted' if hypotheses is None else 'infinitely many'}"
    if census.open_columns:
        names = listing(map(spelled, census.open_columns))
        how = (
            "These numbers are over those in the table."
            if census.is_over_table
            else "Give a table to count over those in it."
        )
        yield paragraph(f"No values are declared for {names}. {how}")
    if (examples := census.pac_examples(_EPSILON, _DELTA)) is not None:
        yield paragraph(
            f"PAC bound: after {examples:,} random examples, with {1 - _DELTA:.0%} confidence, "
            f"every hypothesis that fits them errs on at most {_EPSILON:.0%} of instances."
        )
    yield ""
