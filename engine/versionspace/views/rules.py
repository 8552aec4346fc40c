"""A rule set as text and JSON."""

import textwrap
from collections.abc import Iterator
from typing import Any

from versionspace.learners.figures import shares_text
from versionspace.learners.rules import Rule, RuleSet
from versionspace.logic.forms import spelled
from versionspace.phrases import amount, counted
from versionspace.views.boundaries import boundary_lines, fetch_forms, listing_json
from versionspace.views.words import aligned, class_lines, paragraph

_NOISE = " The errors were taken for noise; --exact fits every example that it can."
_PROVED = "Proved: no rules for one label, with the other as the default, have fewer conditions."


def rules_json(rules: RuleSet, *, spaces: bool = False, limit: int | None = 5) -> dict[str, Any]:
    fetch_forms([rule.hypothesis for rule in rules])
    return {
        "rules": [
            _rule_json(rule) | (_space_json(rule, limit) if spaces else {}) for rule in rules
        ],
        "default": rules.default,
        "otherwise": _figures_json(rules, len(rules)),
        "overall": _shares(rules, rules.counts.sum(axis=0)),
        "conditions": rules.conditions,
        **({} if rules.optimal is None else {"optimal": rules.optimal}),
        **(_program_json(rules) if rules.language.relational else {}),
        "errors": rules.errors,
        "notes": [*rules.examples.notes, *rules.notes],
    }


def _program_json(rules: RuleSet) -> dict[str, Any]:
    count, is_exact = rules.equally_small or (None, False)
    return {
        "size": rules.size,
        "optimal": bool(rules.optimal),
        "equally_small": None if count is None else {"count": count, "exact": is_exact},
    }


def _rule_json(rule: Rule) -> dict[str, Any]:
    return {
        "label": rule.label,
        "when": rule.hypothesis.to_json(),
        "support": rule.support,
        "precision": rule.precision,
        **_figures_json(rule.owner, rule.number - 1),
    }


def _figures_json(rules: RuleSet, place: int) -> dict[str, Any]:
    return {
        "counts": dict(zip(rules.classes, rules.counts[place].tolist(), strict=True)),
        "shares": _shares(rules, rules.counts[place]),
        "probabilities": rules.decisions.probabilities[place],
    }


def _shares(rules: RuleSet, counts: Any) -> dict[str, float]:
    return dict(zip(rules.classes, (counts / (counts.sum() or 1)).tolist(), strict=True))


def _space_json(rule: Rule, limit: int | None) -> dict[str, Any]:
    space = rule.space
    return listing_json("S", space.S.first(limit)) | listing_json("G", space.G.first(limit))


def rules_lines(
    rules: RuleSet, *, spaces: bool = False, limit: int | None = 5, is_tolerant: bool = False
) -> Iterator[str]:
    yield from class_lines(rules.examples)
    yield ""
    yield from _table(rules)
    yield ""
    yield paragraph(rules_summary(rules) + _NOISE * (is_tolerant and rules.errors > 0))
    if rules.optimal and not rules.language.relational:
        yield _PROVED
    yield from map(paragraph, rules.notes)
    for rule in rules if spaces else ():
        yield from _space_lines(rule, limit)


def _table(rules: RuleSet) -> Iterator[str]:
    fetch_forms([rule.hypothesis for rule in rules])
    left = rules.counts[-1].tolist()
    right = left[rules.classes.index(rules.default)]
    rows: list[tuple[str, ...]] = [
        ("Rule", "Label", "Support", "Precision", "When"),
        *(
            (str(r.number), *_figures(r.label, r.counts[r.label], r.support), str(r.hypothesis))
            for r in rules
        ),
        ("", *_figures(rules.default, right, sum(left)), "otherwise" if rules.rules else "always"),
    ]
    if rules.errors and rules.rules:
        totals = rules.counts.sum(axis=0)
        shares = ["Shares", *(shares_text(rules.classes, own, totals) for own in rules.counts)]
        rows = [(*row[:-1], own, row[-1]) for row, own in zip(rows, shares, strict=True)]
    return aligned(rows, "><>>>")


def _figures(label: str, right: float, support: float) -> tuple[str, str, str]:
    # Rounding down keeps 100% for the rules that make no error.
    thousandths = 1000 if right == support else 1000 * right // support
    return spelled(label), amount(support), f"{thousandths / 10:.1f}%" if support else "-"


def rules_summary(rules: RuleSet, examples: str = "these examples") -> str:
    text = (
        f"{counted(len(rules), 'rule')}, {counted(rules.conditions, 'condition')}, "
        f"{counted(rules.errors, 'error')} on {examples}."
    )
    if rules.language.relational and rules.rules:
        text += f" With the heads, its size is {rules.size:,}."
    if rules.errors and rules.rules:
        totals = rules.counts.sum(axis=0)
        text += f" Overall: {shares_text(rules.classes, totals, totals)}."
    if len(rules) > 1 and is_program(rules):
        text += " An example counts for the first clause that proves it."
    elif len(rules) > 1:
        text += " The first rule that matches gives the label."
    return text


def is_program(rules: RuleSet) -> bool:
    return rules.language.relational and all(rule.label == "pos" for rule in rules)


def _space_lines(rule: Rule, limit: int | None) -> Iterator[str]:
    yield ""
    yield f"Rule {rule.number}: {rule.hypothesis}"
    for name, boundary in (("S", rule.space.S), ("G", rule.space.G)):
        for line in boundary_lines(name, boundary, limit):
            yield textwrap.indent(line, "  ")
