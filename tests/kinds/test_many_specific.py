"""Users' kinds in which a value has many most specific constraints, or whose parents mislead."""

from itertools import product
from pathlib import Path
from random import Random

import pytest

from versionspace import InputError, Language, learn
from versionspace.bridge import call

PROGRAMS = """\
most_specific(Text, joins(Pieces)) :-
    atomic_list_concat([In, Out], '=>', Text),
    between(1, 3, Count),
    length(Pieces, Count),
    pieces(Pieces, In, Out).
pieces([], _, '').
pieces([Piece|Pieces], In, Out) :-
    atom_concat(First, Rest, Out),
    First \\== '',
    piece(Piece, In, First),
    pieces(Pieces, In, Rest).
piece(text(Text), _, Text).
piece(part(From, To), In, Text) :-
    sub_atom(In, Start, Length, _, Text),
    End is Start + Length,
    place(From, In, Start),
    place(To, In, End).
place(start(N), _, N).
place(end(N), In, At) :- atom_length(In, Length), N is Length - At.
place(space, In, At) :- sub_atom(In, At, 1, _, ' ').
parent(_, _) :- fail.
"""
WINDOWS = """\
most_specific(Text, Window) :- sub_atom(Text, _, 4, _, Part), atom_chars(Part, Window).
parent(Window, Looser) :- select(Letter, Window, any, Looser), Letter \\== any.
"""
ORDER = """\
more_general(General, Specific) :- maplist(allows, General, Specific).
allows(A, B) :- once(( A == any ; A == B )).
"""
JOIN = """\
generalize(Window, Text, Wider) :- most_specific(Text, Other), maplist(join, Window, Other, Wider).
join(A, B, C) :- ( A == B -> C = A ; C = any ).
"""
TERMS = """\
most_specific(Text, Term) :- term_to_atom(Term, Text).
more_general(General, Specific) :- varnumbers(General, Open), subsumes_term(Open, Specific).
generalize(Term, Text, Wider) :-
    term_to_atom(Other, Text),
    varnumbers(Term, Open),
    term_subsumer(Open, Other, Wider),
    nonvar(Wider),
    numbervars(Wider, 0, _).
"""


@pytest.fixture
def learned(tmp_path):
    def space_of(clauses, positives, negatives=()):
        (tmp_path / "k.pl").write_text(clauses)
        (tmp_path / "l.vsl").write_text('kind k from "k.pl"\nattribute x: k\n')
        signs = [(positives, "yes"), (negatives, "no")]
        rows = [{"x": x, "class": label} for values, label in signs for x in values]
        return learn(rows, Language.from_file(tmp_path / "l.vsl"))

    return space_of


def texts(boundary):
    return {hypothesis.to_json()["x"] for hypothesis in boundary}


def test_the_work_grows_with_the_constraints_and_not_with_their_square(learned):
    def inferences():
        return call("bridge", "statistics", "inferences")

    work = []
    for name in ["Ab Cdefg", "Ab Cdefghijklmnopq"]:
        start = inferences()
        space = learned(PROGRAMS, [first := f"{name}=>A. {name[3:]}"], ["a=>b"])
        count = len(list(space.S))
        space.add({"x": "Pine Sawyer=>P. Sawyer"}, True)
        assert texts(space.S) == {"joins([part(start(0),start(1)),text(.),part(space,end(0))])"}
        assert space.verdicts([{"x": first}, {"x": "Elm Oak=>Oak"}]) == ["positive", "negative"]
        work.append((count, inferences() - start))
    (few, little), (many, much) = work
    assert many > 2 * few
    assert much / many < 1.5 * little / few


@pytest.mark.parametrize("own", ["", ORDER, ORDER + JOIN], ids=["parents", "order", "join"])
@pytest.mark.parametrize("seed", range(3))
def test_windows_against_brute_force(learned, own, seed, mode_by_seed):
    rng = Random(seed)
    positives = ["".join(rng.choices("abcd", k=30)) for _ in range(3)]
    negatives = ["".join(rng.choices("abcd", k=6)) for _ in range(3)]

    def allows(window, other):
        return all(a in ("any", b) for a, b in zip(window, other, strict=True))

    def covers(window, text):
        return any(allows(window, text[at : at + 4]) for at in range(len(text) - 3))

    members = [
        window
        for window in product([*"abcd", "any"], repeat=4)
        if all(covers(window, text) for text in positives)
        and not any(covers(window, text) for text in negatives)
    ]
    space = learned(WINDOWS + own, positives, negatives)
    for boundary, beats in [(space.S, lambda a, b: allows(b, a)), (space.G, allows)]:
        best = [h for h in members if not any(o != h and beats(o, h) for o in members)]
        assert texts(boundary) == {f"[{','.join(window)}]" for window in best}
    assert space.size == len(members)


@pytest.mark.parametrize("positives", [["sin(x)*sin(x)", "(x+1)*(x+1)"], ["x*x"]])
def test_an_order_whose_parents_always_fail_never_converges(learned, positives):
    space = learned(TERMS + "parent(_, _) :- fail.", positives, ["x+1"])
    assert space.status == "open"
    assert space.classify({"x": "x*y"}).verdict == "unknown"
    assert "Define specialize/4" in space.G.first(None).obstacle


def test_parents_that_skip_a_generalization_are_refused(learned):
    with pytest.raises(InputError, match=r"k\.pl:9: parent/2 does not lead from x\*x to"):
        _ = learned(TERMS + "parent(a, b).", ["x*x", "y*y"], ["x+1"]).status


def test_a_long_G_of_a_kind_that_specializes_itself(learned):
    """G has the minimal sets of places that tell the positive from every negative."""
    rng = Random(0)
    negatives = ["".join(rng.choices("01", k=14)) for _ in range(6)]
    hitting = {
        places
        for places in product("1x", repeat=14)
        if all(("1", "0") in zip(places, word, strict=True) for word in negatives)
    }
    minimal = {
        "".join(places)
        for places in hitting
        if not any(
            (*places[:at], "x", *places[at + 1 :]) in hitting
            for at in range(14)
            if places[at] == "1"
        )
    }
    assert len(minimal) > 32
    bits = Path(__file__).parents[2] / "examples/gallery/bits.pl"
    assert texts(learned(bits.read_text(), ["1" * 14], negatives).G) == minimal


def test_many_parents_that_do_not_combine_are_counted(learned):
    clubs = """\
most_specific(Name, person(Name)).
parent(person(_), club(N)) :- between(1, 20, N).
more_general(club(_), person(_)).
specialize(_, Person, _, Person).
"""
    assert learned(clubs, ["ann"]).size == 1 + 20 + 1


def test_G_is_found_from_above_where_parents_are_slow_to_climb(learned):
    multiples = """\
most_specific(Text, N) :- atom_number(Text, N).
parent(N, M) :- between(2, N, Factor), N mod Factor =:= 0, M is N // Factor, M > 1.
more_general(M, N) :- N mod M =:= 0.
generalize(N, Text, M) :- atom_number(Text, K), M is gcd(N, K), M > 1.
specialize(General, N, Text, M) :-
    atom_number(Text, K),
    ( General == ? -> Base = 1 ; Base = General ),
    between(2, 20, Factor), M is Base * Factor, N mod M =:= 0, K mod M =\\= 0.
"""
    assert texts(learned(multiples, ["720720"], ["60"]).G) == {"7", "8", "9", "11", "13"}
