"""Programs as users meet them: the files of Popper and Aleph, recursion, noise and budgets."""

import signal
import subprocess
import sys
from pathlib import Path
from random import Random

import pytest

import versionspace
from tests.programs.oracle import proved_in_swipl
from versionspace import InputError, Language

EXAMPLES = Path(__file__).parents[2] / "examples"
REVERSE = EXAMPLES / "reverse"
FAMILY = "parent(a,b). parent(b,c). parent(b,d). parent(c,e). parent(f,a)."
GRANDPARENTS = "pos(g(a,c)). pos(g(a,d)). pos(g(b,e)). neg(g(a,b)). neg(g(a,e)). neg(g(f,c))."
GRANDPARENT = "head_pred(g,2). body_pred(parent,2)."
TYPED = GRANDPARENT + "type(g,(p,p)). type(parent,(p,p))."


@pytest.fixture
def folder(tmp_path):
    def write(bias, background=FAMILY, examples=GRANDPARENTS):
        for name, text in (("bias.pl", bias), ("bk.pl", background), ("exs.pl", examples)):
            (tmp_path / name).write_text(text)
        return tmp_path

    return write


def words(outcome):
    return " ".join(outcome.shown.split())


def test_a_folder_without_types_or_directions(run, folder):
    result = run("rules", folder(GRANDPARENT), "--exact", "--max-conditions", 4, "--json").json
    assert (result["size"], result["optimal"], result["errors"]) == (3, True, 0)
    assert result["equally_small"] == {"count": 1, "exact": True}
    assert [rule["when"] for rule in result["rules"]] == [
        "g(Term1, Term2) :- parent(Term3, Term2), parent(Term1, Term3)."
    ]


def test_few_examples_get_their_program_by_default(run, folder):
    assert run("rules", folder(TYPED), "--json").json["size"] == 3


@pytest.mark.parametrize(
    ("stated", "line"),
    [
        ("", "limit literals 10\nlimit variables 6"),
        ("max_body(2). max_vars(4).", "limit literals 2\nlimit variables 4"),
        ("c(k). body_pred(C,1) :- c(C). type(C,(p,)) :- c(C).", "relation k(-p)"),
        ("body_pred(old,1).", "relation old(-p)"),
        ("direction(g,(in,out)). direction(parent,(in,out)).", "target g(+p, -p)"),
        ("enable_recursion. max_clauses(3).", "relation g(-p, -p)"),
        (":- clause(C), #count{V : var_type(C,V,p)} > 3.", "limit variables 3 of p"),
        (
            "one(parent). :- one(P), clause(C), #count{Vars : body_literal(C,P,A,Vars)} > 1.",
            "limit literals 1 of parent",
        ),
        ("non_datalog. :- not body_var(_,1).", "target g(p?, p)"),
        ("enable_pi.", "# Not honoured: enable_pi"),
        (":- body_literal(0,_,2,_).", "# Not honoured: :- body_literal(0,_,2,_)."),
    ],
)
def test_infer_prints_the_language_of_a_bias(run, folder, stated, line):
    problem = folder(TYPED + stated)
    text = run("infer", problem / "bias.pl").out
    assert line in text
    assert text == run("infer", problem).out
    assert Language.parse(text) == Language.from_file(problem / "bias.pl")


def test_what_is_not_honoured_is_said(run, folder):
    assert "Not honoured: enable_pi" in words(run("rules", folder(TYPED + "enable_pi.")))


def test_a_type_named_real_brings_no_thresholds(run, folder):
    bias = "head_pred(t,1). body_pred(w,2). type(t,(x,)). type(w,(x,real))."
    problem = folder(bias, "w(a,1). w(b,2).", "pos(t(a)). neg(t(b)).")
    assert "No program of this language fits" in words(run("rules", problem, "--exact"))


@pytest.mark.parametrize(
    ("bias", "said"),
    [
        ("head_pred(g,2).\nbody_pred(parent,2", "clingo says: line"),
        ("body_pred(parent,2).", "needs one head_pred"),
        ("head_pred(g,2).", "no body_pred"),
        (GRANDPARENT + "type(parent,(p,)).", "does not have 2 items"),
        (GRANDPARENT + "direction(parent,(in,up)).", "as in or out"),
        (GRANDPARENT + '#include "other.pl".', "which is not run"),
    ],
)
def test_a_bad_bias(run, folder, bias, said):
    outcome = run("rules", folder(bias))
    assert (outcome.code, said in words(outcome)) == (2, True)


def test_the_files_of_aleph(run, tmp_path):
    files = {
        "g.b": ":- modeh(1, g(+p, -p)). :- modeb(*, parent(+p, -p)). :- modeb(1, likes(+p, #t)).\n"
        ":- determination(g/2, parent/2). :- set(clauselength, 3). :- set(noise, 1). :- [family].",
        "family.pl": FAMILY,
        "g.f": "g(a,c). g(a,d). g(b,e).",
        "g.n": "g(a,b). g(a,e). g(f,c).",
    }
    for name, text in files.items():
        (tmp_path / name).write_text(text)
    modes = tmp_path / "g.b"
    for arguments in ([modes], [tmp_path / "g.f", "--language", modes]):
        result = run("rules", *arguments, "--exact", "--json").json
        assert result["rules"][0]["when"] == "g(P1, P2) :- parent(P1, P3), parent(P3, P2)."
        assert (result["rules"][0]["support"], result["errors"]) == (3, 0)
        assert "set(noise,1)" in result["notes"][0]
    text = run("infer", modes).out
    assert "limit literals 2" in text
    assert "likes" not in text


@pytest.mark.parametrize("name", ["learn", "tree", "rules"])
def test_relational_files_need_a_language(run, folder, name):
    outcome = run(name, folder(GRANDPARENT) / "exs.pl")
    assert (outcome.code, "Relational examples need a language" in words(outcome)) == (2, True)


def test_learn_takes_a_bias(run, folder):
    problem = folder(
        "head_pred(ripe,1). body_pred(soft,1).", "soft(a).", "pos(ripe(a)). neg(ripe(b))."
    )
    files = ["--facts", problem / "bk.pl", "--language", problem / "bias.pl"]
    for arguments in ([problem], [problem / "exs.pl", *files]):
        assert run("learn", *arguments, "--json").json["G"] == ["ripe(Term) :- soft(Term)."]


def test_only_the_tight_limit_is_blamed(run, folder):
    problem = folder(TYPED + "max_vars(2). max_body(3). direction(parent,(in,out)).")
    said = words(run("learn", problem))
    assert "With limit variables 3, this fits" in said
    assert said.endswith("raise its limit on variables.")
    assert "spelling" not in said


def test_a_recursive_program_is_saved_asked_and_exported(run, tmp_path):
    model, new = tmp_path / "model.json", tmp_path / "new.pl"
    result = run("rules", REVERSE, "--exact", "--json", "--save", model).json
    assert (result["size"], result["optimal"], result["errors"]) == (8, True, 0)
    assert run("query", model, "f([x, y, z], X)", "--json").json == [{"X": ["z", "y", "x"]}]
    atoms = [f"f({list(range(40))}, {list(range(40))[::-1]})", "f([1,2], [1,2])", "f([], [])"]
    new.write_text("".join(f"{atom}.\n" for atom in atoms))
    assert [row["label"] for row in run("classify", model, new, "--json").json] == [
        "pos",
        "neg",
        "pos",
    ]
    program, background = (
        run("export", model, "--to", "clauses").out,
        (REVERSE / "bk.pl").read_text(),
    )
    assert proved_in_swipl(background, program, atoms) == [True, False, True]
    language = versionspace.load(model).language
    assert versionspace.learn_rules(REVERSE / "exs.pl", language, exact=True).size == 8


PATHS = "target t(+n, -n)\nrelation edge(+n, -n)\nrelation t(+n, -n)\nlimit literals 2\n"


def paths(tmp_path, edges, pairs, text=PATHS):
    (tmp_path / "bk.pl").write_text(" ".join(f"edge({a},{b})." for a, b in edges))
    language = Language.parse(text).with_facts(tmp_path / "bk.pl")
    return [(f"t({a},{b})", sign) for a, b, sign in pairs], language


def test_a_program_that_would_not_end_is_not_given(tmp_path):
    pairs = [("a", "b", True), ("a", "d", True), ("b", "a", True), ("a", "e", False)]
    rules = versionspace.learn_rules(
        *paths(tmp_path, ["ab", "bc", "cd", "da", "ef"], pairs), exact=True
    )
    atoms = [f"t({a},{b})" for a, b, _ in pairs]
    program = versionspace.export(rules, "clauses")
    assert proved_in_swipl((tmp_path / "bk.pl").read_text(), program, atoms)[-1] is False


def test_recursion_sees_through_wrong_labels(tmp_path):
    chance, nodes = Random(1), range(14)
    pairs = [(f"n{a}", f"n{b}", (a < b) != (chance.random() < 0.1)) for a in nodes for b in nodes]
    rules = versionspace.learn_rules(
        *paths(tmp_path, [(f"n{n}", f"n{n + 1}") for n in nodes], pairs)
    )
    assert rules.size == 5
    assert (rules.predict([f"t({a},{b})" for a, b, _ in pairs]) == "pos").tolist() == [
        a < b for a in nodes for b in nodes
    ]


def test_a_recursive_clause_has_no_space(tmp_path):
    pairs = [
        ("a", "b", True),
        ("a", "d", True),
        ("a", "e", True),
        ("b", "a", False),
        ("c", "b", False),
    ]
    rules = versionspace.learn_rules(
        *paths(tmp_path, ["ab", "bc", "cd", "de"], [*pairs, ("d", "b", False), ("b", "b", False)]),
        exact=True,
    )
    with pytest.raises(InputError, match="no spaces of their own"):
        _ = rules.rules[0].space


def test_several_rules_are_refused_with_recursion(tmp_path):
    problem = paths(tmp_path, ["ab"], [("a", "b", True)], PATHS + "limit rules 2")
    with pytest.raises(InputError, match="A recursive language has no version space"):
        versionspace.learn(*problem)


def test_several_rules_make_a_space_of_programs(tmp_path):
    pairs = [("a", "b", True), ("a", "c", True), ("a", "d", False), ("b", "a", False)]
    text = "target t(n, n)\nrelation edge(+n, -n)\nlimit literals 2\nlimit rules 2"
    examples, language = paths(tmp_path, ["ab", "bc", "cd"], pairs, text)
    space = versionspace.learn(examples, language)
    assert [space.classify(f"t({pair})").verdict for pair in ("a,c", "a,d")] == [
        "positive",
        "negative",
    ]
    assert versionspace.learn_rules(examples, language, exact=True).size == 5


def test_clpfd_and_prologs_own_relations(run, folder):
    background = "#!swipl\n:- use_module(library(clpfd)).\ndouble(X, Y) :- Y #= 2 * X, Y in 0..99."
    bias = "head_pred(f,2). body_pred(double,2). body_pred(succ,2). max_body(3)."
    bias += "direction(f,(in,out)). direction(double,(in,out)). direction(succ,(in,out))."
    problem = folder(bias, background, "pos(f(3,7)). pos(f(10,21)). neg(f(3,6)).")
    [rule] = run("rules", problem, "--exact", "--json").json["rules"]
    assert rule["when"] == "f(Term1, Term2) :- double(Term1, Term3), succ(Term3, Term2)."


def test_a_clause_that_raises_an_error_is_not_given(run, folder):
    bias = "head_pred(t,1). body_pred(even,1). body_pred(small,1). body_pred(round,1)."
    background = "even(X) :- 0 is X mod 2. small(2). small(3). round(2). round(a)."
    problem = folder(bias, background, "pos(t(2)). neg(t(3)). neg(t(a)).")
    result = run("rules", problem, "--exact", "--json").json
    assert result["errors"] == 0
    assert "even" not in str(result["rules"])


@pytest.mark.parametrize(
    "total", ["sum(A, B, C) :- C is A + B.", "sum(1,1,2). sum(2,2,4). sum(3,3,6). sum(1,2,3)."]
)
def test_two_variables_may_have_one_value_where_none_may_repeat(run, folder, total):
    bias = "head_pred(f,2). body_pred(w,2). body_pred(sum,3). max_body(3). max_vars(4)."
    bias += "type(f,(x,n)). type(w,(x,n)). type(sum,(n,n,n))."
    bias += "direction(f,(in,out)). direction(w,(in,out)). direction(sum,(in,in,out))."
    examples = "pos(f(a,2)). pos(f(b,4)). pos(f(c,6)). neg(f(a,3)). neg(f(b,2)). neg(f(c,4))."
    problem = folder(bias, f"w(a,1). w(b,2). w(c,3). {total}", examples)
    result = run("rules", problem, "--exact", "--json").json
    assert (result["size"], result["errors"], result["optimal"]) == (4, 0, True)


def test_an_output_without_a_value_leaves_the_size_unproved(tmp_path):
    (tmp_path / "bk.pl").write_text("likes(a, _). p(a). p(b). q(a). q(c).")
    text = "target t(x)\nrelation likes(+x, -y)\nrelation p(+x)\nrelation q(+x)"
    language = Language.parse(text).with_facts(tmp_path / "bk.pl")
    rules = versionspace.learn_rules([(f"t({x})", x == "a") for x in "abc"], language, exact=True)
    assert rules.size == 2 or not rules.optimal


def test_thresholds_count_towards_the_size(tmp_path):
    (tmp_path / "bk.pl").write_text("w(a,1). w(b,5.0). w(c,5). w(d,9.5).")
    language = Language.parse("target t(x)\nrelation w(+x, -real)").with_facts(tmp_path / "bk.pl")
    rules = versionspace.learn_rules([(f"t({x})", x in "bc") for x in "abcd"], language, exact=True)
    assert [str(rule.hypothesis) for rule in rules] == ["t(X) :- w(X, W), W > 3, W < 7."]
    assert (rules.size, rules.optimal) == (4, True)


@pytest.mark.parametrize("options", [["--exact"], []])
def test_a_budget_gives_the_best_so_far(run, options):
    result = run("rules", REVERSE, *options, "--budget", 1000, "--json").json
    assert result["optimal"] is False
    assert "stopped by its --budget" in result["notes"][0]


def test_ctrl_c_gives_the_best_so_far():
    def interrupt(done, total):
        if done > 5000:
            signal.raise_signal(signal.SIGINT)

    rules = versionspace.learn_rules(REVERSE, exact=True, progress=interrupt)
    assert rules.optimal is False
    assert "stopped by Ctrl-C" in rules.notes[0]


@pytest.mark.parametrize(
    ("options", "examples", "said"),
    [
        (["--max-conditions", 1], GRANDPARENTS, "Raise the limit on literals"),
        ([], GRANDPARENTS + " neg(g(a,c)).", "both pos and neg are stated of g(a, c)"),
        (["--max-rules", 1], "pos(g(a,b)). pos(g(b,a)). neg(g(a,c)). neg(g(a,a)).", "more rules"),
    ],
)
def test_no_fit_is_explained(run, folder, options, examples, said):
    problem = folder(TYPED + "max_body(2).", examples=examples)
    assert said in words(run("rules", problem, "--exact", *options))


def test_a_longer_body_than_the_languages_is_saved(run, folder, tmp_path):
    model = tmp_path / "model.json"
    run("rules", folder(TYPED + "max_body(1)."), "--exact", "--max-conditions", 2, "--save", model)
    assert versionspace.load(model).classify("g(f, b)").label == "pos"


def test_a_relational_command_imports_no_table_library(folder):
    command = [sys.executable, "-X", "importtime", "-m", "versionspace", "rules", folder(TYPED)]
    log = subprocess.run(command, capture_output=True, text=True, check=True).stderr
    imported = {line.rpartition("|")[2].strip() for line in log.splitlines()}
    assert "versionspace.learners.programs" in imported
    assert not imported & {"polars", "pyarrow", "pandas", "clevercsv"}


@pytest.mark.parametrize(
    ("name", "size"),
    [("zendo1", 6), ("trains3", 17), ("iggp-buttons-next", 52), ("synthesis-length", 7)],
)
def test_the_problems_of_popper(data, name, size):
    problem = data / "programs" / name
    rules = versionspace.learn_rules(problem, exact=True, max_conditions=6)
    assert (rules.size, rules.optimal) == (size, True)
    background, program = (problem / "bk.pl").read_text(), versionspace.export(rules, "clauses")
    atoms = rules.examples.columns[0].cells()
    assert proved_in_swipl(background, program, atoms) == rules.examples.positive.tolist()
