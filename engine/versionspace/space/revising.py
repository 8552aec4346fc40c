"""The examples that a space has after a merge or a retraction."""

import operator
from collections.abc import Mapping, Sequence

import numpy as np

from versionspace.columns import rows_with
from versionspace.errors import InputError
from versionspace.language import Language
from versionspace.phrases import listing, quote
from versionspace.reading import Examples
from versionspace.reading.combining import concatenate
from versionspace.spelling import LABEL_PAIRS, fold
from versionspace.terms import Term


def pooled(parts: Sequence[Examples], names: Sequence[str]) -> Examples:
    """The examples of several spaces as one table. `names` stand for the spaces in messages."""
    first = parts[0]
    for part, name in zip(parts[1:], names[1:], strict=True):
        check_language(first.language, part.language, names[0], name)
        if not _mean_the_same(first.positive_label, part.positive_label):
            raise InputError(
                f"The positive label is {quote(first.positive_label or '')} in {names[0]} and "
                f"{quote(part.positive_label or '')} in {name}, so they are about different "
                "concepts. Learn both with the same --positive."
            )
    return concatenate([part for part in parts if len(part)] or [first])


def check_language(one: Language, other: Language, name: str, other_name: str) -> None:
    """Refuse languages that differ, unless both were inferred and so can be inferred again."""
    if one.inferred and other.inferred:
        return
    if difference := _difference(one, other, name, other_name):
        raise InputError(f"The languages differ: {difference}. Use one language file for both.")


def _difference(one: Language, other: Language, name: str, other_name: str) -> str | None:
    ours, theirs = ({a.name: a for a in language.attributes} for language in (one, other))
    for holder, own, foreign in [(name, ours, theirs), (other_name, theirs, ours)]:
        if odd := [quote(attribute) for attribute in own if attribute not in foreign]:
            return f"only {holder} has the attribute{'s' * (len(odd) > 1)} {listing(odd)}"
    if one.names != other.names:
        return f"{name} and {other_name} list the attributes in different orders"
    for attribute, kind, other_kind in zip(one.names, one.kinds, other.kinds, strict=True):
        if kind != other_kind:
            shown, other_shown = _kind_text(kind), _kind_text(other_kind)
            if shown == other_shown:
                return f"{name} and {other_name} define the kind of {quote(attribute)} differently"
            return f"{quote(attribute)} is {shown} in {name} and {other_shown} in {other_name}"
        if ours[attribute].source != theirs[attribute].source:
            return f"{name} and {other_name} read or compute {quote(attribute)} differently"
    if one.bias != other.bias:
        return f"{name} and {other_name} have different `limit` or `either` statements"
    return None


def _kind_text(kind: object) -> str:
    match kind:
        case Term("integer", (low, high)):
            return f"integer {low}..{high}"
        case Term(name, (tuple(values),)) if all(isinstance(value, str) for value in values):
            return f"{name} {{ {', '.join(values[:12])}{', ...' * (len(values) > 12)} }}"
        case Term(name):
            return name
    return str(kind)


def _mean_the_same(one: str | None, other: str | None) -> bool:
    if one is None or other is None:
        return True
    words = {fold(one), fold(other)}
    return len(words) == 1 or any(words <= set(side) for side in zip(*LABEL_PAIRS, strict=True))


def without(examples: Examples, example: object, positive: bool | None) -> Examples:
    """All but one example, given by its number or as an instance, as if read from a table."""
    if hasattr(example, "keys"):
        row = _last_equal(examples, example, positive)  # type: ignore[arg-type]
    else:
        row = _numbered(examples, example)
    kept = examples.take(np.delete(np.arange(len(examples)), row))
    # Joining reads the cells again, so spellings and an inferred language forget the example.
    return concatenate([kept, kept.take([])]) if len(kept) else kept


def _numbered(examples: Examples, number: object) -> int:
    if isinstance(number, bool) or not isinstance(number, int | np.integer):
        raise InputError(f"Name an example by its number or as an instance, not as {number!r}.")
    if not 1 <= number <= len(examples):
        raise InputError(
            f"There is no example {number}: the space has {len(examples):,}, numbered from 1."
        )
    return operator.index(number) - 1


def _last_equal(examples: Examples, instance: Mapping[str, object], positive: bool | None) -> int:
    equal = np.full(len(examples), True) if positive is None else examples.positive == positive
    for column, value in zip(examples.columns, examples.reader.row(instance), strict=True):
        equal &= rows_with(column, value)
    rows = np.flatnonzero(equal)
    if not len(rows):
        raise InputError("No such example is in the space. Check the values, or give its number.")
    if len(set(examples.positive[rows].tolist())) > 1:
        raise InputError(
            "This instance is both a positive and a negative example. Say which to retract with "
            "positive=True or positive=False."
        )
    return int(rows[-1])
