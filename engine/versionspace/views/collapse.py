"""Why a space collapsed: the conflicting rows, and the hypothesis that they force."""

from collections.abc import Iterator, Sequence

from versionspace.phrases import counted
from versionspace.reading import Examples
from versionspace.space import VersionSpace
from versionspace.space.explaining.collapse import Collapse
from versionspace.views.boundaries import member_text
from versionspace.views.words import example_lines, example_name, paragraph

_ROWS_SHOWN = 30
_FORCED_SHOWN = 3


def collapse_lines(collapse: Collapse) -> Iterator[str]:
    """What follows the status. An indented line belongs to the sentence above it."""
    if collapse.examples.language.relational and collapse.at is not None:
        yield f"It has been empty since {example_name(collapse.examples, collapse.at)}."
    yield from map(paragraph, unexplained_notes(collapse))
    if not collapse.seeks_conflict:
        errors = sum(collapse.evidence.tolerate)
        yield f"No conflict was sought: any would have over {errors:,} examples."
    elif collapse.conflict:
        yield from _conflict_lines(collapse, collapse.conflict)
    if needed := collapse.rules_needed:
        yield f"{needed} rules would fit, and no fewer: `limit rules {needed}` in the language."
    for line in "\n".join(collapse.diagnosis).splitlines():
        yield line if line.startswith(" ") else paragraph(line)


def unexplained_notes(collapse: Collapse | None) -> Iterator[str]:
    """What was given up, if anything."""
    if collapse is None or collapse.conflict or not collapse.seeks_conflict:
        return
    what = "No conflict" if collapse.at else "Neither the example that emptied it nor a conflict"
    budget = f" within {counted(collapse.budget, 'step')} (see --budget)" * collapse.is_budgeted
    yield f"{what} was found{budget}: a few of the positives leave too many hypotheses to list."


def _conflict_lines(collapse: Collapse, numbers: Sequence[int]) -> Iterator[str]:
    examples = collapse.examples
    if len(numbers) > 1:
        yield paragraph(
            f"These {len(numbers):,} examples conflict. Without any one of them, the others fit:"
        )
    else:
        yield "This example fits no hypothesis:"
    yield from example_lines(examples, numbers, _ROWS_SHOWN)
    if len(numbers) == 2 and len({examples.row(examples.row_of(n)) for n in numbers}) == 1:
        yield paragraph(_contradiction(examples, numbers))
    elif not any(collapse.evidence.tolerate) and collapse.can_list_positives:
        yield from _forced_lines(examples, numbers)


def _contradiction(examples: Examples, numbers: Sequence[int]) -> str:
    first, second = numbers
    if examples.cells(examples.row_of(first)) != examples.cells(examples.row_of(second)):
        return "They have opposite labels, but the language's attributes cannot tell them apart."
    return (
        "They are the same instance with opposite labels. Either one label is wrong, or the "
        "concept depends on something that these columns do not say."
    )


def _forced_lines(examples: Examples, numbers: Sequence[int]) -> Iterator[str]:
    positives = [number for number in numbers if examples.positive[examples.row_of(number)]]
    negatives = [number for number in numbers if not examples.positive[examples.row_of(number)]]
    forced = VersionSpace.of(examples.take([examples.row_of(number) for number in positives]))
    against = examples.take([examples.row_of(number) for number in negatives])
    listing = forced.S.first(_FORCED_SHOWN)
    covered = [
        [number for number, flag in zip(negatives, member.covered(against), strict=True) if flag]
        for member in listing.members
    ]
    if not covered or not all(covered):
        return
    which = "the positive" if len(positives) == 1 else f"the {counted(len(positives), 'positive')}"
    if len(listing.members) == 1:
        yield f"The most specific hypothesis that covers {which} is"
        yield f"  {member_text(listing.members[0])}"
        yield f"and it covers the negative, example {covered[0][0]}, too."
    else:
        yield f"Each most specific hypothesis that covers {which} also covers a negative:"
        for member, (number, *_) in zip(listing.members, covered, strict=True):
            yield f"  {member_text(member)}  (covers example {number})"
        if not listing.complete:
            yield "  ... and so do the others."
    if forced.evidence.left_out:
        yield "An attribute for which none of these positives has a value is taken as ?."
