"""Finding the candidates of each attribute, and making constraints of them."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import compress
from typing import Any

import numpy as np

from versionspace.columns import Coded, Codes, Flags, Numbers, Rows
from versionspace.groups import distinct_rows
from versionspace.learners.search.cuts import Cuts, Ranks
from versionspace.learners.search.layouts import START, STOP, Layout, ValueLayout
from versionspace.learners.search.value_sets import MANY_VALUES, ValueSets
from versionspace.logic import Logic
from versionspace.reading import Examples
from versionspace.terms import Constraint


class Candidates:
    """The constraints from which hypotheses about some examples are made.

    Each attribute is in `layouts`, which list its candidates, or with `whole_sets` maybe in
    `value_sets`, or else `unlisted`, with only `refinements`. Nothing here depends on the order of
    the rows. `runs`, `most_cuts` and `midway` are as for `Cuts`.
    """

    def __init__(
        self,
        examples: Examples,
        *,
        runs: Codes | None = None,
        most_cuts: int | None = None,
        midway: bool = True,
        whole_sets: bool = False,
    ) -> None:
        self.examples, self.logic = examples, Logic(examples.reader)
        self.logic.accept_all(examples)
        self.value_sets: dict[int, ValueSets] = {}
        layouts: dict[int, Layout] = {}
        coded = {}
        for index, column in enumerate(examples.columns):
            if isinstance(column, Coded) and index in self.logic.having("ordered"):
                # An order is declared, or else is that of ISO dates, which sort as texts do.
                form = self.logic.language.attributes[index].form
                column = Ranks(column, (form and form.domain) or sorted(column.distinct(), key=str))
            if isinstance(column, Numbers):
                layouts[index] = Cuts(column, runs, most_cuts, examples.weights, midway)
                continue
            is_set = whole_sets and index in self.logic.having("subset")
            if is_set and len(codes := _sorted_codes(column)) > MANY_VALUES:
                self.value_sets[index] = ValueSets(self.logic, index, column, codes)
            else:
                coded[index] = column
        self.layouts = dict(sorted((layouts | self._value_layouts(coded)).items()))
        self.unlisted = [index for index in coded if index not in self.layouts]
        self.is_biased = bool(self.logic.language.bias)
        """Whether the language limits which attributes may be constrained together."""
        self._admitted: dict[tuple[int, ...], Flags] = {}

    def _value_layouts(self, columns: Mapping[int, Coded]) -> dict[int, Layout]:
        """Columns of one kind and the same values share an answer. Flat text needs none."""
        alike: dict[object, list[tuple[int, Coded, Rows]]] = {}
        flat, questions = set(self.logic.having("nominal")), {}
        for index, column in columns.items():
            attribute = self.logic.language.attributes[index]
            is_declared = bool(attribute.form and attribute.form.domain)
            is_any_text = attribute.form and attribute.form.cell == "text" and not is_declared
            sent = _sorted_codes(column, unused_too=is_declared)
            values = [column.values[code] for code in sent.tolist()]
            group = alike.setdefault((attribute.kind, *values), [])
            if not group and not (is_any_text and index in flat):
                questions[index] = values
            group.append((index, column, sent))
        answers, found = self._listings(questions), dict[int, Layout]()
        for (index, column, sent), *others in alike.values():
            if answers.get(index) != "unlisted":
                found[index] = layout = ValueLayout(column, sent, answers.get(index))
                found |= {at: layout.for_column(other, codes) for at, other, codes in others}
        return found

    def add_spanning(self) -> None:
        """Give each numeric column with gaps a candidate that excludes only the missing value."""
        cuts = {index: own for index, own in self.layouts.items() if isinstance(own, Cuts)}
        gapped = {at: own.extremes for at, own in cuts.items() if own.has_missing and own.bins > 1}
        for index, (pieces, lines, _) in self._listings(gapped).items():
            excludes_no_value = np.equal(lines[START::5], lines[STOP::5])
            cuts[index].lay_out(list(compress(pieces, excludes_no_value))[:1])

    def _listings(self, values: Mapping[int, object]) -> dict[int, Any]:
        return dict(zip(values, self._ask("listings", list(values.items())), strict=True))

    def _ask(self, predicate: str, questions: Sequence[object]) -> Any:
        return self.logic.ask("hypotheses/candidates", predicate, questions) if questions else ()

    def admitted(self, used: Iterable[int]) -> Flags:
        """For each attribute, whether the language lets it be constrained beside those `used`."""
        key = tuple(sorted(set(used))) if self.is_biased else ()
        if key not in self._admitted:
            flags = self._admitted[key] = np.full(len(self.examples.columns), not self.is_biased)
            if self.is_biased:
                flags[list(self.logic.ask("hypotheses/candidates", "admitted", key))] = True
        return self._admitted[key]

    def meets(self, asked: Sequence[tuple[int, list[Constraint]]]) -> list[Sequence[Constraint]]:
        """For each attribute and pieces, the one constraint that asks them all, or else none."""
        grouped: dict[int, list[list[Constraint]]] = {}
        for attribute, pieces in asked:
            grouped.setdefault(attribute, []).append(pieces)
        need_values = self.logic.having("counts_values")
        questions = [
            (attribute, self.layouts[attribute].values if attribute in need_values else (), each)
            for attribute, each in grouped.items()
        ]
        answers = dict(zip(grouped, map(iter, self._ask("conjunctions", questions)), strict=True))
        return [next(answers[attribute]) for attribute, _ in asked]

    def majority_rows(self, classes: Rows) -> Rows:
        """For each row, the first row of the commonest class among those that look the same.

        No constraint tells such rows apart, so only one of their classes can be got right. Of
        classes that tie, the one with the lowest number wins.
        """
        keys = [layout.codes for layout in self.layouts.values()]
        columns = (self.examples.columns[index] for index in (*self.unlisted, *self.value_sets))
        keys += [column.codes for column in columns if isinstance(column, Coded)]
        _, group = distinct_rows(keys, len(classes))
        firsts, pair = distinct_rows([group, classes], len(classes))
        votes = np.bincount(pair, self.examples.weights)
        ranked = firsts[np.lexsort((classes[firsts], -votes, group[firsts]))]
        winners: Rows = ranked[np.diff(group[ranked], prepend=-1) > 0]
        return winners[group]


def _sorted_codes(column: Coded, *, unused_too: bool = False) -> Rows:
    """The codes of the values that some row has, in the order of the values' texts."""
    occurs = np.bincount(np.add(column.codes, 1, dtype=np.intp), minlength=len(column.values) + 1)
    codes = range(len(column.values)) if unused_too else occurs[1:].nonzero()[0].tolist()
    return np.array(sorted(codes, key=list(map(str, column.values)).__getitem__), np.intp)
