"""Small tables at the corners of the four promises, with their answers worked out by hand."""

import pytest

from versionspace import Language, VersionSpace, learn

pytestmark = pytest.mark.usefixtures("every_mode")


def rows(text):
    header, *lines = (line.split(",") for line in text.split())
    return [dict(zip(header, line, strict=True)) for line in lines]


def texts(hypotheses):
    return sorted(map(str, hypotheses))


def test_g_excludes_a_negative_that_lacks_a_number():
    space = learn(rows("rain,soil,grows 700,clay,yes 800,clay,yes ?,sand,no"))
    assert texts(space.G) == ["rain is known", "soil = clay"]
    assert {"rain": {"known": True}} in [member.to_json() for member in space.G]
    assert space.hypothesis("rain is known") in space
    assert list(space.query("g([rain=X])", style="text")) == [{"X": "known(true)"}]


def test_an_attribute_that_is_left_out_has_no_effect():
    table = rows("color,size,refund,y red,big,?,yes blue,big,?,no green,small,5,no")
    space = learn(table)
    assert texts(space.G) == ["color = red"]
    assert space.verdicts(table) == ["positive", "negative", "negative"]


def test_a_set_can_always_gain_a_new_value():
    space = learn(rows("a,y red,yes ?,no"), Language.parse("attribute a: subset"))
    assert (space.status, space.classify({"a": "blue"}).verdict) == ("open", "unknown")
    assert (list(space.G), space.G.is_endless) == ([], True)
    assert (space.size, space.count().over_values_seen) == (1, True)


def test_a_tolerance_leaves_room_for_a_new_value():
    space = learn(rows("a,y red,yes ?,yes green,no"), tolerate=(1, 0))
    found = space.classify({"a": "blue"})
    assert (space.status, found.verdict, found.over_values_seen) == ("open", "unknown", True)
    assert texts([found.covering, found.excluding]) == ["a = blue", "a = red"]


def test_a_missing_member_leaves_a_group_excluded():
    space = VersionSpace(Language.parse("attribute g: group of nominal {aa, bb} from {m, n}"))
    space.add({"m": "aa", "n": "aa"}, False)
    space.add({"m": "aa", "n": "bb"}, False)
    found = space.classify({"m": "aa", "n": None})
    assert (found.verdict, found.votes_for, found.votes_against) == ("negative", 0, 2)


def test_a_negative_never_revives_a_tolerant_space():
    language = Language.parse("attribute x: nominal\nattribute z: nominal")
    table = rows("x,z,y red,aaa,yes ?,aaa,yes red,aaa,no blue,bbb,no")
    space = VersionSpace(language, tolerate=(1, 0))
    for row in table:
        space.add(row, row["y"] == "yes")
        assert space.status == "open"
    assert texts(space.S) == ["x = blue and z = aaa"]
    assert texts(learn(table, language, tolerate=(1, 0)).S) == texts(space.S)


def test_a_range_that_may_miss_its_positives_can_lie_anywhere():
    space = learn(rows("x,y 5,yes ?,yes 5,no"), tolerate=(1, 0))
    assert (space.status, texts(space.G)) == ("open", ["x < 5", "x > 5"])
    space = learn(rows("x,y 0,yes ?,yes 1,no -1,no"), tolerate=(1, 0))
    assert space.classify({"x": 0}).verdict == "unknown"


def test_a_range_is_left_out_while_the_only_positive_may_be_missed():
    language = Language.parse("attribute c: nominal { aa, bb }\nattribute x: integer")
    space = learn(rows("c,x,y aa,0,no bb,3,no bb,?,yes"), language, tolerate=(1, 0))
    assert (space.status, space.size, texts(space.G)) == ("converged", 1, ["∅"])


def test_a_trace_has_the_values_of_the_whole_table():
    steps = list(learn(rows("leaf,soil,grows round,wet,no long,dry,no round,dry,yes")).trace())
    assert [texts(step.G.members) for step in steps] == [
        ["leaf = long", "soil = dry"],
        ["leaf = long and soil = wet", "leaf = round and soil = dry"],
        ["leaf = round and soil = dry"],
    ]
    assert [(step.size, step.over_values_seen) for step in steps] == [
        (6, True),
        (3, True),
        (1, False),
    ]


def test_a_trace_says_which_candidates_were_passed_over():
    *_, last = learn(rows("a,b,c,y x,x,x,yes z,z,x,no x,z,z,no")).trace()
    assert [(c.what, str(c.hypothesis), str(c.rival)) for c in last.G_changes] == [
        ("went", "a = x", "None"),
        ("passed_over", "a = x and b = x", "b = x"),
        ("came", "a = x and c = x", "None"),
    ]
