"""The report of a version space: each example as a question, then its effect, and the result."""

from bisect import bisect_right
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial

from versionspace.pages.markup import Content, Html, tag
from versionspace.pages.rows import instance_table, table_row
from versionspace.pages.sections import PHONE_WIDTH, boundary, controls, figure, folded
from versionspace.pages.space_result import result_slide
from versionspace.pictures import Picture
from versionspace.pictures.drawing import collapse_rectangles, conflict_rows, is_planar
from versionspace.pictures.lattice import MOST_NODES, lattice
from versionspace.pictures.plane import Plane
from versionspace.pictures.rectangles import Names, member_names, rectangles, sample_of
from versionspace.space import VersionSpace
from versionspace.views.walkthrough import Stage, walkthrough
from versionspace.views.walkthrough_text import (
    BoundaryText,
    StepText,
    boundary_texts,
    introduction,
    named_cells,
    size_sentence,
    step_text,
)

_MEMBERS = 100
_TABLE_ROWS = 200
_CELLS_IN_A_COLUMN = 10
_CELLS_UNFOLDED, _CELLS_LISTED = 40, 500


def space_sections(space: VersionSpace, instances: object) -> Iterator[Html]:
    stages = walkthrough(space, _MEMBERS)
    yield tag("p", " ".join(introduction(space, stages)))
    lesson = _Lesson(space, stages)
    slides = [lesson.effect(0)]
    for number, stage in enumerate(stages[1:], 1):
        slides += [lesson.question(number)] if stage.role == "example" else []
        slides += [lesson.effect(number)] if stage.role != "quiet" else []
    slides.append(result_slide(space, stages, instances))
    content = controls(len(slides)), lesson.table(), slides
    is_wide = len(space.language.fields) > _CELLS_IN_A_COLUMN
    yield tag(
        "section",
        content,
        id="steps",
        class_="lesson" + " wide" * is_wide + " plane" * is_planar(space),
    )


class _Lesson:
    """Makes the slides of a walkthrough. A stage is known by its number, from 0."""

    def __init__(self, space: VersionSpace, stages: list[Stage]) -> None:
        self._space, self._stages, self._examples = space, stages, space.examples
        self._steps = {s.step.example - 1: n for n, s in enumerate(stages) if s.role == "example"}
        self._count = sum(stage.role in ("example", "leap") for stage in stages)
        self._plane = None
        self._names: list[Names] = [{}] * len(stages)
        if is_planar(space):
            self._plane = Plane.of(space, rows=[*self._steps, *conflict_rows(space)])
            self._names = member_names(stage.step for stage in stages)

    def table(self) -> Html:
        """All examples of a short table, and otherwise those that have a step."""
        examples, conflict = self._examples, conflict_rows(self._space)
        rows = (
            range(len(examples))
            if len(examples) <= _TABLE_ROWS
            else sorted({*self._steps, *conflict})
        )
        counts = [stage.step.example for stage in self._stages]
        lines = []
        for row in rows:
            step, sign = self._steps.get(row), "+" if examples.positive[row] else "−"
            number = examples.number(row)
            lines.append(
                table_row(
                    examples,
                    row,
                    [f"{number:,}", f"{sign} {examples.labels.at(row)}"],
                    class_="positive" if examples.positive[row] else "negative",
                    data_conflict="" if row in conflict else None,
                    data_step=step or bisect_right(counts, row) - 0.5,
                    data_slide=step and f"example-{number}",
                )
            )
        lead = ["No.", examples.label or "label"]
        return tag("div", instance_table(examples, lead, lines), id="examples")

    def question(self, number: int) -> Html:
        """The example beside the space as it stood before."""
        before, stage = self._stages[number - 1 : number + 1]
        passage = step_text(stage, self._examples)
        text = [
            tag("p", "What will it do to S and G?", class_="prompt"),
            self._boundaries(boundary_texts(before.step), self._names[number - 1]),
            tag("p", size_sentence(before)),
        ]
        if self._plane:
            step = replace(before.step, example=stage.step.example, S_changes=(), G_changes=())
            names, row = self._names[number - 1], step.example - 1
            picture = _on_plane(
                partial(rectangles, self._plane, step, names, [row], "this example")
            )
        else:
            picture = self._lattice(before, None)
        content = self._header(number, passage), tag("div", text, class_="text"), picture
        return self._slide(number, content, is_question=True)

    def effect(self, number: int) -> Html:
        stage = self._stages[number]
        passage = step_text(stage, self._examples)
        names = {**self._names[max(number - 1, 0)], **self._names[number]}
        text = [
            [tag("p", remark) for remark in passage.remarks],
            self._boundaries(passage.boundaries, names),
            tag("p", passage.size),
        ]
        header = self._header(number, passage, marks_differences=True)
        content = header, tag("div", text, class_="text"), self._picture(number)
        return self._slide(number, content, is_question=False)

    def _slide(self, number: int, content: Content, *, is_question: bool) -> Html:
        stage = self._stages[number]
        name, label = "start", f"Step {number} of {self._count}"
        if number:
            example = self._examples.number(stage.step.example - 1)
            name = f"{'example' if is_question else 'after'}-{example}"
        kind = "question" if is_question else "effect"
        label += f", the {'example' if is_question else 'effect'}" * (stage.role == "example")
        return tag("article", content, id=name, class_=kind, data_step=number, data_label=label)

    def _header(self, number: int, passage: StepText, *, marks_differences: bool = False) -> Html:
        heading = tag("h2", passage.heading, passage.place and [" ", tag("small", passage.place)])
        if self._stages[number].role != "example":
            return tag("header", heading)
        row = self._stages[number].step.example - 1
        is_met = self._tested_by_S(number - 1, row)
        cells = named_cells(self._examples, row, _CELLS_LISTED)
        # In a wide table, the values that S tests come first.
        order = sorted(cells, key=lambda name: name not in is_met and len(cells) > _CELLS_UNFOLDED)
        differ = {name for name, met in is_met.items() if marks_differences and not met}
        chips = [[tag("mark" if name in differ else "span", cells[name]), " "] for name in order]
        key = tag("small", "S did not cover the marked values." * bool(differ & cells.keys()))
        listed = folded(chips, _CELLS_UNFOLDED, "value", "p")
        return tag("header", heading, tag("div", listed, class_="cells"), key)

    def _tested_by_S(self, number: int, row: int) -> dict[str, bool]:
        """For each attribute that S constrains at a stage, whether the row meets all of that."""
        instance, names = self._examples.take([row]), self._space.language.names
        logic, is_met = self._space.evidence.logic, dict[str, bool]()
        # A value that fails one of several rules need not matter.
        members = self._stages[number].step.S.members if logic.language.most_rules == 1 else ()
        conditions = [c for member in members for c in member.conditions or ()]
        for (index, _), extent in logic.extent_of(conditions, instance.columns).items():
            is_covered = bool(extent.rows(instance.columns[index])[0])
            is_met[names[index]] = is_met.get(names[index], True) and is_covered
        return is_met

    def _boundaries(self, listed: Sequence[BoundaryText], names: Names) -> list[Html]:
        tags = {
            str(member): tag("span", Html(sample_of(name).svg()), name.text, class_="name")
            for member, name in names.items()
        }
        return [boundary(each, names=tags if each.name == "G" else {}) for each in listed]

    def _picture(self, number: int) -> Html:
        stage, before = self._stages[number], self._stages[number - 1] if number else None
        if self._plane is None:
            return self._lattice(stage, before)
        if before and stage.size == 0:
            names = self._names[number - 1]
            return _on_plane(
                partial(collapse_rectangles, self._plane, self._space, before.step, names)
            )
        latest = [stage.step.example - 1] if stage.role == "example" else []
        names = self._names[number]
        return _on_plane(
            partial(rectangles, self._plane, stage.step, names, latest, "this example")
        )

    def _lattice(self, stage: Stage, before: Stage | None) -> Html:
        return figure(
            lattice(stage, before=before),
            narrow=lambda: lattice(stage, width=PHONE_WIDTH, before=before),
            # A picture of the boundaries alone would add nothing to the lists in a handout.
            class_=None if stage.has_at_most(MOST_NODES) else "screen-only",
        )


def _on_plane(make: Callable[..., Picture]) -> Html:
    return figure(make(), narrow=lambda: make(width=PHONE_WIDTH))
