"""Grammars as kinds: against brute force, and through each interface."""

import subprocess
from random import Random

import pytest

from tests.oracle.grammars import Grammar
from versionspace import Hypothesis, InputError, Language, VersionSpace, check, export, learn, query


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
    assert space.G.first(None).complete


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


CODE = """attribute part: grammar {
  code   -> word "-" number
  word   -> letter | letter word
  number -> digit | digit number
  letter -> "A".."Z"
  digit  -> "0".."9"
}"""


def parts(positives, negatives=(), text=CODE):
    rows = [{"part": part, "ok": part in positives} for part in [*positives, *negatives]]
    return learn(rows, Language.parse(text))


def test_a_form_prints_and_is_read_back():
    [specific] = parts(["AB-12", "AC-345"]).S
    assert specific.to_json() == {"part": {"form": "A<letter>-<digit><number>"}}
    assert Hypothesis.parse(specific.language, str(specific)) == specific
    assert Hypothesis.from_json(specific.language, specific.to_json()) == specific
    assert Hypothesis.from_json(specific.language, {"part": {"form": "<code>"}}).to_json() == {}
    for wrong in ("A<lettr>", "<letter>", "A\\B-1"):
        with pytest.raises(InputError):
            Hypothesis.from_json(specific.language, {"part": {"form": wrong}})


def test_the_forms_above_a_long_text_are_counted_and_vote():
    """Each near miss forces one node, so 2^20 ways to treat the negatives need not be listed."""
    text = "ABCDEFGHIJKLMNOPQRSTUVWXYZ-1"
    near_misses = [text[:at] + "Z" + text[at + 1 :] for at in range(20)]
    space = parts([text], near_misses)
    word = 1
    for _ in range(6):
        word = 2 * word + 1
    assert space.size == word * 3
    probes = [{"part": text[:at] + "A" + text[at + 1 :]} for at in range(1, 26)]
    for found in space.classify_all(probes):
        assert found.votes_for + found.votes_against == space.size
    assert found.votes_against == 2**5 * 3


def test_prolog_answers_about_forms(tmp_path):
    space = parts(["AB-12", "AC-345"], ["BC-12"])
    assert list(query(space, "g([part=form(F)])")) == [{"F": "A<word>-<number>"}]
    (tmp_path / "model.pl").write_text(export(space, "prolog"), encoding="utf-8")
    goal = "forall(member(P, ['AZ-99', 'A-1', 'B-1']), (classify([part=P], V), print(V), nl))"
    command = ["swipl", "-q", "-f", "none", "-g", goal, "-t", "halt", tmp_path / "model.pl"]
    verdicts = subprocess.run(command, capture_output=True, text=True, check=True).stdout
    assert verdicts.split() == ["positive", "negative", "negative"]
    with pytest.raises(InputError, match="SQL cannot express"):
        export(space, "sql")


@pytest.mark.parametrize(
    ("rules", "word", "message"),
    [
        ('s -> wrd, word -> "a"', "wrd", 'Did you mean "word"'),
        ("s -> a", "a }", 'write "a" for the text'),
        ('s -> "a", s -> "b"', 's -> "b"', "declared twice"),
        ('s -> t | "a", t -> s', "s }", "can derive just itself"),
        ('s -> s e | "a", e -> ""', "s e", "can derive just itself"),
        ('s -> "a" s', "s ->", "derives no text"),
        ('s -> "z".."a"', '"z"', "reversed"),
        ('s -> "aa".."z"', '"aa"', "one character in quotes"),
        ("s -> 0..9", "0..9", "one character in quotes"),
        ('"s" -> "a"', '"s"', "cannot name a rule"),
        ('s -> "a"*', "*", "as a rule of its own"),
        ('s -> "a" |', "}", "the empty alternative"),
        ('s = "a"', "=", "A rule reads like"),
        ("s -> 'a'", "'a'", "double quotes"),
        ("s, t", "s,", "starts no rule"),
        (f's -> "{"a" * 20_001}"', "s ->", "too large"),
    ],
    ids=lambda text: text[:30],
)
def test_a_mistake_gets_a_caret(rules, word, message):
    with pytest.raises(InputError) as caught:
        Language.parse(f"attribute p: grammar {{ {rules} }}")
    _, line, caret, _ = str(caught.value).split("\n")
    assert line[caret.index("^") :].startswith(word)
    assert message in str(caught.value)


@pytest.mark.parametrize(
    ("cell", "message"),
    [
        ("AB-1x2", r"row 2.*fails at character 5\.\n    AB-1x2\n        \^"),
        ("AB-", "it ends too early"),
        ("A" * 10_001, "reads at most 10,000"),
    ],
    ids=["inside", "end", "length"],
)
def test_a_cell_that_is_not_derived_is_refused_with_its_place(cell, message):
    with pytest.raises(InputError, match=message):
        parts(["AB-12"], [cell])


def test_parsing_is_polynomial_and_bounded():
    """A text of 60 letters has 10^32 parse trees."""
    language = Language.parse('attribute p: grammar { e -> e e | "a" }')
    anything = Hypothesis.from_json(language, {"p": {"form": "a<e><e>"}})
    assert anything.covers({"p": "a" * 60})
    with pytest.raises(InputError, match="too many ways"):
        anything.covers({"p": "a" * 1000})


def test_an_ambiguous_grammar_learns_whichever_positive_comes_first():
    """Two long sums have thousands of least general forms in common, and a short one few."""
    rng = Random(0)
    sums = ["+".join(rng.choices("0123", k=16)) for _ in range(6)]
    positives = [f"{text}+1+2" for text in sums] + ["3+1+2"]
    space = parts(positives, ["3+2+1"], 'attribute part: grammar { e -> e "+" e | "0".."9" }')
    assert {"form": "<e>+1+2"} in [hypothesis.to_json()["part"] for hypothesis in space.S]


def test_check_finds_useless_and_ambiguous_rules():
    rules = 's -> w | "if" | n, w -> "a".."z" | w "a".."z", n -> "1" | n n, x -> "x", y -> "y" y'
    found = check(Language.parse(f"attribute p: grammar {{ {rules} }}"))
    starts = [
        'The rule n is ambiguous: it derives "111" both as',
        'The rule s is ambiguous: it derives "if" both as',
        "The rule x is useless: no text of s uses it",
        "The rule y is useless: it derives no text",
    ]
    messages = sorted(problem.message for problem in found.problems)
    assert [text[: len(start)] for text, start in zip(messages, starts, strict=True)] == starts


@pytest.mark.parametrize(
    ("library", "kind", "texts", "form"),
    [
        ("identifiers", "identifier", ["max_size", "max_2"], "max_<rest>"),
        ("identifiers", "code", ["AB-12", "AC-13"], "A<upper>-1<digit>"),
        ("logs", "log_line", ["ok: 12 ms", "ok: 7 ms"], "ok: <number> ms"),
        ("paths", "path", ["/var/a.log", "/var/db.log"], "/var/<word>.log"),
        ("arithmetic", "expression", ["2*sin(x)", "3*sin(x+1)"], "<digit>*sin(<sum>)"),
    ],
)
def test_an_included_grammar(library, kind, texts, form):
    space = parts(texts, text=f"include {library}\nattribute part: {kind}")
    assert [hypothesis.to_json() for hypothesis in space.S] == [{"part": {"form": form}}]
    assert Language.from_data(space.language.to_data()) == space.language
    with pytest.raises(InputError, match=f"include {library}"):
        Language.parse(f"attribute part: {kind}")
