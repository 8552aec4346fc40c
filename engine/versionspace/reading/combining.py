"""Several sets of examples as one.

The parts' cells are stacked as they were spelled, and read again by the schema of them all. So the
kinds inferred, the numbers read, the spellings merged and the clashes refused are those of a
single table.
"""

from collections.abc import Sequence
from dataclasses import replace
from functools import reduce
from operator import attrgetter

import numpy as np

from versionspace.columns import Coded, Places, stacked
from versionspace.errors import InputError
from versionspace.phrases import listing, quote
from versionspace.reading.fields import FieldReader
from versionspace.reading.inference import describe
from versionspace.reading.labels import Labelling
from versionspace.reading.reader import Examples, Extract, Instance
from versionspace.reading.summary import Summaries, added
from versionspace.spelling import fold, match_names, name_key
from versionspace.terms import Value

# How the notes begin that are written afresh for the whole, and so are dropped from its parts.
_RESTATED = ("Inferred the", "Words stand", "The numbers", "Read '", "Merged spell", "Kept apart")
_ESSENCE = attrgetter("names", "kinds", "bias", "fields")


def concatenate(parts: Sequence[Examples]) -> Examples:
    """The parts as if they had been read from one table."""
    if len(parts) == 1:
        return parts[0]
    _check_languages(parts)
    labels = _stack_labels([part.labels for part in parts])
    labelling = _labelling(parts, labels)
    extract = _extract(parts) if any(part.extract for part in parts) else None
    if all(part.origin for part in parts):
        whole = _read_again(parts, labelling, extract.summaries if extract else None)
    else:
        columns = zip(*(part.columns for part in parts), strict=True)
        whole = replace(parts[0], columns=tuple(map(stacked, columns)), origin=None)
    notes = [note for part in parts for note in part.notes if not note.startswith(_RESTATED)]
    weights = [np.ones(len(part)) if part.weights is None else part.weights for part in parts]
    return replace(
        whole,
        positive=np.concatenate([part.positive for part in parts]),
        places=Places.concatenate([part.places for part in parts]),
        notes=tuple(dict.fromkeys([*whole.notes, *notes])),
        labelling=labelling,
        spelled_labels=labels,
        extract=extract,
        weights=np.concatenate(weights) if any(p.weights is not None for p in parts) else None,
    )


def with_instance(earlier: Examples, instance: Instance, positive: bool) -> Examples:
    """The examples and one more, by the schema that they have together."""
    added = earlier.reader.from_rows([instance], [positive], earlier.whole.total + 1, earlier)
    return concatenate([earlier, added]) if len(earlier) else added


def _extract(parts: Sequence[Examples]) -> Extract:
    names = parts[0].reader.columns

    def summaries(part: Examples) -> Summaries:
        found = part.summaries(counted=True)
        return {name: found[own] for name, own in match_names(names, found).items()}

    whole = Extract.joined([part.whole for part in parts])
    return replace(whole, summaries=reduce(added, map(summaries, parts)))


def _read_again(
    parts: Sequence[Examples], labelling: Labelling, summaries: Summaries | None
) -> Examples:
    first, *others = (part.origin.compact().table for part in parts if part.origin)
    table = replace(first.followed_by(*others), notes=())
    known = next((p.reader for p in parts if not p.language.inferred), parts[0].reader)
    summaries = summaries or known.summaries(table)
    reader = known.settled(table, summaries)
    reader.labelling = labelling
    for part in parts:
        if part.extract and not _keeps(reader.fields, part.reader.fields):
            part.require_all("Together the examples call for reading a column in another way. That")
    if reader.language.inferred:
        table = table.noting(*describe(table, reader.fields, summaries))
    return reader.read(table, None, summaries)


def _keeps(fields: Sequence[FieldReader], earlier: Sequence[FieldReader]) -> bool:
    """Whether these give the values that the earlier ones did, for every cell that those read."""
    known = {replace(e.field, column=name_key(e.field.column)): e.style for e in earlier}
    pairs = [
        (e.style, known.get(replace(e.field, column=name_key(e.field.column)))) for e in fields
    ]
    return all(before is not None and style.keeps(before) for style, before in pairs)


def _check_languages(parts: Sequence[Examples]) -> None:
    first = parts[0].language
    for language in (part.language for part in parts[1:]):
        if first.inferred and language.inferred:
            shared = match_names(first.names, language.names)
            odd = [name for name in first.names if name not in shared]
            odd += sorted(set(language.names) - set(shared.values()))
            if odd:
                raise InputError(
                    f"These examples have different columns: only some have "
                    f"{listing(map(quote, odd))}. Leave those out with --ignore when you learn."
                )
        elif _ESSENCE(language) != _ESSENCE(first):
            raise InputError("These examples are in different languages. Read all in the same one.")


def _labelling(parts: Sequence[Examples], labels: Coded) -> Labelling:
    known = [part.labelling for part in parts]
    first = next((labelling for labelling in known if labelling.seen), known[0])
    spelling = {fold(str(label)): str(label) for label in labels.values}
    positive = first.positive_label
    return replace(
        first,
        positive=positive and spelling.get(fold(positive), positive),
        negative=tuple(dict.fromkeys(label for each in known for label in each.negative)),
        seen=tuple(spelling.values()) if first.seen else (),
    )


def _stack_labels(parts: Sequence[Coded]) -> Coded:
    spelling: dict[str, Value] = {}
    alike = [[spelling.setdefault(fold(str(v)), v) for v in part.values] for part in parts]
    return Coded.stacked([Coded(v, p.codes, len(p)) for v, p in zip(alike, parts, strict=True)])
