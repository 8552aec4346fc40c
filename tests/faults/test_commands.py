"""What holds for every command alike."""

import json
import os
import re
import shutil
import sys
from collections import defaultdict

import click
import pexpect
import pytest

from tests.faults.processes import COMMAND, EXAMPLES, PATIENCE, ROOT
from versionspace.cli.main import command

COMMANDS = command.commands
CONTROL = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202e]")
NASTY = "\x1b]0;x\x07\x1b[2J\x9b1m\x7f\u202e"

# Each reads t.csv, or a model of it.
WITH_JSON = [
    *(f"learn t.csv {more}" for more in ("", "--trace", "--stream", "--tolerate 1,1", "--rough")),
    "learn t.csv --best-fit --top 2 --remaining",
    "learn t.csv --resume space.json",
    "learn clash.csv",
    "rules t.csv --exact --spaces",
    "rules t.csv --incremental",
    "tree t.csv --no-prune --trace",
    "tree t.csv --smallest --rules",
    "evaluate t.csv --folds 2",
    *(f"classify {model}.json t.csv" for model in ("space", "fit", "rules", "tree")),
    "ask space.json",
    "ask space.json t.csv",
    "merge space.json space.json",
    "query space.json s(H)",
    "query space.json write(hello),g(H) --limit 1",
    "check l.vsl t.csv",
    "infer t.csv",
]


@pytest.fixture(scope="module")
def prepared(tmp_path_factory, run):
    folder = tmp_path_factory.mktemp("commands")
    rows = [f"a{NASTY}b,b,y{NASTY}y", *[f"p{NASTY}q,u,yes", "r,v,no"] * 2]
    (folder / "t.csv").write_text("\n".join(rows), encoding="utf-8")
    (folder / "clash.csv").write_text("\n".join([*rows, f"p{NASTY}q,u,no"]), encoding="utf-8")
    (folder / "l.vsl").write_text('include "more.vsl"\nattribute b: k\n')
    (folder / "more.vsl").write_text('kind k from "k.pl"\n')
    (folder / "k.pl").write_text("most_specific(V, V).\nparent(u, letter).\n")
    shutil.copytree(EXAMPLES / "family", folder, dirs_exist_ok=True)
    learners = {"space": "learn", "fit": "learn --best-fit", "rules": "rules --exact"}
    for name, words in (learners | {"tree": "tree --no-prune"}).items():
        assert run(*words.split(), folder / "t.csv", "--save", folder / f"{name}.json").code == 0
    return folder


@pytest.fixture
def folder(prepared, tmp_path, monkeypatch):
    shutil.copytree(prepared, tmp_path, dirs_exist_ok=True)
    monkeypatch.chdir(tmp_path)
    return tmp_path


def test_each_summary_fits_on_its_line(run):
    lines = [line.split(None, 1) for line in run("--help").out.splitlines()]
    assert all([name, found.short_help] in lines for name, found in COMMANDS.items())


def test_each_option_is_in_the_help_once(run):
    for name, found in COMMANDS.items():
        listed = re.findall(r"^  (\S+?),?(?: |$)", run(name, "-h").out.split("Options:")[1], re.M)
        options = [p.opts[0] for p in found.params if isinstance(p, click.Option)]
        assert sorted(listed) == sorted([*options, "-h"])


@pytest.mark.parametrize("learner", ["rules", "tree"])
def test_exact_and_smallest_are_one_option(run, learner):
    words = learner, EXAMPLES / "playtennis.csv", "--json"
    exact = run(*words, "--exact").json
    assert exact == run(*words, "--smallest").json
    assert (exact["errors"], exact["optimal"]) == (0, True)


def test_long_work_shows_on_a_terminal_and_is_erased(tmp_path):
    os.mkfifo(table := tmp_path / "t.csv")
    words = [*COMMAND[1:], "infer", str(table)]
    terminal = pexpect.spawn(sys.executable, words, env=os.environ | {"TERM": "xterm"})
    terminal.expect(rb"Working: \d+ s", PATIENCE)
    table.write_text("a,y\nb,yes\nc,no\n")
    shown = terminal.read().decode()
    assert shown.rpartition("\r\x1b[K")[2].startswith("# ") and "attribute a: nominal" in shown


def test_an_option_is_the_same_in_every_command():
    forms = defaultdict(set)
    for found in COMMANDS.values():
        for option in found.params:
            # What is listed, traced or saved by default is the command's own.
            is_own = option.opts[0] in ("--limit", "--trace", "--save", "--output")
            if isinstance(option, click.Option):
                metavar = (option.metavar or "").removesuffix("|all").removesuffix(".html")
                forms[option.opts[0]].add((metavar, option.multiple, is_own or option.help))
    assert {name: form for name, form in forms.items() if len(form) > 1} == {}


def test_the_reference_names_every_option_of_every_command():
    page = (ROOT / "docs" / "reference" / "commands.md").read_text()
    reading = {"--language", "--label", "--positive", "--negative", "--ignore", "--facts"}
    reading.add("--sheet")
    for name, found in COMMANDS.items():
        row = re.search(rf"^\| `{name} .*", page, re.MULTILINE)[0]
        listed = set(re.findall(r"--[a-z-]+", row)) | (reading if "reading" in row else set())
        assert listed == {p.opts[0] for p in found.params if isinstance(p, click.Option)}, name


@pytest.mark.parametrize("words", WITH_JSON)
def test_json_is_one_value_and_nothing_holds_a_control_character(run, folder, words):
    for_people, for_programs = run(*words.split()), run(*words.split(), "--json")
    assert (for_people.code, for_programs.code) == (0, 0), for_people.err
    json.loads(for_programs.out)
    shown = for_people.err if words.startswith("infer") else for_people.shown
    assert not CONTROL.search(shown + for_programs.shown)


def test_escapes_in_json_keep_the_value(run, folder):
    [lowest] = run("learn", "t.csv", "--json").json["S"]
    assert lowest[f"a{NASTY}b"] == f"p{NASTY}q"


def test_errors_and_dialogues_hold_no_control_character(run, folder):
    assert not CONTROL.search(run("learn", f"{NASTY}.csv").shown)
    assert not CONTROL.search(run("teach", "space.json", stdin="example\np\nu\nquit\n").shown)


@pytest.mark.parametrize(
    "words",
    [
        "learn t.csv --rough --budget 5",
        "learn t.csv --best-fit --limit 5",
        "learn t.csv --positive yes --positive no",
        "learn --resume space.json --ignore b",
        "learn --resume space.json --stream",
        "rules t.csv --limit 3",
        "tree t.csv --budget 3",
        "rules t.csv --exact --incremental",
        "tree t.csv --no-prune --smallest",
        "classify tree.json t.csv --budget 5",
        "export fit.json --to prolog --table t",
        "infer t.csv --language l.vsl",
    ],
)
def test_an_option_without_effect_is_refused(run, folder, words):
    outcome = run(*words.split())
    assert (outcome.code, outcome.out) == (2, "")
    assert re.findall(r"--[a-z-]+", words)[-1] in outcome.err


RELATIONAL = "grandmother.pl --language grandmother.vsl --facts facts.pl"


@pytest.mark.parametrize("link", [os.symlink, os.link])
@pytest.mark.parametrize(
    ("words", "inputs"),
    [
        *(
            (f"{learner} t.csv --language l.vsl --save", "t.csv l.vsl more.vsl k.pl")
            for learner in ("learn", "learn --best-fit", "rules", "tree")
        ),
        (f"learn {RELATIONAL} --save", "grandmother.pl facts.pl"),
        ("learn --resume space.json --best-fit --save", "space.json"),
        ("learn t.csv --resume space.json --save", "t.csv"),
        ("teach space.json t.csv --save", "t.csv"),
        ("teach l.vsl t.csv --save", "t.csv l.vsl more.vsl k.pl"),
        ("export space.json --to prolog --output", "space.json"),
        ("report space.json --output", "space.json"),
        ("draw space.json --output", "space.json"),
        ("draw l.vsl --output", "l.vsl more.vsl k.pl"),
    ],
)
def test_no_output_overwrites_an_input(run, folder, link, words, inputs):
    for number, name in enumerate(inputs.split()):
        link(name, output := f"{number}.svg")
        outcome = run(*words.split(), output)
        assert outcome.code == 2
        assert re.search("is an input|would overwrite", outcome.err), name


def test_rough_spaces_do_not_overwrite_the_space_they_resume(run, folder):
    os.rename("space.json", "m.certain.json")
    assert (
        "is an input"
        in run("learn", "--resume", "m.certain.json", "--rough", "--save", "m.json").err
    )


def test_numbers_with_one_unit_are_real_and_codes_are_not(run, tmp_path):
    rows = [f"${n}.5,{n} kg,A{n},{n}{end},yes" for n, end in enumerate(["st", "nd", "rd"], 1)]
    (tmp_path / "t.csv").write_text("\n".join(["price,mass,code,rank,y", *rows]))
    notes = run("learn", tmp_path / "t.csv", "--json").json["notes"]
    assert "Inferred the language: price and mass are real; code and rank are nominal." in notes


def test_commands_name_only_options_and_prolog_modules_that_exist():
    for found in COMMANDS.values():
        options = {param.opts[0] for param in found.params} | {"TABLE"}
        for relation in (found.needs, found.excludes):
            assert {*relation, *" ".join(relation.values()).split()} <= options
        for module in found.prolog:
            assert (ROOT / "prolog" / "versionspace" / f"{module}.pl").is_file()


def test_a_misspelled_command_gets_the_nearest(run):
    assert "'learn'" in run("lern", "t.csv").err


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("learn t.csv --limit -1", "from 0 up, of at most 18 digits, nor 'all'"),
        ("learn t.csv --top 0", "from 1 up"),
        ("evaluate t.csv --seed 5,000,000,000", "from 0 to 4,294,967,295"),
        ("learn t.csv --budget " + "9" * 5000, "at most 18 digits"),
    ],
    ids=range(4),
)
def test_a_number_out_of_range_gets_the_range(run, words, message):
    outcome = run(*words.split())
    assert (outcome.code, message in outcome.err) == (2, True)
