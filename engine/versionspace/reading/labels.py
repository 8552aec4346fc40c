"""The label column, and which of its values is the positive one."""

from __future__ import annotations

import shlex
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import chain
from typing import TYPE_CHECKING, Literal

import numpy as np

from versionspace.columns import Coded, Flags
from versionspace.errors import ColumnsError, InputError
from versionspace.language import Language
from versionspace.phrases import listing, quote
from versionspace.reading.dates import parse_moment
from versionspace.reading.formats.layout import LABEL_NAMES
from versionspace.reading.numbers import parse_number
from versionspace.reading.problems import BadCell
from versionspace.reading.summary import Summaries, Summary
from versionspace.reading.vocabulary import Vocabulary, merged_spellings
from versionspace.spelling import (
    BLANKS,
    LABEL_PAIRS,
    fold,
    fold_all,
    nearest,
    plain_whole,
    spell,
    trim,
    trim_all,
)
from versionspace.terms import MISSING

if TYPE_CHECKING:
    from versionspace.reading.table import Table

Label = str | int | Literal[False] | None
"""A label column's name or position, None for the usual one, or False if all rows are positive."""
Pair = tuple[str, str]

_LISTED_LABELS = 24
_SURELY_MEASURES = 50
_MOST_NUMBERED_CLASSES = 30
_SIGNS = {"0", "1", "-1", *BLANKS}


@dataclass(frozen=True)
class Labelling:
    """What is known of the labels: named by the user, or `seen` in earlier tables."""

    column: str | None = None
    positive: str | bool | None = None
    negative: tuple[str, ...] = ()
    classes: bool = False
    seen: tuple[str, ...] = ()
    is_all_positive: bool = False

    @classmethod
    def of(cls, language: Language) -> Labelling:
        return cls(language.label, language.positive, is_all_positive=language.all_positive)

    @property
    def positive_label(self) -> str | None:
        return spell(self.positive)

    def naming(self, positive: object, negative: object) -> Labelling:
        """With the values that a caller names: text, booleans or numbers."""
        listed = negative if isinstance(negative, list | tuple | set | frozenset) else [negative]
        named = tuple(text for text in map(spell, listed) if text is not None)
        value = bool(positive) if isinstance(positive, bool | np.bool_) else spell(positive)
        return replace(
            self,
            positive=self.positive if value is None else value,
            negative=(*self.negative, *named),
        )

    def spelled(self, positive: Flags) -> Coded:
        """Labels for examples of which only the sign is known."""
        yes = self.positive_label or "yes"
        others = [label for label in self.seen if label != yes]
        partner = next((no for word, no in LABEL_PAIRS if word == fold(yes)), f"not {yes}")
        no = others[0] if len(others) == 1 else partner
        return Coded([yes, no], (~positive).astype(np.int32), len(positive))


def label_position(label: Label) -> int | None:
    return int(label) or None if label is not None and str(label).isdecimal() else None


def label_column(
    table: Table, named: Label, ignore: Sequence[str | int], known: Labelling, used: Collection[str]
) -> tuple[str | None, list[str]]:
    """The label's column, and the other columns that are neither ignored nor `used` by a language.

    The label is in the column that is named, or else in the only other one, or else in the last.
    None stands for a table whose rows are all positive.
    """
    ignored, used = set(map(table.find, ignore)), set(used)
    if clash := ignored & used:
        raise InputError(
            f"The language uses the column {quote(min(clash))}, so it cannot be ignored. "
            "Remove it from the language instead."
        )
    ignored |= set(table.roles.unused if table.roles else ()) - used
    kept = [name for name in table.columns if name not in ignored]
    others = [name for name in kept if name not in used]
    if named is None:
        is_unlabelled = not (others or known.seen or known.positive or known.classes)
        named = known.column or (False if known.is_all_positive or is_unlabelled else None)
        named = table.roles.label if named is None and table.roles else named
    if named is False or not kept:
        return None, others
    column = table.find(named) if named is not None else others[0] if len(others) == 1 else kept[-1]
    if column in used:
        raise InputError(
            f"{table.name}: the column {quote(column)} cannot be both the label and an attribute. "
            "Name another with --label, or remove this one from the language."
        )
    return column, [name for name in others if name != column]


def labelled(
    table: Table,
    column: str | None,
    given: Labelling,
    summaries: Summaries | None,
    *,
    is_named: bool,
) -> tuple[Table, Labelling, Coded]:
    """The table with notes on what was assumed, all that is then known of the labels, and those.

    Without a `column`, every row is positive. `is_named` says whether the user chose it.
    """
    if not len(table):
        raise InputError(f"{table.name} has no examples: there are no rows below its header.")
    if column is None:
        yes = given.positive_label or "yes"
        known = replace(
            given, positive=yes, seen=given.seen or (yes,), is_all_positive=not given.column
        )
        notes = [] if is_named else ["The table has no label column, so every row is positive."]
        return table.noting(*notes), known, Coded([yes], np.zeros(len(table), np.int32), len(table))
    if given.classes and given.positive is None and not (is_named or _is_declared(table, column)):
        _refuse_no_classes(table, column)
    counts = (summaries or {}).get(column, Summary()).counts
    try:
        known, labels, merged = _read_labels(table, column, given, counts)
    except BadCell as fault:
        raise fault.in_table(table, column) from None
    assumed = [] if is_named else [f"the column {column} as the label"]
    if given.positive is None and not given.classes:
        assumed.append(f"{known.positive_label} as positive")
    notes = [f"Took {', and '.join(assumed)}."] if assumed and not given.seen else []
    if merged:
        pairs = (f"{quote(text)} as {quote(value)}" for text, value in merged)
        notes.append(f"Merged spellings of labels: read {listing(pairs, 4)}.")
    return table.noting(*notes), known, labels


def _read_labels(
    table: Table, column: str, given: Labelling, counts: Mapping[str, int]
) -> tuple[Labelling, Coded, list[Pair]]:
    cells = table.columns[column]
    is_unsettled = given.positive is None and not (given.negative or given.classes)
    if is_unsettled and len(set(fold_all(sample := cells.sample()))) > _SURELY_MEASURES:
        # A column of measures was taken for the label. Its million spellings need not be read.
        raise _no_positive(table, column, "include", [s for s in trim_all(sample) if s][:6])
    spellings = cells.spellings()
    are_signs = all(plain_whole(text).strip() in _SIGNS for text in spellings)
    plain = [plain_whole(text) for text in spellings] if are_signs else spellings
    values = Vocabulary(given.seen).match(plain, lambda: counts or cells.counts())
    labels = cells.coded(values)
    if cells.series.null_count() or MISSING in values:
        raise InputError(
            f"{table.places[int(labels.missing.argmax())]} has no label in the column "
            f"{quote(column)}. Give it one, or remove the row."
        )
    spelling_of: dict[str, str] = {}
    for value, spelling in zip(values, spellings, strict=True):
        spelling_of.setdefault(value, spelling)
    seen = list(dict.fromkeys([*given.seen, *values]))
    positive = _positive(table, column, seen, given)
    _refuse_strays(spelling_of, positive, given)
    if positive is None and not given.classes:
        raise _no_positive(table, column, "are", seen)
    known = replace(
        given, column=column, positive=positive, seen=tuple(seen), is_all_positive=False
    )
    return known, labels, merged_spellings(plain, values)


def _no_positive(table: Table, column: str, verb: str, labels: Sequence[str]) -> InputError:
    return InputError(
        f"{table.name}: the labels in the column {quote(column)} {verb} {_list(labels)}. Name the "
        f"positive one, as in --positive {shlex.quote(labels[0])}.{_hint(table, column, None)}"
    )


def _is_declared(table: Table, column: str) -> bool:
    """Whether the source itself says that the column is the label, or lists its values."""
    declared = table.declarations.get(column)
    return bool((table.roles and table.roles.label) or (declared and declared.values))


def _refuse_no_classes(table: Table, column: str) -> None:
    """Refuse a last column of prices, names or one remark, which was only taken for the label."""
    cells, other = table.columns[column], _likelier_label(table, column, None)
    distinct, rows, sample = cells.count_distinct(), len(table), cells.sample()
    is_unique = distinct >= 0.8 * rows and rows >= (4 if other else 12)
    is_remark = any(fold(text) not in chain(*LABEL_PAIRS) for text in sample[:1])
    if distinct == 1 < rows and other and is_remark:
        problem = f"holds only {quote(sample[0])}"
    elif distinct > _MOST_NUMBERED_CLASSES and _are_measures(sample):
        problem = f"holds {distinct:,} different numbers or dates, which are no classes"
    elif is_unique or _SURELY_MEASURES < distinct > rows / 2:
        problem = f"has {distinct:,} different values in {rows:,} rows, so it holds no classes"
    else:
        return
    raise ColumnsError.of(
        {column: f"{table.name}: the last column, {quote(column)}, {problem}."},
        f"If it is the label after all, name it with --label.{_hint(table, column, None)}",
        ["--label", _as_option(table, other)] if other else [],
    )


def _are_measures(sample: Sequence[str]) -> bool:
    return 2 * sum(bool(parse_number(text) or parse_moment(text)) for text in sample) > len(sample)


def _positive(table: Table, column: str, labels: list[str], given: Labelling) -> str | None:
    """The positive label as the table spells it, or None if nothing tells which it is."""
    others = _unnamed(labels, given.negative)
    keys = dict(zip(fold_all(labels), labels, strict=True))
    if given.positive is None:
        if given.negative and len(others) == 1:
            return others[0]
        pair = _pair_among(keys, words_only=False)
        return pair and keys.get(pair[0], pair[0])
    if isinstance(given.positive, bool) and (pair := _pair_among(keys, words_only=False)):
        word = pair[0 if given.positive else 1]
        return keys.get(word, word)
    named = trim(given.positive_label or "")
    key = _label_key(named)
    found = [named] if named in labels else [label for label in labels if _label_key(label) == key]
    if found and found[0] not in others:
        raise InputError(f"{quote(named)} is named as both positive and negative. Choose one.")
    if found:
        return found[0]
    present = {fold(named), *fold_all(others)}
    if any(present <= set(pair) for pair in LABEL_PAIRS):
        return named
    near = nearest(named, labels)
    raise InputError(
        f"{table.name}: the positive label {quote(named)} never occurs in the column "
        f"{quote(column)}, whose labels are {_list(labels)}. "
        + (f"Did you mean {quote(near)}?" if near else "Name one of them with --positive.")
        + _hint(table, column, named)
    )


def _label_key(label: str) -> str:
    return fold(plain_whole(label))


def _unnamed(labels: list[str], names: Sequence[str]) -> list[str]:
    """The labels that are none of those which the user names."""
    named = set(map(_label_key, names))
    return [label for label in labels if _label_key(label) not in named] if named else labels


def _pair_among(keys: Iterable[str], *, words_only: bool) -> Pair | None:
    """The usual pair that the labels are, or that they hold with a few stray ones beside it."""
    present = set(keys)
    if not words_only and (pair := next((p for p in LABEL_PAIRS if present <= set(p)), None)):
        return pair
    for pair in LABEL_PAIRS:
        # 0 and 1 beside 2, or N and Y within the alphabet, are classes like any other.
        is_words = not pair[1][-1].isdigit() and (len(pair[0]) > 1 or len(present) <= 4)
        if is_words and present >= set(pair):
            return pair
    return None


def _refuse_strays(spelling_of: dict[str, str], positive: str | None, given: Labelling) -> None:
    """Refuse a new label that is likelier to be a slip than a class of its own."""
    known, is_binary = {positive, *given.seen}, positive is not None and not given.classes
    new = _unnamed([label for label in spelling_of if label not in known], given.negative)
    pair = _pair_among(fold_all([*given.seen, *spelling_of]), words_only=True)
    stem = fold(positive or "").rstrip(".!,;")
    for label, key in zip(new, fold_all(new), strict=True):
        if is_binary and stem and key.rstrip(".!,;") == stem:
            problem = f"differs only by punctuation from the positive label {quote(positive or '')}"
        elif is_binary and given.seen and len(new) == len(spelling_of) > 1:
            problem = f"is none of the earlier labels, {_list(given.seen)}"
        elif pair and key not in pair and (not given.classes or _is_slip(key, pair)):
            problem = f"is a third label beside {pair[0]} and {pair[1]}"
        else:
            continue
        remedy = (
            f"Correct it, or accept it with --negative {shlex.quote(trim(spelling_of[label]))}."
        )
        raise BadCell(spelling_of[label], problem, remedy)


def _is_slip(key: str, pair: Pair) -> bool:
    """With several classes a third label is in order, unless it is like `yess`."""
    return bool(nearest(key, pair, 0.65)) and key not in ("none", "not")


def _hint(table: Table, column: str, named: str | None) -> str:
    if name := _likelier_label(table, column, named):
        option = shlex.quote(_as_option(table, name))
        return f" If the label is in the column {quote(name)}, add --label {option}."
    return "" if named else " If the label is in another column, name that with --label."


def _as_option(table: Table, column: str) -> str:
    return column if table.has_header else str(list(table.columns).index(column) + 1)


def _likelier_label(table: Table, column: str, named: str | None) -> str | None:
    """Another column that holds the `named` positive label, or has a label's name or a usual pair.

    Columns near either end come first, and of a wide table only those are looked at.
    """
    names = [name for name in table.columns if name != column]
    ends = [*names[-1:], *names[:2], *names[:-_LISTED_LABELS:-1], *names[:_LISTED_LABELS]]
    for name in sorted(dict.fromkeys(ends), key=lambda name: fold(name) not in LABEL_NAMES):
        keys = set(map(fold, table.columns[name].sample()))
        is_usual = keys in map(set, LABEL_PAIRS) or fold(name) in LABEL_NAMES
        if fold(named) in keys if named else is_usual:
            return name
    return None


def _list(labels: Sequence[str]) -> str:
    return listing(map(quote, labels), _LISTED_LABELS)
