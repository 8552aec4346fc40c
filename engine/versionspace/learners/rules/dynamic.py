"""Dynamic version spaces, after Sverdlik and Reynolds (1992): rules that grow example by example.

The invariant is that each block's version space, of its own positives against all the negatives,
is not empty. A positive goes to the first block that keeps it so. A negative that breaks it for a
block dissolves that block, whose positives are then placed again.
"""

from dataclasses import replace
from typing import Literal, TypeAlias

import numpy as np

from versionspace.errors import InputError
from versionspace.language import Language
from versionspace.learners.rules.blocks import Block, Row, SharedNegatives, with_positive
from versionspace.learners.rules.ruleset import RuleSet
from versionspace.logic import Hypothesis, Logic
from versionspace.phrases import listing
from versionspace.reading import Examples, Reader
from versionspace.reading.combining import concatenate, with_instance
from versionspace.reading.reader import Instance
from versionspace.space import VersionSpace
from versionspace.space.space import checked_sign
from versionspace.space.state.evidence import Evidence

Outcome: TypeAlias = Literal["joined", "opened", "narrowed", "split", "conflict"]


class DynamicSpace:
    """Blocks of positives, each with a version space of its own against all the negatives.

    The concept is their disjunction. The blocks depend on the order of the examples. A call that
    raises leaves them as they were.
    """

    def __init__(self, language: Language) -> None:
        if not isinstance(language, Language):
            raise InputError(
                "DynamicSpace takes a Language: use Language.from_file(path) or "
                "Language.parse(text), or DynamicSpace.of(read_examples(table)) to infer one."
            )
        self._begin(Reader(language), None)

    @classmethod
    def of(cls, examples: Examples) -> "DynamicSpace":
        """The blocks after adding these examples in order."""
        space = cls.__new__(cls)
        space._begin(examples.reader.copy(), examples)
        Logic(space._reader).accept_all(examples)
        rows = zip(*(column.cells() for column in examples.columns), strict=True)
        for row, positive in zip(rows, examples.positive.tolist(), strict=True):
            space._learn(row, positive)
        return space

    def _begin(self, reader: Reader, examples: Examples | None) -> None:
        self._reader, self._examples = reader, examples
        self._added: list[tuple[Instance, bool]] = []
        self._rows: list[Row] = []
        self._negatives = SharedNegatives(Logic(reader))
        self._blocks: list[Block] = []
        self._conflicts: list[int] = []

    def add(self, instance: Instance, positive: bool) -> Outcome:
        """Learn from one example, and say what it did.

        A positive has `joined` a block that survives it, or `opened` a new one. A negative
        has `narrowed` the blocks, and `split` any that it would have collapsed. After a `conflict`,
        some positive is in no block, since every hypothesis that covers it covers a negative.
        """
        positive = checked_sign(positive)
        if (row := self._reader.added_row(instance)) is None:
            return self._learn_afresh(instance, positive)
        change = self._learn(row, positive)
        self._added.append((self._reader.snapshot(instance), positive))
        return change

    def _learn_afresh(self, instance: Instance, positive: bool) -> Outcome:
        """Read all the examples again with one that may show, say, a column's unit."""
        whole, last = with_instance(self.examples, instance, positive), len(self._rows)
        space = self.of(whole.take(np.arange(last)))
        change = space._learn(whole.row(last), positive)
        vars(self).update(vars(space), _examples=whole)
        return change

    def _learn(self, row: Row, positive: bool) -> Outcome:
        self._negatives.queue.accept(row)
        change = self._cover(row) if positive else self._exclude(row)
        self._rows.append(row)
        return change

    def _cover(self, row: Row) -> Outcome:
        count = len(self._blocks)
        if not self._place(len(self._rows), row):
            self._conflicts.append(len(self._rows))
            return "conflict"
        return "opened" if len(self._blocks) > count else "joined"

    def _exclude(self, row: Row) -> Outcome:
        narrowed = {block: block.with_negative(row) for block in self._blocks if block.covers(row)}
        self._negatives.add(row)
        if not narrowed:
            return "narrowed"
        broken = [block for block, evidence in narrowed.items() if evidence.is_collapsed]
        self._blocks = [
            Block(block.members, narrowed[block], self._negatives) if block in narrowed else block
            for block in self._blocks
            if block not in broken
        ]
        homeless = sorted(number for block in broken for number in block.members)
        conflicts = [number for number in homeless if not self._place(number, self._rows[number])]
        self._conflicts += conflicts
        return "conflict" if conflicts else "split" if broken else "narrowed"

    def _place(self, number: int, row: Row) -> bool:
        """Put a positive in a block that covers it, the first that survives it, or a new one."""
        for block in self._blocks:
            if block.takes_unchanged(row):
                block.add(number, row)
                return True
        for at in self._negatives.filter.hopeful([block.floors for block in self._blocks], row):
            block = self._blocks[at]
            if not (evidence := with_positive(block.evidence, row)).is_collapsed:
                self._blocks[at] = Block([*block.members, number], evidence, self._negatives)
                return True
        if not (evidence := with_positive(self._negatives.queue.evidence, row)).is_collapsed:
            self._blocks.append(Block([number], evidence, self._negatives))
        return not evidence.is_collapsed

    @property
    def examples(self) -> Examples:
        """Every example so far, in order."""
        if self._examples is None or self._added:
            instances, signs = [item[0] for item in self._added], [item[1] for item in self._added]
            added = self._reader.from_rows(instances, signs, len(self._examples or ()) + 1)
            parts = [self._examples, added] if self._examples else [added]
            self._examples, self._added = concatenate(parts), []
        return self._examples

    @property
    def blocks(self) -> list[list[int]]:
        """The positives of each block, by their numbers from 1."""
        return [sorted(row + 1 for row in block.members) for block in self._blocks]

    @property
    def conflicts(self) -> list[int]:
        """The positives that are in no block, by their numbers from 1."""
        return sorted(row + 1 for row in self._conflicts)

    @property
    def spaces(self) -> list[VersionSpace]:
        """The version space of each block."""
        examples = self.examples
        negatives = np.flatnonzero(~examples.positive)
        return [
            VersionSpace.of(examples.take(np.union1d(negatives, block.members)))
            for block in self._blocks
        ]

    def rule_set(self) -> RuleSet:
        """One rule for each block: a short member of its G, or of its S if G cannot be listed."""
        examples = self.examples
        yes, no = map(str, examples.labelling.spelled(examples.positive).values)
        rules = [(_rule(block.evidence), yes) for block in self._blocks]
        lost = listing(map(str, self.conflicts))
        notes = [f"Every hypothesis for these positives covers a negative: {lost}."] if lost else []
        return RuleSet.of(replace(examples, spelled_labels=None), rules, no, notes)

    def __reduce__(self) -> tuple[object, tuple[Examples]]:
        return type(self).of, (self.examples,)

    def __repr__(self) -> str:
        return f"<DynamicSpace: blocks {self.blocks}>"


def _rule(evidence: Evidence) -> Hypothesis:
    members = evidence.G.first(100).members or [next(evidence.specific())]
    return min(members, key=lambda member: member.size)
