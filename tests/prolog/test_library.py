"""The Prolog library, queries and exports, against the Python package and brute force."""

import subprocess
from pathlib import Path

import pytest

import versionspace
from tests.disjunctions.test_brute_force import as_json, learned, problem
from tests.models.plain import swipl
from tests.oracle.disjunctions import as_set
from tests.space.test_where import paired_space
from versionspace import InputError, Language

ROOT = Path(__file__).parents[2]
EXAMPLES = ROOT / "examples"
LOAD = f"use_module('{ROOT}/prolog/versionspace')"
PACK = f"asserta(user:file_search_path(library, '{ROOT}/prolog'))"
DERIVED = """
column mass: real
column height: real
attribute level: ordinal { low, mid, high }
attribute bmi = mass / (height * height)
attribute risky = level >= mid and bmi > 25
label ill: yes
"""
PATIENTS = [
    {"mass": 120, "height": 2, "level": "high", "ill": "yes"},
    {"mass": 108, "height": 2, "level": "mid", "ill": "yes"},
    {"mass": 80, "height": 2, "level": "mid", "ill": "no"},
    {"mass": 120, "height": 2, "level": "low", "ill": "no"},
]


@pytest.fixture(scope="module")
def sport():
    return versionspace.learn(EXAMPLES / "enjoysport.csv", EXAMPLES / "enjoysport.vsl")


def found(model, goal, style="data"):
    return [solution.get("X") for solution in model.query(goal, style=style)]


def written(model, path, **options):
    path.write_text(versionspace.export(model, "prolog", **options), encoding="utf-8")
    return path


def test_every_example_language_is_stated_as_python_has_it(tmp_path):
    """The library learns each example's table from its exported language, with the same S and G."""
    pairs = [(path, path.with_suffix(".csv")) for path in sorted(EXAMPLES.rglob("*.vsl"))]
    spaces = [versionspace.learn(table, language) for language, table in pairs if table.exists()]
    goals, expected = [LOAD], []
    show = "findall(_H, limit(20, {}), _Hs), msort(_Hs, _Sorted), variant_sha1(_Sorted, X)"
    for number, space in enumerate(spaces):
        path = tmp_path / f"language{number}.pl"
        path.write_text(versionspace.export(space.language, "language"), encoding="utf-8")
        model = written(space, tmp_path / f"model{number}.pl", short=True)
        for side in "sg"[: 1 + space.G.first(20).complete]:
            expected += found(space, show.format(f"{side}(_H)"))
            goals.append(
                f"\\+ \\+ (m{number}:use_module('{model}'), load_language('{path}', L), "
                f"findall(E, (m{number}:example(_, Sign, I), E =.. [Sign, I]), Es), "
                f"version_space(L, Es, S), {show.format(f'space_{side}(S, _H)')}, writeln(X))"
            )
    assert len(spaces) > 5
    assert swipl(", ".join([PACK, *goals])).split() == expected


def test_load_language_runs_the_command_and_derives(tmp_path):
    (tmp_path / "l'ill.vsl").write_text(DERIVED)
    space = versionspace.learn(PATIENTS, Language.parse(DERIVED))
    rows = ", ".join(
        "{}([mass={mass}, height={height}, level={level}])".format(
            "pos" if row["ill"] == "yes" else "neg", **row
        )
        for row in PATIENTS
    )
    by_hand = (
        "[column(mass, real), column(height, real), level=ordinal([low, mid, high]), "
        "bmi=derived(real, mass / (height * height)), "
        "risky=derived(boolean, (level >= mid, bmi > 25))]"
    )
    goal = (
        f'{LOAD}, load_language("l\'ill.vsl", Loaded), forall(member(L, [Loaded, {by_hand}]), '
        f"(version_space(L, [{rows}], S), forall(space_g(S, H), "
        "(write_term(H, [quoted(true), spacing(next_argument)]), nl))))"
    )
    assert swipl(goal, cwd=tmp_path).splitlines() == 2 * found(space, "g(X)", "text")


def test_a_mistake_in_a_language_file_keeps_its_place(tmp_path):
    (tmp_path / "bad.vsl").write_text("attribute a: nominl\n")
    goal = f"{LOAD}, catch(load_language('bad.vsl', _), error(versionspace(M), _), write(M))"
    message = swipl(goal, cwd=tmp_path)
    assert "line 1" in message
    assert "nominal" in message


@pytest.mark.parametrize("short", [False, True])
def test_an_export_goes_on_learning_beside_the_library(sport, short, tmp_path):
    path = written(sport, tmp_path / "sport.pl", short=short)
    learn = (
        "space(S0), add_example(neg([sky='Sunny', air_temp='Cold', wind='Strong']), S0, S), "
        "forall(space_g(S, H), writeln(H)), space_example(S, 5, neg, _)"
    )
    for loads in ([path], [path, "library(versionspace)"], ["library(versionspace)", path]):
        files = [
            f"use_module({f!r})" if "(" not in f else f"use_module({f})" for f in map(str, loads)
        ]
        assert swipl(", ".join([PACK, *files, learn])) == "[air_temp=Warm]\n"
    assert (len(path.read_text().splitlines()) < 40) == short


@pytest.mark.parametrize("derived", [False, True])
def test_a_whole_export_has_what_its_goals_need_and_no_more(sport, derived, tmp_path):
    space = versionspace.learn(PATIENTS, Language.parse(DERIVED)) if derived else sport
    goal = (
        "findall(_H, (s(_H) ; g(_H)), _Hs), size(_N), g_size(_M), ask(_I), classify(_I, _V), "
        "votes(_I, _F, _A), findall(_H, specialize([], _I, _H), _Ls), \\+ conflict(_), "
        "findall(_W, over_values_seen(_W), _Ws), example(1, pos, _E), space(_S0), "
        "add_example(neg(_E), _S0, _S), space_conflict(_S, _C), "
        "X = [_Hs, _N, _M, _I, _V, _F, _A, _Ls, _Ws, _C]"
    )
    path = written(space, tmp_path / "whole.pl")
    show = "write_term(X, [quoted(true), spacing(next_argument)])"
    assert [swipl(f"once(({goal})), {show}", path)] == found(space, f"once(({goal}))", "text")
    assert ("is no expression" in path.read_text(encoding="utf-8")) == derived


def test_a_hypothesis_steers_the_search_for_an_instance():
    space, _ = paired_space(100)
    assert found(space, "once(covers([a0=true, a1=false], [a0=X|_]))") == ["true"]
    assert found(space, "once((s(_H), covers(_H, [a199=X|_])))") == ["true"]


def test_a_query_sees_examples_kinds_and_domains(sport):
    assert found(sport, "example(X, neg, _)") == [3]
    assert found(sport, "example(X, _, [water='Cool'|_])") == [4]
    assert found(sport, "example(3, _, X)") == [sport.examples.cells(2)]
    assert found(sport, "attribute(wind, X)") == ["nominal(['Strong', 'Light'])"]
    assert found(sport, "domain(sky, X)") == ["Sunny", "Cloudy", "Rainy"]
    assert found(versionspace.learn(EXAMPLES / "enjoysport.csv"), "domain(sky, X)") == [
        "Rainy",
        "Sunny",
    ]


@pytest.mark.parametrize("kind", ["real", "nominal"])
def test_a_large_table(kind, tmp_path):
    rows = [{"x": n % 101, "y": n % 7, "c": n % 101 == 50} for n in range(10_500)]
    space = versionspace.learn(rows, Language.parse(f"attribute x: {kind}\nattribute y: integer"))
    goal = "votes([x=50, y=9], _F, _A), findall(_H, g(_H), _G), X = _F-_A-_G"
    (expected,) = found(space, goal, "text")
    assert found(space, "example(10500, X, _)") == ["neg"]
    path = written(space, tmp_path / "large.pl", short=True)
    assert path.read_text().count("model_example") < 500
    show = "write_term(X, [quoted(true), spacing(next_argument)])"
    assert swipl(f"{PACK}, use_module('{path}'), {goal}, {show}") == expected


def test_votes_count_the_ends_at_positives_that_may_be_missed(tmp_path):
    rows = [{"x": x, "c": x < 9} for x in (1.5, 3.5, 5.5, 9.5)]
    goals, expected = [PACK], []
    for number, some in enumerate([rows, rows[:1], rows[2:]]):
        space = versionspace.learn(some, Language.parse("attribute x: real"), tolerate=(1, 0))
        answer = space.classify({"x": 4})
        expected.append(f"{answer.votes_for}-{answer.votes_against}")
        path = written(space, tmp_path / f"votes{number}.pl", short=True)
        module = f"m{number}"
        goals.append(
            f"{module}:use_module('{path}'), forall({module}:votes([x=4], F, A), writeln(F-A))"
        )
    assert swipl(", ".join(goals)).split() == expected


def test_generalize_and_specialize_agree_with_python(sport):
    day = sport.examples.cells(2)
    text = "[" + ", ".join(f"{name}='{value}'" for name, value in day.items()) + "]"
    (least,) = sport.S
    assert found(sport, f"s(_S), generalize(_S, {text}, X)") == [{"wind": "Strong"}]
    expected = [h.to_json() for h in sport.hypothesis({}).specialize(day, above=least)]
    assert sorted(found(sport, f"specialize([], {text}, X)"), key=repr) == sorted(
        expected, key=repr
    )
    assert found(sport, f"specialize([sky='Rainy'], {text}, X)") == []


@pytest.mark.parametrize("tolerate", [(0, 0), (1, 0), (1, 1)])
def test_a_conflict_is_the_one_that_python_finds(tolerate, sport):
    space = versionspace.learn(EXAMPLES / "playtennis.csv", tolerate=tolerate)
    assert found(space, "conflict(X)") == [space.conflict]
    assert found(sport, "conflict(X)") == []


def test_patterns_do_not_list_g():
    space, _ = paired_space(100)
    holding = ["g([a1=_|_])", "g([a198=_, a3=true, a5=(?)|_])", "\\+ g([a198=_, a199=_|_])"]
    holding += ["\\+ g([key=(?)|_])", "\\+ g([_, _])", "\\+ g([a0=_])", "\\+ g([a0=_, a0=_|_])"]
    goal = ", ".join(f"once(({each}))" for each in holding) + ", always_constrained(X)"
    assert found(space, goal) == ["key"]


def test_a_partly_bound_constraint_steers_the_search():
    _, base = paired_space(40)
    text = "".join(f"attribute {name}: boolean\n" for name in base) + "attribute x: integer 0..9"
    space = versionspace.VersionSpace(Language.parse(text))
    space.add(base | {"x": 4}, True)
    space.add(base | {"x": 7, "key": False}, False)
    for i in range(40):
        space.add(base | {f"a{2 * i}": False, f"a{2 * i + 1}": False, "x": 4}, False)
    assert found(space, "once(g([x=range(_, le(X))|_]))") == [6]
    assert found(space, "g([x=range(ge(X), _)|_])") == []


def test_a_free_attribute_in_any_boundary(sport):
    assert found(sport, "hypothesis([sky=(?)|X])") == [
        {"air_temp": "Warm", "wind": "Strong"},
        {"air_temp": "Warm"},
    ]
    assert found(sport, "s([sky=(?)|X])") == []
    assert found(sport, "s([water=(?), sky=X|_])") == ["Sunny"]


@pytest.mark.parametrize(
    ("goal", "message"),
    [
        ("version_space([a=nominal], [pos([a=ab-12])], _)", "quote it: 'ab-12'"),
        ("classify([sky='Sunny'], pos)", "positive, negative, unknown"),
        ("example(_, yes, _)", "pos, neg"),
        (
            "space(S), add_example(pos([sky=Sunny]), S, _)",
            "Quote a value that begins with a capital",
        ),
        ("space(S), add_example([sky=sunny], S, _)", r"pos\(Instance\) or neg"),
        ("space(S), space_g(_, S)", "Expected a space"),
        ("version_space('sport.vsl', _)", "load_language"),
        ("version_space([d=date], [pos([d=2024-01-31])], _)", "quote it: '2024-01-31'"),
        ("version_space([a=real, b=derived(real, c + 1)], _)", r"column\(c, Kind\)"),
        ("version_space([a=nominal, b=derived(real, a + 1)], _)", "not numbers"),
        ("version_space([a=nominal, b=derived(integer, count(a))], _)", "not conditions"),
        ("over_values_seen(count)", "s, g, size, g_size, votes"),
        ("version_space([a=real, tolerate(-1, 0)], _)", "two whole numbers"),
        ("load_language('no such.vsl', _)", "Cannot read"),
    ],
)
def test_a_wrong_argument_says_what_was_expected(sport, goal, message):
    with pytest.raises(InputError, match=message):
        list(sport.query(goal))


def test_the_toplevel_prints_a_hypothesis_whole():
    items = ", ".join(f"a{i}=x" for i in range(12))
    goal = (
        f"version_space([{items.replace('=x', '=nominal')}], [pos([{items}])], S), space_s(S, H)."
    )
    command = ["swipl", "-q", "-f", "none", "-g", LOAD]
    shown = subprocess.run(command, input=goal + "\n\n", capture_output=True, text=True).stdout
    assert "S = <version_space: 1 positive, 0 negative>" in shown
    assert f"H = [{items}]" in shown


def test_a_query_shows_a_space_by_its_examples(sport):
    assert found(sport, "space(_S), X = f(_S)") == ["f(<version_space: 3 positive, 1 negative>)"]


def test_asking_until_no_question_is_left():
    """Each answer is the concept's, and the last hypothesis is the concept."""
    goal = """
        assertz((taught(S0, S) :-
            (   space_ask(S0, I)
            ->  ( space_covers(S0, Concept, I) -> E = pos(I) ; E = neg(I) ),
                add_example(E, S0, S1), taught(S1, S)
            ;   S = S0
            ))),
        version_space(Language, [pos([a=true, b=true, x=4])], _S0), taught(_S0, _S),
        forall(space_covers(_S, [], _I),
               (   space_covers(_S, Concept, _I)
               ->  space_classify(_S, _I, positive)
               ;   space_classify(_S, _I, negative)
               )), write(taught)
    """
    attributes = "a=boolean, b=boolean, x=integer(0, 6)"
    for limits, concept, flag in [
        ("", "[a=true, x=range(ge(2), le(5))]", 1 << 28),
        ("", "[a=true, x=range(ge(2), le(5))]", 0),
        (", rules(2)", "rules([[a=true], [b=false, x=range(?, le(2))]])", 1 << 28),
    ]:
        stated = goal.replace("Concept", concept).replace("Language", f"[{attributes}{limits}]")
        setting = f"set_prolog_flag(versionspace_border_bits, {flag})"
        assert swipl(f"{LOAD}, {setting}, {stated}") == "taught"


def test_several_rules():
    goal = """
        version_space([a=boolean, b=boolean, rules(2)],
                      [pos([a=true, b=false]), pos([a=false, b=true]), neg([a=false, b=false])], S),
        forall(space_g(S, H), writeln(H)), space_size(S, N), writeln(N),
        space_g(S, rules([[b=B]|_])), writeln(B),
        space_hypothesis(S, rules([[b=true], [b=false, a=true]])),
        forall(space_generalize(S, [a=true, b=true], [a=false, b=true], W), writeln(W)),
        add_examples([pos([a=true, b=true]), pos([a=false, b=false])], S, Collapsed),
        space_conflict(Collapsed, Numbers), writeln(Numbers)
    """
    assert swipl(f"{LOAD}, {goal}").splitlines() == [
        "rules([[a=true],[b=true]])",
        "4",
        "true",
        "rules([[a=false,b=true],[a=true,b=true]])",
        "[3,5]",
    ]


def test_sets_of_rules_in_queries_and_exports(tmp_path):
    """A query gets the space that Python built, and an export builds it again in Prolog."""
    goal = "status(_A), size(_B), findall(_H, (s(_H) ; g(_H)), _Hs), msort(_Hs, _C), X = _A-_B-_C"
    show = "write_term(X, [quoted(true), spacing(next_argument)]), nl"
    goals, expected = [PACK], []
    for seed in range(12):
        space = learned(problem(seed)[1])
        assert as_set(found(space, "g(X)")) == as_json(space.G)
        expected += found(space, goal, "text")
        path = written(space, tmp_path / f"rules{seed}.pl", short=True)
        goals.append(f"m{seed}:use_module('{path}'), \\+ \\+ m{seed}:({goal}, {show})")
    assert swipl(", ".join(goals)).splitlines() == expected


def test_a_grammar():
    goal = """
        version_space([n=grammar([number-[[digit], [digit, number]], digit-[["0"-"9"]]])],
                      [pos([n='12']), pos([n='345'])], S),
        space_s(S, [n=form(Form)]), write(Form)
    """
    assert swipl(f"{LOAD}, {goal}") == "<digit><number>"
