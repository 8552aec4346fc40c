"""The problems whose solutions are questions. `questions/disputes.pl` describes them."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from versionspace.bridge import Handle, call
from versionspace.logic import Condition, Logic
from versionspace.space.state.evidence import Evidence
from versionspace.terms import Term

_MODULE = "questions/disputes"
_FIRST_MEMBERS = 16


@dataclass(frozen=True, eq=False)
class Dispute:
    """Conditions on an instance that some hypothesis covers and another does not.

    If it `is_whole`, every such instance meets them, so that having no solution is a proof.
    """

    logic: Logic
    handle: Handle
    is_whole: bool
    conditions: Sequence[Condition]
    covered: Term
    missed: Sequence[Sequence[Sequence[int]]]

    @classmethod
    def of(cls, logic: Logic, handle: Handle, *, is_whole: bool) -> "Dispute":
        conditions, covered, missed = call(_MODULE, "dispute_parts", handle)
        return cls(logic, handle, is_whole, [pair.args for pair in conditions], covered, missed)

    def proposals(self, index: int) -> tuple[Sequence[str], bool]:
        """Values from an attribute's kind, and whether a solution needs no others."""
        values, is_complete = self.logic.ask(
            "questions/values", "proposed_values", self.handle, index
        )
        return values, is_complete == "true"


def disputes(evidence: Evidence, most_members: float) -> Iterator[Dispute]:
    """That of the floors if there is one, and then those of ever more members of S and G."""
    logic = evidence.logic
    if evidence.relevant_negatives.fits and _has_floors(evidence):
        yield Dispute.of(logic, Handle(_MODULE, "floor_dispute", evidence.space), is_whole=True)
    limit = _FIRST_MEMBERS
    while True:
        specific, general = (b.first(limit, in_order_found=True) for b in (evidence.S, evidence.G))
        members = ([member.term for member in listing.members] for listing in (specific, general))
        handle = Handle(_MODULE, "boundary_dispute", logic.handle, *members)
        yield Dispute.of(logic, handle, is_whole=specific.complete and general.complete)
        limit *= 8
        if limit > most_members or not (specific.further or general.further):
            return


def _has_floors(evidence: Evidence) -> bool:
    return evidence.has_started and not any(evidence.tolerate) and not evidence.unanchored
