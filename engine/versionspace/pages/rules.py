"""The reports of a rule set and of a best fit."""

from collections.abc import Iterator

from versionspace.learners.figures import shares_text
from versionspace.learners.noise import BestFit
from versionspace.learners.rules import RuleSet
from versionspace.logic import Hypothesis
from versionspace.logic.forms import spelled
from versionspace.pages.markup import Content, Html, table, tag
from versionspace.pages.rows import Outcome, picker
from versionspace.pages.sections import PHONE_WIDTH, figure, hypothesis_code
from versionspace.phrases import amount, listing
from versionspace.pictures.coverage import coverage, shares_of
from versionspace.pictures.lattice import clause_lines
from versionspace.reading import Examples
from versionspace.views.words import counted


def rules_sections(rules: RuleSet, instances: object) -> Iterator[Html]:
    is_program = rules.language.relational and all(rule.label == "pos" for rule in rules)
    noun = "clause" if is_program else "rule"
    yield tag("p", _summary(rules, is_program))

    def outcomes(rows: Examples) -> list[Outcome]:
        labels = [*(rule.label for rule in rules), rules.default]
        reasons = [*(f"by {noun} {rule.number}" for rule in rules), f"since it meets no {noun}"]
        return [Outcome(labels[n], reasons[n], [f"rule{n}"]) for n in rules.fired(rows).tolist()]

    shares = shares_of(rules, len(rules))
    texts = [hypothesis_code(share.text) for share in shares]
    if is_program:
        texts[:-1] = [_clause(rule.hypothesis) for rule in rules]
    lines: list[list[Content]] = [
        [share.number, text, amount(share.right), amount(share.wrong)]
        for share, text in zip(shares, texts, strict=True)
    ]
    keys = [f"rule{place}" for place in range(len(shares))]
    model = [
        tag("h2", "Program" if is_program else "Rules"),
        table(["No.", noun.capitalize(), "Right", "Wrong"], lines, numeric=2, keys=keys),
        tag("h2", "Coverage"),
        figure(
            coverage(rules),
            lambda: coverage(rules, len(rules)),
            lambda: coverage(rules, width=PHONE_WIDTH),
        ),
    ]
    yield _desk(picker(rules.decisions.logic, instances, outcomes), model)


def _summary(rules: RuleSet, is_program: bool) -> str:
    totals = rules.counts.sum(axis=0)
    errors = f"{counted(rules.errors, 'error')} on {counted(round(totals.sum()), 'example')}"
    if is_program:
        sizes = f"{counted(len(rules), 'clause')} with {counted(rules.size, 'literal')}"
        sentences = [
            f"{sizes}, and {errors}. An example counts for the first clause that proves it."
        ]
    else:
        sizes = f"{counted(len(rules), 'rule')} with {counted(rules.conditions, 'condition')}"
        sentences = [
            f"{sizes}, and {errors}. The first rule that an instance meets gives its label."
        ]
    if rules.errors:
        sentences.append(f"Overall: {shares_text(rules.classes, totals, totals)}.")
    return " ".join([*sentences, *rules.notes])


def _clause(clause: Hypothesis) -> Html:
    """As Prolog is usually set: the head, and below it a line for each literal."""
    return tag("code", "\n    ".join(clause_lines(str(clause))), class_="program")


def best_fit_sections(fit: BestFit, instances: object) -> Iterator[Html]:
    hypothesis, decisions = fit.hypothesis, fit.decisions
    if fit.search:
        proof = "proved best" if fit.optimal else "the best that the search found"
        yield tag("p", f"This hypothesis is {proof}. It makes {counted(fit.errors, 'error')}.")
    parts = [Hypothesis(hypothesis.logic, (each,)) for each in hypothesis.conditions or ()]
    parts = parts or [hypothesis]

    def outcomes(rows: Examples) -> Iterator[Outcome]:
        are_met = [part.covered(rows) for part in parts]
        for row, label in enumerate(fit.predict(rows)):
            met = [f"part{n}" for n, flags in enumerate(are_met) if flags[row]]
            unmet = [
                str(part) for part, flags in zip(parts, are_met, strict=True) if not flags[row]
            ]
            reason = f"does not meet {listing(unmet)}" if unmet else "meets every condition"
            yield Outcome(label, f"since it {reason}", met)

    items = [tag("li", tag("code", str(p)), data_key=f"part{n}") for n, p in enumerate(parts)]
    labels = [f"An instance that meets it is {spelled(rule.label)}." for rule in decisions.rules]
    others = f"{'Any other' if labels else 'Every'} instance is {spelled(decisions.default)}."
    model = [tag("h2", "Conditions"), tag("ul", items), tag("p", " ".join([*labels, others]))]
    if fit.search and len(fit.ranking) > 1:
        lines = [[tag("code", str(each.hypothesis)), f"{each.errors:,}"] for each in fit.ranking]
        model += [tag("h2", "Ranking"), table(["Hypothesis", "Errors"], lines, numeric=1)]
    yield _desk(picker(decisions.logic, instances, outcomes), model)


def _desk(rows: Html, model: Content) -> Html:
    return tag("section", tag("aside", rows), tag("div", model, class_="model"), class_="desk")
