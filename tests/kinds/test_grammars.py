"""Grammars as kinds: against brute force, and through each interface."""

from random import Random

import pytest

from tests.oracle.grammars import Grammar
from versionspace import InputError, Language, VersionSpace, learn


def random_case(seed):
    """A grammar whose texts have few enough forms to list, and those texts."""
    rng = Random(seed)
    while True:
        grammar = Grammar.random(rng)
        texts = grammar.texts(4)
        texts = rng.sample(texts, min(len(texts), 7))
        if sum(len(grammar.above(text)) for text in texts) < 600:
            return rng, grammar, texts


def forms_of(grammar, hypotheses):
    start = grammar.to_json(grammar.start)
    return sorted(h.to_json().get("p", start)["form"] for h in hypotheses)


def written(grammar, forms):
    return sorted(grammar.to_json(form)["form"] for form in forms)


@pytest.mark.parametrize("seed", range(40))
def test_a_space_agrees_with_brute_force(seed, mode_by_seed):
    rng, grammar, texts = random_case(seed)
    target = rng.choice(sorted(grammar.above(texts[0])))
    examples = [(text, grammar.derives(target, text)) for text in texts[: rng.randint(2, 6)]]
    if seed % 8 == 7:
        examples[-1] = (examples[-1][0], not examples[-1][1])
    members = {
        form
        for form in grammar.above(texts[0])
        if all(grammar.derives(form, text) == sign for text, sign in examples)
    }
    specific = members - {above for form in members for above in grammar.above(form) - {form}}
    general = {form for form in members if grammar.above(form) & members == {form}}
    language = Language.parse(f"attribute p: {grammar.declaration}")
    stepwise = VersionSpace(language)
    for text, sign in reversed(examples):
        stepwise.add({"p": text}, sign)
    for space in (stepwise, learn([{"p": t, "label": s} for t, s in examples], language)):
        assert space.status == ["collapsed", "converged", "open"][min(len(members), 2)]
        assert forms_of(grammar, space.S) == written(grammar, specific)
        assert forms_of(grammar, space.G) == written(grammar, general)
    assert (space.size, space.G_size) == (len(members), len(general))
    if members:
        assert forms_of(grammar, space) == written(grammar, members)
        assert set(forms_of(grammar, space.sample(5, seed))) <= set(written(grammar, members))
        for text, found in zip(texts, space.classify_all([{"p": t} for t in texts]), strict=True):
            votes = sum(grammar.derives(form, text) for form in members)
            assert (found.votes_for, found.votes_against) == (votes, len(members) - votes)
            verdict = (
                "negative" if not votes else "positive" if votes == len(members) else "unknown"
            )
            assert found.verdict == verdict


@pytest.mark.parametrize("seed", range(12))
def test_negatives_alone_give_the_most_general_forms_that_exclude_them(seed):
    _, grammar, texts = random_case(seed)
    negatives = texts[: 1 + seed % 2]
    covering = set().union(*map(grammar.above, negatives))
    below = {child for form in covering for child in grammar.children(form)} - covering
    general = {form for form in below if grammar.above(form) - {form} <= covering}
    space = VersionSpace(Language.parse(f"attribute p: {grammar.declaration}"))
    for text in negatives:
        space.add({"p": text}, False)
    assert forms_of(grammar, space.G) == written(grammar, general)


@pytest.mark.parametrize("seed", range(12))
def test_just_the_texts_that_the_start_derives_are_read(seed):
    rng, grammar, _ = random_case(seed)
    space = VersionSpace(Language.parse(f"attribute p: {grammar.declaration}"))
    for _ in range(25):
        text = "".join(rng.choices("ab<", [3, 3, 1], k=rng.randint(1, 6)))
        if grammar.derives(grammar.start, text):
            assert space.classify({"p": text}).verdict == "unknown"
        else:
            with pytest.raises(InputError, match="does not derive"):
                space.classify({"p": text})
