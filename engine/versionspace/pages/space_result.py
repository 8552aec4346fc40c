"""The last slide of a space's report: how it ended, and the verdict on each row."""

from collections.abc import Iterator, Sequence

from versionspace.limits import VOTE_STEPS
from versionspace.logic import Hypothesis
from versionspace.pages.markup import Content, Html, tag
from versionspace.pages.rows import Outcome, picker
from versionspace.pages.sections import PHONE_WIDTH, boundary, figure, paragraphs
from versionspace.pictures import draw
from versionspace.pictures.drawing import is_planar
from versionspace.pictures.lattice import MOST_NODES, lattice
from versionspace.pictures.plane import numeric_attributes
from versionspace.pictures.sizes import size_chart
from versionspace.reading import Examples
from versionspace.space import VersionSpace
from versionspace.views.advice import advice_for_a_page
from versionspace.views.walkthrough import Stage
from versionspace.views.walkthrough_text import boundary_texts, outcome, paragraphs_of

_MEMBERS, _MEMBERS_MARKED = 5000, 100


def result_slide(space: VersionSpace, stages: Sequence[Stage], instances: object) -> Html:
    ending, rows = list(paragraphs(outcome(space))), None
    if space.status == "collapsed":
        advice = paragraphs_of([line[2:] for line in advice_for_a_page(space)])
        model: list[Content] = [
            tag("div", ending, class_="conflict"),
            tag("div", tag("h3", "What to try next"), paragraphs(advice), class_="advice"),
        ]
    else:
        final = Stage.of(space.evidence, _MEMBERS)
        members = [*final.step.S.members[:_MEMBERS_MARKED], *final.step.G.members[:_MEMBERS_MARKED]]
        members += final.members if final.has_at_most(MOST_NODES) else []
        keys = {member: f"h{number}" for number, member in enumerate(dict.fromkeys(members))}
        table = space.examples if instances is None else instances
        rows = picker(space.evidence.logic, table, lambda rows: _outcomes(space, rows, keys))
        model = [ending, _space(space, final, keys)]
    chart = figure(
        size_chart(stages, space.examples),
        narrow=lambda: size_chart(stages, space.examples, PHONE_WIDTH),
    )
    model.append(tag("div", tag("h3", "How the space shrank"), chart, class_="screen-only"))
    content = tag("header", tag("h2", "Result")), rows, tag("div", model, class_="model")
    return tag("article", content, id="result", data_step=len(stages), data_label="Result")


def _space(space: VersionSpace, final: Stage, keys: dict[Hypothesis, str]) -> Iterator[Html]:
    by_text = {str(member): key for member, key in keys.items()}
    yield from (boundary(listed, keys=by_text) for listed in boundary_texts(final.step))
    if final.has_at_most(MOST_NODES) and space.status == "open":
        yield figure(
            lattice(final, keys=keys),
            narrow=lambda: lattice(final, width=PHONE_WIDTH, keys=keys),
            class_="screen-only",
        )
    if is_planar(space) or (len(numeric_attributes(space)) > 1 and space.language.most_rules == 1):
        yield figure(draw(space, "rectangles"), class_="screen-only" if is_planar(space) else None)


def _outcomes(
    space: VersionSpace, rows: Examples, keys: dict[Hypothesis, str]
) -> Iterator[Outcome]:
    covered = {key: member.covered(rows) for member, key in keys.items()}
    for row, each in enumerate(space.classify_all(rows, VOTE_STEPS // 10)):
        marked = [key for key, flags in covered.items() if flags[row]]
        votes = ""
        if each.votes_for is not None:
            votes = f"{each.votes_for:,} for and {each.votes_against:,} against; "
        which = "the marked hypotheses cover it" if marked else "none of those shown covers it"
        yield Outcome(each.verdict, votes + which, marked)
