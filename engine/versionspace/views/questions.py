"""Questions as text and JSON."""

from collections.abc import Iterator
from typing import Any

from versionspace.logic.forms import spelled
from versionspace.space import VersionSpace
from versionspace.space.teaching.asking import Question
from versionspace.space.teaching.cells import unseen_value
from versionspace.views.boundaries import member_text
from versionspace.views.counts import hypotheses_text, number_text, seen_json
from versionspace.views.words import WIDTH, cell_text, fitted_text, paragraph

_MEMBERS_SHOWN = 3


def question_json(question: Question | None) -> dict[str, Any] | None:
    if question is None:
        return None
    result = {
        "instance": question.instance,
        "for": question.votes_for,
        "against": question.votes_against,
        "exact": question.exact,
        **seen_json(question.over_values_seen),
    }
    return result if question.row is None else result | {"row": question.row}


def question_lines(space: VersionSpace, question: Question | None, has_pool: bool) -> Iterator[str]:
    if question is None:
        yield paragraph(ending_text(space, has_pool))
        return
    where = "this instance" if question.row is None else f"row {question.row} of the pool"
    yield f"Ask about {where}:"
    yield from instance_lines(space, question)
    yield split_text(question)
    if question.exact:
        yield f"No {'row' if has_pool else 'instance'} splits the space more evenly."
    else:
        yield "This is the best that a search found; another may split the space more evenly."


def instance_lines(
    space: VersionSpace, question: Question, previous: Question | None = None
) -> Iterator[str]:
    """One cell a line, or several if there are many. A few changes from `previous` are marked."""
    if isinstance(question.instance, str):
        yield f"  {question.instance}"
        return
    unseen = _unseen_cells(space) if question.row is None else set()
    before = question.instance if previous is None else previous.instance
    changed = [name for name, cell in question.instance.items() if before.get(name) != cell]
    marked = changed if 2 * len(changed) < len(before) else []
    cells = [
        f"{spelled(name)} = {_cell_text(cell)}"
        + " (any value not seen so far)" * ((name, cell) in unseen)
        + " ←" * (name in marked)
        for name, cell in question.instance.items()
    ]
    width = max(map(len, cells)) + 3
    across = 1 if len(cells) <= 10 else max(1, WIDTH // width)
    for start in range(0, len(cells), across):
        yield "  " + "".join(cell.ljust(width) for cell in cells[start : start + across]).rstrip()


def split_text(question: Question) -> str:
    if question.votes_for is None or question.votes_against is None:
        return "The hypotheses disagree on it, but their votes were not counted."
    votes_for, against = number_text(question.votes_for), number_text(question.votes_against)
    seen = ", over the values seen" * question.over_values_seen
    return f"Votes: {votes_for} for, {against} against{seen}."


def ending_text(space: VersionSpace, has_pool: bool, has_skipped: bool = False) -> str:
    """Why there is no question."""
    if space.status == "converged":
        return "Nothing is left to ask: the space holds one hypothesis."
    if space.status == "collapsed":
        return f"No hypothesis of this language fits {fitted_text(space.tolerate)}."
    others = " that was not skipped" * has_skipped
    if has_pool:
        return f"Nothing is left to ask: the hypotheses agree on every row of the pool{others}."
    return f"Nothing is left to ask: the hypotheses agree on every instance{others}."


def standing_lines(space: VersionSpace, budget: float | None) -> Iterator[str]:
    """What is left, in a few lines."""
    count = space.count(budget)
    if count.size is None:
        yield "Left: not counted."
    else:
        yield f"Left: {hypotheses_text(count.size, count.over_values_seen)}."
    boundaries = {"S = G": space.S} if space.status == "converged" else {"S": space.S, "G": space.G}
    for name, boundary in boundaries.items():
        first = boundary.first(_MEMBERS_SHOWN)
        texts = [member_text(member, len(name) + 4) for member in first.members]
        for place, text in enumerate(texts + ["..."] * (not first.complete)):
            yield f"  {name + ':' if place == 0 else ' ' * (len(name) + 1)} {text}"


def _cell_text(cell: object) -> str:
    return str(cell).lower() if isinstance(cell, bool) else cell_text(cell)


def _unseen_cells(space: VersionSpace) -> set[tuple[str, str]]:
    readers = [each for each in space.examples.reader.fields if each.field.domain is None]
    return {(each.field.column, unseen_value(list(each.words.values))) for each in readers}
