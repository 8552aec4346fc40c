"""Every mistake gets its place and a remedy. In the cases, ‸ stands before the word at fault."""

import pytest

from versionspace.errors import InputError
from versionspace.language import Language

COLUMNS = """\
column x: integer
column y: real
column wet: boolean
column day: date
column town: nominal
column labels: tags
column color: nominal { red, blue, town }
column size: ordinal { small, large }
column grade: ordinal { large, small }
column spot: record { east: real }
"""

SYNTAX = [
    ("‸atribute sky: nominal", 'Did you mean "attribute"?'),
    ("‸labelled: yes", "starts no statement"),
    ("‸sky,wind,play\nSunny,Weak,yes", "A statement starts with attribute"),
    ("‸// comment", "a comment with #"),
    ("‸}", "A statement starts with"),
    ("attribute sky ‸nominal", "attribute NAME: KIND"),
    ("attribute air ‸temp: real", "double quotes"),
    ("attribute sky:‸\nattribute x: real", "ends too early"),
    ("attribute sky‸", "ends too early"),
    ("attribute sky: nominal ‸{ a, b", "never closed"),
    ("attribute sky: nominal ‸{ a, b\nattribute x: real", "never closed"),
    ("attribute sky: nominal ‸{ a, b,\nlabel play: yes", "never closed"),
    ("attribute sky: nominal { a ‸b }", "separate the values"),
    ("attribute sky: nominal { a,‸, b }", "separate the values"),
    ("attribute sky: nominal { ‸$$ }", "double quotes"),
    ("attribute sky: nominal { a‸; b }", "Commas or line breaks"),
    ("attribute sky: nominal { a‸，b }", "plain comma"),
    ("attribute sky: nominal { ‸? }", "missing value"),
    ("attribute sky: nominal { ‸“very hot” }", "straight double quotes"),
    ("attribute sky: nominal { ‸« chaud » }", "straight double quotes"),
    ("attribute sky: nominal { ‸'hot' }", "straight double quotes"),
    ("attribute sky: nominal { l‸’été }", "straight double quotes"),
    ('attribute sky: nominal { ‸"hot }', "quotes are never closed"),
    ("attribute sky: nominal ‸[a, b]", "braces"),
    ("attribute sky: nominal ‸(a, b)", "braces"),
    ("attribute sky: nominal a‸, b", "braces"),
    ("attribute sky: ‸{ a, b }", "nominal { a, b }"),
    ("attribute x: integer 0-10‸\n", "integer 0..10"),
    ("attribute x: integer 0‸…10", "two full stops"),
    ("attribute x: real attribute ‸y: real", "a line of its own"),
    ("attribute x: nominal { a } ‸attribute y: real", "a line of its own"),
    ("attribute x: real\nlabel play ‸= yes", "label COLUMN: VALUE"),
    ("attribute x: real\nlabel class: ‸+", "double quotes"),
    ("either { attribute x: real }‸", "or { ATTRIBUTES }"),
    ("either ‸{ attribute x: real", "never closed"),
]
KINDS = [
    ("attribute sky: ‸nominl { a }", 'Did you mean "nominal"?'),
    ("attribute x: ‸float", 'Did you mean "real"?'),
    ("kind shape: nominal\nattribute x: ‸shap", 'Did you mean "shape"?'),
    ("attribute x: ‸ordinal", "ordinal { small"),
    ("attribute x: ‸nominal {}", "cannot be empty"),
    ("attribute x: ‸real 0..1", "Write it as real"),
    ("attribute x: ‸boolean { y, n }", "Write it as boolean"),
    ("attribute x: nominal { a, b, ‸a }", "declared twice"),
    ('attribute x: nominal { é, ‸"e\u0301" }', "declared twice"),
    ('attribute x: nominal { a, ‸"?" }', "missing value"),
    ('attribute x: taxonomy { a { ‸"" } }', "missing value"),
    ("attribute x: nominal { ‸a { b } }", "Only a taxonomy"),
    ("attribute x: nominal { ‸10:30 }", "double quotes"),
    ("attribute x: integer ‸10..0", "0..10"),
    ("attribute x: integer 0..‸1.5", "not a whole number"),
    ("attribute x: integer 0..‸" + "9" * 5000, "15 digits"),
    ("attribute x: taxonomy { a { ‸a } }", "under itself"),
    ("attribute x: taxonomy { a { b }, b { c { ‸a } } }", "under itself"),
    ("attribute x: taxonomy { ‸a {} }", "no values"),
    ("attribute x: record { ‸a }", "has no kind"),
    ("attribute x: record { a: real, ‸a: real }", "declared twice"),
    ("attribute ‸x: group of real", "from { first, second }"),
    ("attribute ‸x: group of real from { a, b, c, d, e, f, g }", "2 to 6"),
    ("attribute x: group of real from { a, ‸a }", "declared twice"),
    ("attribute x: group of ‸group of real from { a, b }", "in a record"),
    ("attribute x: real from { a, ‸b }", "group of KIND"),
    ("kind k: real\nkind ‸k: real", "The first is in line 1"),
    ("kind k: record { inner: ‸k }", "kinds above it"),
    ("kind k: nominal\nattribute x: ‸k { a }", "name alone"),
    ('kind k from ‸"absent.pl"', "There is no file"),
]
STATEMENTS = [
    ("‸", "no attributes"),
    ("column x: real‸", "no attributes"),
    ("attribute x: real\nattribute ‸x: real", "The first is in line 1"),
    ("attribute x: record { a: real }\nattribute ‸x.a: real", '"x.a" is declared twice'),
    ("attribute x: real\nlabel ‸x: 1", "must not see the answer"),
    ("column x: real\nattribute big = x > 1\nlabel ‸x: 1", 'the attribute "big"'),
    ("attribute x: real\nlabel a: 1\n‸label b: 1", "one label"),
    ("attribute x: real\n‸label", "incomplete"),
    ('attribute x: real\n‸label a: "?"', "incomplete"),
    ("attribute x: real\nlimit ‸constraint 2", 'Did you mean "constraints"?'),
    ("attribute x: real\nlimit ‸literals 2", "can limit its constraints"),
    ("attribute x: real\nlimit constraints ‸0", "1 or more"),
    ("attribute x: real\nlimit constraints 1\nlimit ‸constraints 2", "declared twice"),
    ("‸either { attribute x: real } or { column y: real }", "alternative 2 has no attributes"),
    ("either { attribute x: real } or { attribute ‸x: real }", "declared twice"),
    ("either { limit ‸constraints 1 } or { attribute x: real }", "whole language"),
    ('include ‸"absent.vsl"', "There is no file"),
    ('include ‸"."', "There is no file"),
    ('include ‸"a\0b"', "There is no file"),
]
RELATIONS = [
    ("target t(p)\nrelation ‸leaf-edge(+p, #edge)", "Write leaf_edge"),
    ("target t(p)\nrelation ‸leaf-edge(p, smooth)", "Write leaf_edge"),
    ("target ‸Eastbound(p)\nrelation r(+p)", "Write eastbound"),
    ("target t(p)\nrelation r(‸p)", "+TYPE is an input"),
    ("target t(p)\nrelation r(+p)\nlimit variables 1 of ‸q", "no type"),
    ("target t(p)‸.\nrelation r(+p)", "target NAME(TYPE"),
    ("relation ‸r(+p)", "no target"),
    ("target ‸t(p)", "no relations"),
    ("target t(p)\ntarget ‸u(p)\nrelation r(+p)", "one target"),
    ("target t(p, p)\nrelation r(+p)\nlimit variables ‸1 of p", "Write 2 or more"),
    ("target t(p)\nrelation r(+p)\nrelation ‸r(+p)", "same modes"),
    ("target t(p)\nrelation r(+p)\nattribute ‸x: real", "reads facts, not columns"),
    ("target t(p)\nrelation r(+p)\n‸label a: b", "pos and neg"),
    ("target t(p)\nrelation r(+p)\nlimit ‸constraints 2", "can limit its literals"),
]
EXPRESSIONS = [
    ("= ‸colr = red", 'Did you mean "color"?'),
    ("= ‸x-y", "x - y"),
    ("= x < ‸z", "no attribute or column"),
    ("= ‸a + 1", "above it"),
    ("= ‸spot + 1", "is a record"),
    ("= color = ‸rde", 'nearest value is "red"'),
    ("= color in { red, ‸bleu }", 'nearest value is "blue"'),
    ("= town = ‸Paris", 'quotes: "Paris"'),
    ('= town = ‸"?"', "missing value"),
    ("= color = ‸town", "both an attribute and a value"),
    ('= "town" = ‸"color"', "both an attribute and a value"),
    ("= wet = ‸t\ncolumn t: boolean", "above it"),
    ("= ‸town + 1", "integer or real"),
    ("= ‸size + 1", "rank(NAME)"),
    ("= ‸wet + 1", "count("),
    ("= ‸day + 1", "days between"),
    ("= wet and ‸x", "takes conditions"),
    ("= count(wet, ‸town)", "takes conditions"),
    ("= x ‸= town", "a number cannot be compared with text"),
    ("= color ‸< blue", "not in one order"),
    ("= size ‸< grade", "not in one order"),
    ("= size ‸= color", "no value in common"),
    ("= ‸labels = urgent", "tags"),
    ("= day < ‸2023-02-30", "not a date"),
    ("= day < ‸2023", "not a date"),
    ("= wet = ‸2", "true or false"),
    ("= x > ‸1e999", "not a number"),
    ("= ‸1 + 2", "same for every example"),
    ("= ‸sqrt(x)", "no function"),
    ("= ‸abs(x, y)", "abs(NUMBER)"),
    ("= rank(‸color)", "ordinal"),
    ("= 1 < x ‸< 5", "Join two comparisons"),
    ("= wet ‸&& wet", "and, or and not"),
    ("= x ‸% 2", "mod"),
    ("= ‸(x + 1", "never closed"),
    ("= x ‸y", "An expression reads like"),
    (": prefix = ‸town", "KIND from COLUMN"),
]
STATED_KINDS = [
    ("attribute ‸a: integer = x / 2", "State real"),
    ("attribute ‸a: real = x > 2", "State boolean"),
    ("attribute ‸a: subset { 0, 1 } = count(wet, x > 1)", "each of 0..2"),
    ("attribute ‸a: subset { 0, 1 } = x", "any whole number"),
]
CASES = [
    *SYNTAX,
    *KINDS,
    *STATEMENTS,
    *RELATIONS,
    *((f"{COLUMNS}attribute a {text}", remedy) for text, remedy in EXPRESSIONS),
    *((COLUMNS + text, remedy) for text, remedy in STATED_KINDS),
]


def message(text):
    with pytest.raises(InputError) as caught:
        Language.parse(text)
    return str(caught.value)


@pytest.mark.parametrize(
    ("marked", "phrase"), CASES, ids=[text.removeprefix(COLUMNS)[:70] for text, _ in CASES]
)
def test_a_mistake_gets_its_place_and_remedy(marked, phrase):
    lines = marked[: marked.index("‸")].split("\n")
    text = message(marked.replace("‸", ""))
    problem, _, caret, remedy = text.split("\n")
    assert problem.startswith(f"line {len(lines)}, column {len(lines[-1]) + 1}: "), text
    assert caret == " " * (4 + len(lines[-1])) + "^"
    assert phrase in problem or phrase in remedy, text


def test_the_caret_allows_for_wide_letters_and_combining_marks():
    assert message("attribute 天気q\u0303: x").split("\n")[2] == " " * (4 + 10 + 4 + 1 + 2) + "^"


def test_a_long_line_is_cut_around_the_mistake():
    values = ", ".join(f"v{number}" for number in range(2000))
    _, line, caret, _ = message(f"attribute x: nominal {{ {values}, v7, {values} }}").split("\n")
    assert len(line) < 130
    assert line[caret.index("^") :].startswith("v7, v0")


@pytest.mark.parametrize("text", ['attribute x: "\x1b[2J"', "attribute x: \x1b[2J"])
def test_control_characters_do_not_reach_the_terminal(text):
    assert "\x1b" not in message(text)
