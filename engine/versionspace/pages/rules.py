"""The reports of a rule set and of a best fit."""

from collections.abc import Iterator
from functools import partial

from versionspace.columns import Flags
from versionspace.learners.noise import BestFit
from versionspace.learners.rules import Rule, RuleSet
from versionspace.logic import Hypothesis
from versionspace.logic.forms import spelled
from versionspace.pages.markup import Content, Html, table, tag
from versionspace.pages.rows import picker
from versionspace.pages.sections import conditions, figure
from versionspace.phrases import amount, counted
from versionspace.pictures.coverage import coverage, shares_of
from versionspace.pictures.hypotheses import clause_lines
from versionspace.reading import Examples
from versionspace.views.rules import is_program, rules_summary


def rules_sections(rules: RuleSet, instances: object) -> Iterator[Html]:
    title, noun = ("Program", "Clause") if is_program(rules) else ("Rules", "Rule")
    shares = shares_of(rules, len(rules))
    texts = [*map(_rule_code, rules), tag("code", shares[-1].text)]
    lines: list[list[Content]] = [
        [share.number, text, amount(share.right), amount(share.wrong)]
        for share, text in zip(shares, texts, strict=True)
    ]
    keys = [f"rule{place}" for place in range(len(shares))]
    model = [
        tag("h2", title),
        table(["No.", noun, "Right", "Wrong"], lines, numeric=2, keys=keys),
        tag("h2", "Coverage"),
        figure(partial(coverage, rules), whole=coverage(rules, len(rules))),
    ]

    def marking(rows: Examples) -> Iterator[tuple[str, Flags]]:
        fired = rules.fired(rows)
        return ((key, fired == place) for place, key in enumerate(keys))

    examples = counted(round(rules.counts.sum()), "example")
    yield tag("p", " ".join([rules_summary(rules, examples), *rules.notes]))
    yield _side_by_side(picker(rules, instances, marking, f"its {noun.lower()}"), model)


def _rule_code(rule: Rule) -> Html:
    if is_program(rule.owner):
        # As Prolog is usually set: the head, and below it a line for each literal.
        return tag("code", "\n    ".join(clause_lines(str(rule.hypothesis))), class_="program")
    conclusion = rule.owner.conclusion(rule.number - 1)
    return tag("code", "if ", conditions(rule.hypothesis), " then ", tag("span", conclusion))


def best_fit_sections(fit: BestFit, instances: object) -> Iterator[Html]:
    hypothesis, decisions = fit.hypothesis, fit.decisions
    if fit.search:
        proof = "proved best" if fit.optimal else "the best that the search found"
        yield tag("p", f"This hypothesis is {proof}. It makes {counted(fit.errors, 'error')}.")
    singles = [Hypothesis(hypothesis.logic, (each,)) for each in hypothesis.conditions or ()]
    parts = {f"part{n}": part for n, part in enumerate(singles or [hypothesis])}
    items = [tag("li", tag("code", conditions(part)), data_key=key) for key, part in parts.items()]
    labels = [f"An instance that meets it is {spelled(rule.label)}." for rule in decisions.rules]
    others = f"{'Any other' if labels else 'Every'} instance is {spelled(decisions.default)}."
    model = [tag("h2", "Conditions"), tag("ul", items), tag("p", " ".join([*labels, others]))]
    if fit.search and len(fit.ranking) > 1:
        lines = [[conditions(each.hypothesis), f"{each.errors:,}"] for each in fit.ranking]
        model += [tag("h2", "Ranking"), table(["Hypothesis", "Errors"], lines, numeric=1)]
    rows = picker(
        fit,
        instances,
        lambda rows: ((key, part.covered(rows)) for key, part in parts.items()),
        "the conditions that it meets",
    )
    yield _side_by_side(rows, model)


def _side_by_side(rows: Html, model: Content) -> Html:
    return tag("section", tag("aside", rows), tag("div", model, class_="model"), class_="desk")
