"""A comparison of the learners as text and JSON."""

from collections.abc import Iterator
from typing import Any

from versionspace.learners.evaluation import Result
from versionspace.phrases import counted
from versionspace.reading import Examples
from versionspace.views.words import paragraph


def evaluation_json(results: list[Result], examples: Examples, seed: int) -> dict[str, Any]:
    keys: tuple[str, ...]
    keys = "learner", "accuracy", "deviation", "size", "unit", "seconds", "accuracies"
    keys += "balanced_accuracy", "auc"
    return {
        "examples": len(examples),
        "folds": len(results[0].accuracies),
        "seed": seed,
        "learners": [{key: getattr(result, key) for key in keys} for result in results],
        "notes": list(examples.notes),
    }


def evaluation_lines(results: list[Result], examples: Examples, seed: int) -> Iterator[str]:
    classes = counted(len(examples.labels.values), "class", "classes")
    yield f"Read {counted(len(examples), 'example')} of {classes}."
    yield from map(paragraph, examples.notes)
    yield f"Cross-validated on {len(results[0].accuracies)} stratified folds, with seed {seed}."
    yield ""
    headings = f"{'learner':<10}{'accuracy':>14}{'size':>10}{'':12}{'time to learn':>14}"
    yield f"{headings}{'balanced':>10}{'AUC':>7}"
    for result in results:
        auc = "-" if result.auc is None else f"{result.auc:.3f}"
        yield (
            f"{result.learner:<10}{result.accuracy:>7.1%} ± {100 * result.deviation:4.1f}"
            f"{result.size:>10,.1f} {result.unit:<11}{1000 * result.seconds:>11,.1f} ms"
            f"{result.balanced_accuracy:>10.1%}{auc:>7}"
        )
