"""Finding the candidates of each attribute, with at most one call to Prolog."""

from collections.abc import Callable, Container
from typing import NamedTuple, TypeAlias

import numpy as np

from versionspace.columns import Coded, Numbers, Rows
from versionspace.language.model import Field
from versionspace.learners.search.cuts import Cuts
from versionspace.learners.search.listing import Listing
from versionspace.learners.search.value_sets import MANY_VALUES, ValueSets
from versionspace.logic import Logic
from versionspace.reading import Examples

AttributeCandidates: TypeAlias = Listing | Cuts

_GLANCE = 4096
"""So many rows of a long column usually show all its values."""


class _Column(NamedTuple):
    """A column, and the codes of the values that are to be listed."""

    attribute: int
    coded: Coded
    sent: Rows


def value_sets_of(examples: Examples, logic: Logic) -> dict[int, ValueSets]:
    """By attribute, for the `setwise` ones with many values."""
    return {
        attribute: ValueSets(logic, attribute, column, codes)
        for attribute in logic.having("subset")
        if isinstance(column := examples.columns[attribute], Coded)
        and len(codes := _occurring(column)) > MANY_VALUES
    }


def layouts_of(
    examples: Examples,
    logic: Logic,
    cut: Callable[[Numbers], Cuts],
    but: Container[int],
    *,
    spanning: bool,
) -> dict[int, AttributeCandidates]:
    """By attribute, for all whose candidates can be listed, `but` some.

    Prolog is asked about each column's values, unless they are numbers, or the kind is flat and
    its domain open. Columns of one kind and values share an answer. With `spanning`, numbers with
    gaps also get a candidate that spans all their values, to exclude just the missing one.
    """
    cuts = {
        attribute: cut(column)
        for attribute, column in enumerate(examples.columns)
        if isinstance(column, Numbers)
    }
    gapped = {
        attribute: its
        for attribute, its in cuts.items()
        if spanning and its.has_missing and its.bins > 1
    }
    groups, attributes = _alike_columns(examples, but), examples.language.attributes
    flat = {index for index in logic.having("nominal") if _is_open(attributes[index].form)}
    questions = {attribute: its.extremes for attribute, its in gapped.items()} | {
        attribute: [coded.values[code] for code in sent.tolist()]
        for (attribute, coded, sent), *_ in groups
        if attribute not in flat
    }
    asked = list(questions.items())
    replies = logic.ask("hypotheses/candidates", "listings", asked) if asked else ()
    answers = dict(zip(questions, replies, strict=True))
    for attribute, its in gapped.items():
        its.span_with(answers[attribute])
    found: dict[int, AttributeCandidates] = dict(cuts)
    for (attribute, coded, sent), *alike in groups:
        if (answer := answers.get(attribute)) != "unlisted":
            listing = Listing.flat(coded, sent) if answer is None else Listing(coded, sent, answer)
            found[attribute] = listing
            found |= {one.attribute: listing.for_column(one.coded, one.sent) for one in alike}
    return dict(sorted(found.items()))


def _is_open(form: Field | None) -> bool:
    """Whether a column's values are any text. Only Prolog knows the order of other domains."""
    return form is not None and form.cell == "text" and not form.domain


def _alike_columns(examples: Examples, but: Container[int]) -> list[list[_Column]]:
    """The columns that are not numeric, in groups of the same kind and values."""
    groups: dict[object, list[_Column]] = {}
    for index, column in enumerate(examples.columns):
        if isinstance(column, Coded) and index not in but:
            attribute, values = examples.language.attributes[index], column.values
            is_declared = attribute.form and attribute.form.domain
            codes = range(len(values)) if is_declared else _occurring(column)
            # Atoms come in Prolog's standard order. For other values any one order will do.
            sent = sorted(codes, key=list(map(str, values)).__getitem__)
            key = attribute.kind, len(values), *map(values.__getitem__, sent)
            groups.setdefault(key, []).append(_Column(index, column, np.array(sent, np.intp)))
    return list(groups.values())


def _occurring(column: Coded) -> list[int] | range:
    """The codes of the values that some row has."""
    occurs = np.zeros(len(column.values) + 1, np.bool_)
    occurs[column.codes[:_GLANCE].astype(np.intp)] = True
    if np.count_nonzero(occurs[:-1]) == len(column.values):
        return range(len(column.values))
    occurs[column.codes] = True
    codes: list[int] = occurs[:-1].nonzero()[0].tolist()
    return codes
