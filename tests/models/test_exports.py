"""Exports give the model's own answers, in plain swipl and in three databases."""

import sqlite3
from functools import cache
from importlib.metadata import version
from pathlib import Path
from random import Random

import pytest

import versionspace
from tests.models.plain import sqlite_labels, swipl, swipl_answers
from tests.oracle import richer
from tests.oracle.kinds import BUILT_IN
from tests.oracle.space import Space, as_table, random_examples, random_instance, random_language
from versionspace import InputError, Language, learn
from versionspace.learners.noise import BestFit
from versionspace.logic.decisions import Decision, DecisionList

ROOT = Path(__file__).parents[2]
IN_SQL = [*BUILT_IN, richer.prefix, richer.suffix, richer.contains, richer.derived]
AWKWARD = [
    "it's",
    'say "no"',
    "back\\slash",
    "%_",
    "Été",
    "[]",
    "a.\nb",
    "); DROP --",
    "vs_x",
    "007",
]

FORMULAS = """
column a: integer
column b: real
column size: ordinal { small, Medium, large }
column on: date
column till: date
column flag: boolean
column home: nominal
column away: nominal
attribute rest: real = a mod b
attribute ratio: real = (a + 1) / a - abs(-b) * 2
attribute ends: real = max(a, b, 0) - min(a, b)
attribute days: integer = till - on
attribute both: boolean = (flag and size >= Medium) or not a in { 1, 2 }
attribute local: boolean = home = away and home != "Rome"
attribute tally: nominal = count(flag, b < 1, on > "2024-02-28")
"""


def decision_list(rows, language, rng):
    """Rules that each cover a few of the rows, by one or two of their constraints."""
    logic = learn([row | {"class": "yes"} for row in rows], language).evidence.logic
    rules = []
    for number in range(8):
        examples = [row | {"class": "no"} for row in rng.sample(rows, 1)]
        examples += [row | {"class": "yes"} for row in rng.sample(rows, rng.randint(1, 2))]
        space = learn(examples, logic.language)
        conditions = [
            c for h in [*space.S.first(2).members, *space.G.first(2).members] for c in h.conditions
        ]
        chosen = tuple(rng.sample(conditions, min(len(conditions), rng.randint(1, 2))))
        missing = (rng.randrange(len(logic.indices)),) * (number == 2 or not chosen)
        rules.append(Decision(chosen, AWKWARD[number], missing))
    return BestFit(DecisionList(logic, tuple(rules), "otherwise"))


def labels(model, rows):
    return model.decisions.predict(rows).tolist()


def assert_exports_agree(cases, folder, sql):
    expected = [labels(*case) for case in cases]
    assert len({label for found in expected for label in found}) > 3
    assert [sql(*case) for case in cases] == expected
    assert [sql(*case, as_text=True) for case in cases] == expected
    if isinstance(sql.args[0][0], sqlite3.Connection):
        assert swipl_answers(cases, folder) == expected


def test_exported_spaces_give_the_verdicts_of_brute_force(tmp_path):
    cases, expected = [], []
    for seed, maker in enumerate(richer.EVERY_KIND):
        rng = Random(seed)
        language = random_language(rng, [maker, maker, BUILT_IN[0]], 300, biased=seed % 4 == 0)
        examples = random_examples(rng, language, rng.randint(1, 6), rng.choice([0, 0.15]))
        if (truth := Space(language, examples)).members:
            rows = [random_instance(rng, language, 0.1, probes=True) for _ in range(12)]
            cases.append((learn(as_table(examples), Language.parse(language.text)), rows))
            expected.append(list(map(truth.verdict, rows)))
    assert swipl_answers(cases, tmp_path) == expected


@pytest.mark.parametrize("seed", range(len(IN_SQL)))
def test_spaces_in_sql_give_the_verdicts_of_brute_force(seed, sql):
    rng = Random(seed)
    maker = IN_SQL[seed % len(IN_SQL)]
    language = random_language(rng, [maker, maker, rng.choice(IN_SQL)], 300, biased=seed % 4 == 0)
    rows = [random_instance(rng, language, 0.15, probes=True) for _ in range(25)]
    for _ in range(100):
        examples = random_examples(rng, language, rng.randint(2, 7), rng.choice([0, 0.15]))
        if not (truth := Space(language, examples)).members or None in truth.members:
            continue
        space = learn(as_table(examples), Language.parse(language.text))
        rows += [instance for instance, _ in examples]
        try:
            found = sql(space, rows, as_text=seed % 2)
        except InputError as error:
            assert "lacks a value" in str(error)
            assert ": subset\n" in language.text
            continue
        assert found == list(map(truth.verdict, rows))
        return
    pytest.fail("No space was exported.")


@pytest.mark.parametrize("tolerate", [(0, 1), (1, 0), (1, 1)])
def test_tolerant_spaces_in_sql(tolerate, sql):
    rng, seen = Random(0), set()
    for _ in range(6):
        language = random_language(rng, BUILT_IN[:4], 300)
        examples = random_examples(rng, language, 12, noise=0.05)
        space = learn(as_table(examples), Language.parse(language.text), tolerate=tolerate)
        if space.status != "collapsed" and sum(sign for _, sign in examples) > tolerate[0]:
            rows = [random_instance(rng, language, 0.1, probes=True) for _ in range(30)]
            assert sql(space, rows) == space.verdicts(rows)
            seen.update(space.verdicts(rows))
    assert seen == {"positive", "negative", "unknown"}


def test_a_tables_own_column_is_not_taken_for_the_number_of_the_rule(sql):
    rows = [{"a": "x", "c": "yes"}, {"a": "y", "c": "no"}]
    tree = versionspace.learn_tree(rows)
    assert sql(tree, [row | {"rule": 1, "prediction": "a"} for row in rows]) == ["yes", "no"]
    with pytest.raises(Exception, match=r"(?i)ambiguous.*prediction_rule|_rule. is ambiguous"):
        sql(tree, [row | {"prediction_rule": 1} for row in rows])


def test_known_leaves_a_missing_value_undecided(sql):
    rows = [{"p": 1, "c": "yes"}, {"p": None, "c": "no"}, {"p": 7, "c": "no"}]
    space = learn(rows[:2], Language.parse("attribute p: real"))
    assert sql(space, rows) == space.verdicts(rows) == ["positive", "unknown", "unknown"]


@pytest.mark.parametrize("seed", range(8))
def test_sets_of_rules_in_sql(seed, sql):
    rng = Random(seed)
    language = Language.parse(
        "attribute a: nominal { p, q, r }\nattribute n: integer 0..3\nlimit rules 2\nlabel c: yes"
    )
    rows = [{"a": a, "n": n} for a in [*"pqr", None] for n in [*range(4), None]]
    examples = [
        row | {"c": "yes" if row["a"] == "p" or row["n"] == 3 else "no"}
        for row in rng.sample([row for row in rows if None not in row.values()], 3 + seed)
    ]
    space = learn(examples, language)
    assert sql(space, rows) == space.verdicts(rows)


def test_a_space_with_more_conditions_than_sqlite_nests():
    row = {f"a{number}": "x" for number in range(1200)}
    rows = [row, row | {"a7": "y"}, row | {"a1100": "y"}]
    space = learn([row | {"class": "yes"}, rows[1] | {"class": "no"}])
    assert sqlite_labels(space, rows) == ["positive", "negative", "unknown"]


@pytest.mark.parametrize(
    ("kind", "positive", "negative", "cells"),
    [
        ("date", "2020-01-05", "2020-01-06", ["2020-01-05 00:00:00", "2020-01-05T10:00", "NA"]),
        ("nominal", "Écosse", "Pérou", ["écosse", "ÉCOSSE", "PÉROU"]),
        ("subset", "Écosse", "Pérou", ["écosse", "PÉROU", "Chili"]),
        ("nominal { 1, 2 }", 1, 2, [1.0, "1.0", 2.0]),
        ("boolean", True, False, ["+", "-", "on", "Off"]),
        ("real", 0.00001, 2, [1e-5, " 1E-5", "+2", "nan", "", "?"]),
    ],
)
def test_sql_reads_cells_as_a_table_is_read(kind, positive, negative, cells, sql):
    examples = [{"x": positive, "class": "yes"}, {"x": negative, "class": "no"}]
    space = versionspace.learn(examples, Language.parse(f"attribute x: {kind}"))
    rows = [{"x": cell} for cell in cells]
    assert sql(space, rows) == [space.classify(row).verdict for row in rows]


def test_sql_refuses_a_space_that_its_boundaries_do_not_decide(monkeypatch):
    yes, no = {"a": "x", "b": "x", "class": "yes"}, {"a": "y", "b": "y", "class": "no"}
    subsets = Language.parse("attribute a: subset\nlabel class: yes")
    monkeypatch.setattr("versionspace.exports.sql.MAX_SQL_HYPOTHESES", 1)
    for space, cause in [
        (learn([no]), "too few positive"),
        (learn([yes, yes | {"class": "no"}]), "collapsed"),
        (learn([yes, no | {"a": None}], subsets), "lacks a value for a"),
        (learn([yes, no]), "every member of G"),
    ]:
        with pytest.raises(InputError, match=cause):
            versionspace.export(space, "sql")


def test_the_result_of_a_search_is_a_model_and_a_path_is_not(cases):
    fit = versionspace.best_fit(cases / "enjoysport.csv")
    assert "CASE" in versionspace.export(fit, "sql")
    assert list(versionspace.query(fit, "decision(N, _, yes)")) == [{"N": 1}]
    for other in ("model.json", type("Tree", (), {})()):
        with pytest.raises(InputError, match="is not a model"):
            versionspace.query(other, "true")


@cache
def lists_in_random_languages():
    cases = []
    for seed, maker in enumerate(IN_SQL):
        rng = Random(seed)
        language = random_language(rng, [maker, maker, rng.choice(IN_SQL)])
        rows = [random_instance(rng, language, 0.15, probes=True) for _ in range(30)]
        cases.append((decision_list(rows, Language.parse(language.text), rng), rows))
    return cases


def test_decision_lists_in_random_languages(tmp_path, sql):
    assert_exports_agree(lists_in_random_languages(), tmp_path, sql)


def test_awkward_names_and_values(tmp_path, sql):
    rng = Random(0)
    numbers = [0.1, -0.0, 1e-300, 1e22, -2.5, 0.1 + 0.2, None]
    rows = [
        {
            'the "a"': rng.choice([*AWKWARD, None]),
            "Größe's": rng.choice(numbers),
            "t": rng.choice("01"),
        }
        for _ in range(60)
    ]
    assert_exports_agree([(decision_list(rows, None, rng), rows) for _ in range(3)], tmp_path, sql)


@cache
def lists_over_formulas():
    rng = Random(0)
    menus = {
        "a": [-7, -1, 0, 1, 2, 9],
        "b": [-2.5, 0.0, 0.3, 4.0],
        "size": ["small", "medium", "Large"],
        "on": ["2024-02-28", "2024-02-29", "1969-12-31"],
        "till": ["2024-03-01", "2025-01-01"],
        "flag": ["yes", "No"],
        "home": ["Paris", "Rome"],
        "away": ["paris", "ROME", "Oslo"],
    }
    rows = [
        {name: None if rng.random() < 0.05 else rng.choice(menu) for name, menu in menus.items()}
        for _ in range(100)
    ]
    language = Language.parse(FORMULAS)
    return [(decision_list(rows, language, rng), rows) for _ in range(6)]


def test_formulas(tmp_path, sql):
    assert_exports_agree(lists_over_formulas(), tmp_path, sql)


def test_a_relational_space_takes_its_facts_along(tmp_path):
    family = ROOT / "examples" / "family"
    space = learn(family / "grandmother.pl", family / "grandmother.vsl", facts=family / "facts.pl")
    atoms = space.examples.columns[0].cells()
    expected = ["positive" if sign else "negative" for sign in space.examples.positive]
    assert swipl_answers([(space, atoms)], tmp_path) == [expected]


@pytest.mark.parametrize(
    ("maker", "kind"),
    [(richer.tags, "tags"), (richer.group_of_three, "group"), (richer.custom_in_full, "custom")],
)
def test_sql_refuses_a_kind_by_name(maker, kind):
    rng = Random(1)
    language = random_language(rng, [maker])
    rows = [random_instance(rng, language) for _ in range(10)]
    with pytest.raises(InputError, match=f"of the kind {kind}"):
        versionspace.export(decision_list(rows, Language.parse(language.text), rng), "sql")


def test_the_command_writes_a_file_and_spares_the_model(run, cases, tmp_path):
    model, output = tmp_path / "m.json", tmp_path / "m.pl"
    run("learn", cases / "enjoysport.csv", "--save", model)
    assert run("export", model, "--to", "prolog", "--output", model).code == 2
    assert run("export", model, "--to", "sql").out.endswith(
        'AS verdict\nFROM "data" AS _row\nORDER BY ROW_NUMBER() OVER ();\n'
    )
    assert run("export", model, "--to", "prolog", "--output", output).code == 0
    assert swipl("size(N), once(g(H)), print(N-H)", output) == "6-[sky='Sunny']"


def test_the_repository_is_a_pack(tmp_path):
    (tmp_path / "versionspace").symlink_to(ROOT)
    goal = (
        "attach_packs('.'), use_module(library(versionspace)), "
        "version_space([a=nominal, b=nominal], [pos([a=x, b=y]), neg([a=z, b=y])], S), "
        "space_g(S, H), space_size(S, N), pack_property(versionspace, version(V)), print(H-N-V)"
    )
    assert swipl(goal, cwd=tmp_path) == f"[a=x]-2-'{version('versionspace')}'"
