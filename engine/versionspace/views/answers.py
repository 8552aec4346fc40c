"""What a model says of a table, as text and JSON. Each distinct answer is written once."""

import json
from collections import Counter
from collections.abc import Callable, Iterable, Iterator

import numpy as np

from versionspace.logic.forms import spelled
from versionspace.phrases import counted
from versionspace.views.boundaries import member_text
from versionspace.views.classified import Answer, Answers
from versionspace.views.words import example_cells, paragraph, path_text

_WITNESSES = {"covering": "covered by    ", "excluding": "not covered by"}


def answers_json(batches: Iterable[Answers], note: Callable[[str], None]) -> Iterator[str]:
    """Pieces of one JSON list. What was assumed in reading the table goes to `note`."""
    yield "["
    separator = ""
    for batch in _noting(batches, note):
        texts = _spread(batch, _json)
        for row, witnesses in batch.witnesses.items():
            named = zip(_WITNESSES, witnesses, strict=True)
            known = {key: found.to_json() for key, found in named if found is not None}
            texts[row] = _json(batch.distinct[batch.chosen[row]] | known)
        if texts:
            yield separator + ", ".join(texts)
            separator = ", "
    yield "]\n"


def answers_text(
    batches: Iterable[Answers], note: Callable[[str], None], detailed: int | None
) -> Iterator[str]:
    """A line for each row, the first `detailed` of them with their values, and then the totals."""
    totals: Counter[str] = Counter()
    uncounted, obstacle, over_values_seen = 0, None, False
    for batch in _noting(batches, note):
        yield _rows_text(batch, None if detailed is None else max(0, detailed - totals.total()))
        obstacle = batch.obstacle
        counts = np.bincount(batch.chosen, minlength=len(batch.distinct)).tolist()
        for answer, count in zip(batch.distinct, counts, strict=True):
            totals[outcome_of(answer)] += count
            uncounted += count * (answer.get("for", 0) is None)
            over_values_seen |= counts_values_seen(answer)
    parts = ", ".join(f"{count:,} {outcome}" for outcome, count in totals.most_common() if count)
    summary = f"Classified {counted(totals.total(), 'instance')}{': ' * bool(parts)}{parts}."
    if over_values_seen:
        summary += " Votes count only the hypotheses over the values seen; verdicts go by all."
    if uncounted:
        why = f". {obstacle}" if obstacle else "; a larger --budget may count them."
        summary += f" The votes of {uncounted:,} were not counted{why}"
    yield f"\n{paragraph(summary)}\n"


def _rows_text(batch: Answers, detailed: int | None) -> str:
    texts, places = _spread(batch, answer_text), batch.instances.places
    for row in {*range(len(texts))[:detailed], *batch.witnesses}:
        texts[row] += f"  ({example_cells(batch.instances, row + 1)})"
    for row, witnesses in batch.witnesses.items():
        for words, found in zip(_WITNESSES.values(), witnesses, strict=True):
            texts[row] += "" if found is None else f"\n  {words}  {member_text(found, 18)}"
    prefixes = np.array(places.prefixes, object)[places.prefix_of].tolist()
    rows = zip(prefixes, places.numbers.tolist(), texts, strict=True)
    return "".join([f"{prefix} {number}: {text}\n" for prefix, number, text in rows])


def _noting(batches: Iterable[Answers], note: Callable[[str], None]) -> Iterator[Answers]:
    noted: set[str] = set()
    for batch in batches:
        for text in batch.instances.notes:
            if text not in noted:
                noted.add(text)
                note(paragraph(text))
        yield batch


def _spread(batch: Answers, written: Callable[[Answer], str]) -> list[str]:
    texts: list[str] = np.array(list(map(written, batch.distinct)), object)[batch.chosen].tolist()
    return texts


def _json(answer: Answer) -> str:
    return json.dumps(answer, ensure_ascii=False)


def counts_values_seen(answer: Answer) -> bool:
    return "over_values_seen" in answer and answer["for"] is not None


def outcome_of(answer: Answer) -> str:
    return answer.get("verdict") or spelled(answer["label"])


def answer_text(answer: Answer) -> str:
    outcome = outcome_of(answer)
    match answer:
        case {"path": [_, *_] as path}:
            return f"{outcome}, since {path_text(path)}"
        case {"rule": number}:
            return f"{outcome}, by {f'rule {number}' if number else 'default'}"
        case {"for": int(yes), "against": int(no)} if "label" not in answer:
            return f"{outcome}, {yes:,} for and {no:,} against"
    return outcome
