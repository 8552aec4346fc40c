"""The report of a version space: each example as a question, then its effect, and the result."""

from bisect import bisect_right
from collections.abc import Iterator, Mapping
from dataclasses import replace
from functools import partial

from versionspace.logic import Hypothesis
from versionspace.logic.hypothesis import meetings
from versionspace.pages.markup import Content, Html, tag
from versionspace.pages.rows import instance_table, picker, table_row
from versionspace.pages.sections import (
    boundaries,
    conditions,
    controls,
    figure,
    folded,
    paragraphs,
    slide,
)
from versionspace.phrases import counted
from versionspace.pictures import draw
from versionspace.pictures.drawing import collapse_rectangles, conflict_rows, is_planar
from versionspace.pictures.lattice import MOST_NODES, lattice
from versionspace.pictures.plane import Plane, numeric_attributes
from versionspace.pictures.rectangles import member_names, rectangles
from versionspace.pictures.sizes import size_chart
from versionspace.space import VersionSpace
from versionspace.space.explaining.trace import start_of
from versionspace.views import walkthrough_text as words
from versionspace.views.advice import advice_for_a_page
from versionspace.views.walkthrough import Stage, walkthrough

_MEMBERS, _MEMBERS_IN_THE_RESULT = 100, 1000
_TABLE_ROWS = 200
_CELLS_IN_A_COLUMN, _CELLS_UNFOLDED, _CELLS_LISTED = 10, 40, 100


def space_sections(space: VersionSpace, table: object) -> Iterator[Html]:
    stages = walkthrough(space, _MEMBERS)
    yield tag("p", " ".join(words.introduction(space, stages)))
    steps = _Slides(space, stages)
    slides = [*steps.slides(), _result(space, stages, table)]
    is_wide = len(space.language.fields) > _CELLS_IN_A_COLUMN
    classes = "lesson" + " wide" * is_wide + " plane" * is_planar(space)
    yield tag("section", controls(len(slides)), steps.table(), slides, id="steps", class_=classes)


class _Slides:
    """The slides for the stages of a walkthrough, and the table of examples beside them."""

    def __init__(self, space: VersionSpace, stages: list[Stage]) -> None:
        self._space, self._stages, self._examples = space, stages, space.examples
        self._step_of = {s.step.example - 1: n for n, s in enumerate(stages) if s.role == "example"}
        self._plane, self._names = None, {}
        if is_planar(space):
            self._plane = Plane.of(space, rows=[*self._step_of, *conflict_rows(space)])
            self._names = dict(zip(stages, member_names(s.step for s in stages), strict=True))

    def slides(self) -> Iterator[Html]:
        shown = [stage for stage in self._stages if stage.role != "quiet"]
        for step, stage in enumerate(shown):
            label = f"Step {step} of {len(shown) - 1}"
            number = step and self._examples.number(stage.step.example - 1)
            header = tag("header", tag("h2", words.heading(stage, self._examples)))
            if stage.role == "example":
                unmarked, header = self._headers(stage)
                content = unmarked, self._question(stage)
                yield slide(f"example-{number}", step, f"{label}, the example", content, "question")
                label += ", the effect"
            name = f"after-{number}" if step else "start"
            yield slide(name, step, label, [header, self._effect(stage)], "effect")

    def table(self) -> Html:
        """All examples of a short table, and otherwise those that have a step."""
        examples, conflict = self._examples, conflict_rows(self._space)
        is_short = len(examples) <= _TABLE_ROWS
        counts = [stage.step.example for stage in self._stages]
        lines = []
        for row in range(len(examples)) if is_short else sorted({*self._step_of, *conflict}):
            step, number = self._step_of.get(row), examples.number(row)
            sign, class_ = ("+", "positive") if examples.positive[row] else ("−", "negative")
            marks = {
                "class_": class_,
                "data_conflict": "" if row in conflict else None,
                # A row without a step of its own lies between two.
                "data_step": step or bisect_right(counts, row) - 0.5,
                "data_slide": step and f"example-{number}",
            }
            lead = [f"{number:,}", f"{sign} {examples.labels.at(row)}"]
            lines.append(table_row(examples, row, lead, **marks))
        headings = ["No.", examples.label or "label"]
        return tag("div", instance_table(examples, headings, lines), id="examples")

    def _question(self, stage: Stage) -> Content:
        """The example beside the space as it stood before."""
        before = stage.before or stage
        text = [
            tag("p", "What will it do to S and G?", class_="prompt"),
            boundaries(before.step, self._names.get(before, {}), with_changes=False),
            tag("p", words.size_sentence(before)),
        ]
        if self._plane:
            step = replace(before.step, example=stage.step.example, S_changes=(), G_changes=())
            names, latest = self._names[before], [step.example - 1]
            picture = figure(partial(rectangles, self._plane, step, names, latest, "this example"))
        else:
            picture = _lattice(before, shows_removed=False)
        return tag("div", text, class_="text"), picture

    def _effect(self, stage: Stage) -> Content:
        before, names = stage.before or stage, self._names.get(stage, {})
        text = [
            [tag("p", remark) for remark in words.remarks(stage, self._examples)],
            boundaries(stage.step, {**self._names.get(before, {}), **names}),
            tag("p", words.size_sentence(stage)),
        ]
        if self._plane is None:
            picture = _lattice(stage, shows_removed=True)
        elif stage.count.size == 0:
            last = before.step, self._names[before]
            picture = figure(partial(collapse_rectangles, self._plane, self._space, *last))
        else:
            latest = [stage.step.example - 1] if stage.role == "example" else []
            make = partial(rectangles, self._plane, stage.step, names, latest, "this example")
            picture = figure(make)
        return tag("div", text, class_="text"), picture

    def _headers(self, stage: Stage) -> Iterator[Html]:
        """The example's values: first plain, and then with those marked that S did not cover."""
        row = stage.step.example - 1
        place = tag("small", self._examples.place(row))
        heading = tag("h2", words.heading(stage, self._examples), " ", place)
        is_met = self._tested_by_S(stage.before or stage, row)
        cells = words.named_cells(self._examples, row)
        names = list(cells)
        if len(names) > _CELLS_UNFOLDED:
            # The values that S failed on come first, and then the others that it tests.
            names.sort(key=lambda name: (name not in is_met, is_met.get(name, True)))
        shown, hidden = names[:_CELLS_LISTED], len(names) - _CELLS_LISTED
        cut = f"{counted(hidden, 'further value')} not shown." if hidden > 0 else ""
        for marked in set(), {name for name in shown if not is_met.get(name, True)}:
            chips = [[tag("mark" if n in marked else "span", cells[n]), " "] for n in shown]
            values = tag("div", folded(chips, _CELLS_UNFOLDED, "value", "p"), class_="cells")
            key = tag("small", "S did not cover the marked values. " * bool(marked), cut)
            yield tag("header", heading, values, key)

    def _tested_by_S(self, stage: Stage, row: int) -> dict[str, bool]:
        """For each attribute that S constrains at a stage, whether the row meets all of that."""
        instance, names = self._examples.take([row]), self._space.language.names
        logic, is_met = self._space.evidence.logic, dict[str, bool]()
        # A value that fails one of several rules need not matter.
        members = stage.step.S.members if logic.language.most_rules == 1 else ()
        conditions = [c for member in members for c in member.conditions or ()]
        for (index, _), extent in logic.extent_of(conditions, instance.columns).items():
            is_covered = bool(extent.rows(instance.columns[index])[0])
            is_met[names[index]] = is_met.get(names[index], True) and is_covered
        return is_met


def _lattice(stage: Stage, *, shows_removed: bool) -> Html:
    # A picture of the boundaries alone would add nothing to the lists in a handout.
    class_ = None if stage.has_at_most(MOST_NODES) else "screen-only"
    return figure(partial(lattice, stage, shows_removed=shows_removed), class_=class_)


def _result(space: VersionSpace, stages: list[Stage], table: object) -> Html:
    """The last slide: how the space ended, and its verdict on each row."""
    ending, rows = words.outcome(space), None
    if space.status == "collapsed":
        if table is not None:
            ending.append(words.Paragraph("A collapsed space gives no verdict on any row.", []))
        advice = paragraphs(words.paragraphs_of(line[2:] for line in advice_for_a_page(space)))
        model = [
            tag("div", paragraphs(ending), class_="conflict"),
            tag("div", tag("h3", "What to try next"), advice, class_="advice"),
        ]
    else:
        final = Stage("leap", start_of(space.evidence, _MEMBERS_IN_THE_RESULT), budget=None)
        members = [*final.step.S.members[:_MEMBERS], *final.step.G.members[:_MEMBERS]]
        members += final.members if final.has_at_most(MOST_NODES) else []
        keys = {member: f"h{number}" for number, member in enumerate(dict.fromkeys(members))}
        rows = picker(
            space,
            space.examples if table is None else table,
            lambda rows: zip(keys.values(), meetings([*keys], rows.columns), strict=True),
            "the hypotheses that cover it",
        )
        if space.status == "converged":
            only = tag("li", tag("code", conditions(members[0])), data_key=keys[members[0]])
            lists = [tag("div", tag("ul", only), class_="boundary S")]
        else:
            lists = [*boundaries(final.step, keys=keys, most=None)]
        model = [tag("p", ending[0].text), *lists, *_last_pictures(space, final, keys)]
    if len({(stage.count.size, stage.G_size) for stage in stages}) > 1:
        chart = figure(partial(size_chart, stages, space.examples))
        model.append(tag("div", tag("h3", "How the space shrank"), chart, class_="screen-only"))
    content = tag("header", tag("h2", "Result")), rows, tag("div", model, class_="model")
    return slide("result", len(stages), "Result", content)


def _last_pictures(
    space: VersionSpace, final: Stage, keys: Mapping[Hypothesis, str]
) -> Iterator[Html]:
    if final.has_at_most(MOST_NODES) and space.status == "open":
        yield figure(partial(lattice, final, keys=keys), class_="screen-only")
    if is_planar(space) or (len(numeric_attributes(space)) > 1 and space.language.most_rules == 1):
        yield figure(draw(space, "rectangles"), class_="screen-only" if is_planar(space) else None)
