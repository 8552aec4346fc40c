"""Which pictures each kind of model has, and which one it gets by default."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from versionspace.errors import InputError
from versionspace.language import Language
from versionspace.limits import MAX_DRAWN
from versionspace.models import checked_model
from versionspace.phrases import listing
from versionspace.pictures.graphs import joined_up
from versionspace.pictures.hypotheses import hypothesis_card
from versionspace.pictures.lattice import MOST_NODES, lattice
from versionspace.pictures.picture import Picture
from versionspace.pictures.plane import Plane, numeric_attributes
from versionspace.pictures.rectangles import MOST_RECTANGLES, WIDTH, Names, member_names, rectangles
from versionspace.pictures.sizes import size_chart
from versionspace.pictures.taxonomies import taxonomies
from versionspace.space import VersionSpace
from versionspace.space.explaining.trace import Step, start_of
from versionspace.views.walkthrough import MOST_STEPS, Stage, last_count, walkthrough

_PICTURES = {
    "space": ["lattice", "rectangles", "sizes", "taxonomies"],
    "best_fit": ["hypothesis", "taxonomies"],
    "rules": ["coverage", "taxonomies"],
    "tree": ["tree", "taxonomies"],
}
_OPTIONS = {
    "lattice": {"after", "limit"},
    "rectangles": {"after", "limit", "attribute"},
    "taxonomies": {"limit", "attribute"},
    "hypothesis": set(),
    **{name: {"limit"} for name in ("sizes", "coverage", "tree")},
}
_BOUNDARY_LISTED = 100


def draw(
    model: Any,
    picture: str | None = None,
    *,
    attribute: Sequence[str] = (),
    after: int | None = None,
    limit: int | None = None,
) -> Picture:
    """A picture of a version space, best fit, rule set, tree or language.

    `picture` is `lattice`, `rectangles` or `sizes` for a space, and `taxonomies` for any of them.
    `attribute` chooses the rectangles' two, or the taxonomies. `after` draws a space as it stood
    after so many examples. `limit` is the most hypotheses, nodes, rules or steps to draw.
    """
    model = model if isinstance(model, Language) else checked_model(model)
    attributes = [attribute] if isinstance(attribute, str) else list(attribute)
    name = _chosen(model, picture, attributes)
    given = {"attribute": attributes or None, "after": after, "limit": limit}
    for option, value in given.items():
        if value is not None and option not in _OPTIONS[name]:
            raise InputError(f"The picture `{name}` takes no `{option}`. Leave it out.")
    if limit is not None and not (isinstance(limit, int) and 1 <= limit <= MAX_DRAWN):
        raise InputError(f"The limit of a picture is from 1 to {MAX_DRAWN:,}, not {limit!r}.")
    most: dict[str, Any] = {} if limit is None else {"most": limit}
    match name:
        case "taxonomies":
            return taxonomies(getattr(model, "language", model), attributes, **most)
        case "sizes":
            return size_chart(walkthrough(model, _BOUNDARY_LISTED, **most), model.examples)
        case "hypothesis":
            card = hypothesis_card(model.hypothesis)
            return joined_up([card], [], [(0, 0)], card.tip)
        case "coverage":
            from versionspace.pictures.coverage import coverage

            return coverage(model, **most)
        case "tree":
            from versionspace.pictures.trees import tree_picture

            return tree_picture(model, **most)
    return _space_picture(model, name, attributes, after, limit)


def is_planar(space: VersionSpace) -> bool:
    """Whether rectangles show all there is to the space."""
    return len(numeric_attributes(space)) == len(space.language.attributes) == 2


def collapse_rectangles(
    plane: Plane, space: VersionSpace, before: Step, names: Names, width: float = WIDTH
) -> Picture:
    """The last rectangles, with the example that none survived and the rest of the conflict."""
    step = replace(before, example=last_count(space), S_changes=(), G_changes=())
    picture = rectangles(plane, step, names, conflict_rows(space), "in the conflict", width)
    return picture.noted([_collapse_note(space)])


def conflict_rows(space: VersionSpace) -> list[int]:
    return [space.examples.row_of(number) for number in space.conflict or ()]


def _chosen(model: Any, picture: str | None, attributes: Sequence[str]) -> str:
    if isinstance(model, Language):
        noun, names = "a language", ["taxonomies"]
    else:
        noun, names = model.noun, _PICTURES[model.type_name]
    if picture is None:
        is_plane = isinstance(model, VersionSpace) and (attributes or is_planar(model))
        return "rectangles" if is_plane else names[0]
    if picture not in names:
        raise InputError(f"The pictures of {noun} are {listing(names)}, not {picture!r}.")
    return picture


def _space_picture(
    space: VersionSpace, name: str, attributes: Sequence[str], after: int | None, limit: int | None
) -> Picture:
    examples, count = space.examples, _count(space, after)
    has_collapsed = space.status == "collapsed" and count >= last_count(space)
    if has_collapsed:
        evidence = space.evidence_after(last_count(space) - 1)
    else:
        evidence = space.evidence if count == len(examples) else space.evidence_after(count)
    if name == "lattice":
        stage = Stage("leap", start_of(evidence, _BOUNDARY_LISTED), budget=None)
        picture = lattice(stage, limit or MOST_NODES)
        return picture.noted([_collapse_note(space)] if has_collapsed else [])
    plane = Plane.of(space, attributes, conflict_rows(space))
    step = start_of(evidence, limit or MOST_RECTANGLES)
    # Members have the names that the report gives them, so that a run of pictures agrees.
    stages = walkthrough(space, _BOUNDARY_LISTED) if len(examples) <= MOST_STEPS else []
    *_, names = member_names([*(s.step for s in stages if s.step.example < step.example), step])
    if has_collapsed:
        return collapse_rectangles(plane, space, step, names)
    return rectangles(plane, step, names)


def _count(space: VersionSpace, after: int | None) -> int:
    if after is None:
        return len(space.examples)
    total = len(space.examples.require_all("Drawing an earlier space"))
    if not (isinstance(after, int) and 0 <= after <= total):
        raise InputError(f"`after` counts examples, from 0 to {total:,} here, and not {after!r}.")
    return after


def _collapse_note(space: VersionSpace) -> str:
    if space.collapsed_at is None:
        return "This is the space before the last example. It may have collapsed earlier."
    return f"This is the space just before example {space.collapsed_at:,}, at which it collapsed."
