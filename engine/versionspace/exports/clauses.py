"""A relational model as a definition of its target, to load beside the background knowledge."""

from collections.abc import Iterator
from typing import Any

from versionspace.errors import InputError
from versionspace.logic import Hypothesis
from versionspace.logic.decisions import DecisionList

_HEADER = (
    "% Learned by versionspace. Load this beside the background knowledge.\n:- encoding(utf8).\n"
)


def to_clauses(model: Any) -> str:
    if not model.language.relational or model.type_name == "tree":
        raise InputError(
            "Only a space, best fit or rule set in a relational language is a set of clauses. "
            "Export this model --to prolog."
        )
    lines = _of_space(model) if model.type_name == "space" else _of_list(model.decisions)
    return "\n".join([_HEADER, *lines, ""])


def _of_space(space: Any) -> Iterator[str]:
    listing = space.G.first(None)
    members = [member for member in listing.members if not member.is_nothing]
    if not members:
        raise InputError(listing.obstacle or "No clause fits the examples of this space.")
    first, *others = sorted(members, key=lambda member: member.size)
    yield from map(str, first.rules)
    if others:
        yield "\n% The other members of G fit as well. Each could take its place:"
        yield from (f"% {' '.join(map(str, member.rules))}" for member in others)
    if listing.obstacle:
        yield f"\n% G may have further members. {listing.obstacle}"


def _of_list(decisions: DecisionList) -> Iterator[str]:
    """A rule for `neg` must stop the later ones, which takes a cut."""
    fact = str(Hypothesis(decisions.logic, ()))
    for rule in decisions.rules:
        text = str(Hypothesis(decisions.logic, rule.conditions))
        joint = "," if rule.conditions else " :-"
        yield text if rule.label == "pos" else f"{text[:-1]}{joint} !, fail."
    if decisions.default == "pos":
        yield fact
    elif not decisions.rules:
        yield f"{fact[:-1]} :- fail."
