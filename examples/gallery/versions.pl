% A range of versions, such as range(from([1,2]), before([2,0])). Between 1.2 and 1.3 lie 1.2.1,
% 1.2.1.1 and so on, so no range has a parent: the kind compares, generalizes and specializes by
% itself. Lists of numbers compare as versions do.

most_specific(Text, range(from(V), up_to(V))) :- version(Text, V).

more_general(range(Low1, High1), range(Low2, High2)) :- looser(Low1, Low2), looser(High1, High2).

% An end moves out just far enough to let the version in.
generalize(range(Low, High), Text, Wider) :-
    version(Text, V),
    ( admits(Low, V) -> Wider = range(Low, up_to(V)) ; Wider = range(from(V), High) ).

% The end on the version's side of Specific moves in just far enough to keep it out.
specialize(General, range(Lowest, _), Text, Narrower) :-
    ( General = range(Low, High) -> true ; Low = any, High = any ),
    version(Text, V),
    ( admits(Lowest, V) -> Narrower = range(Low, before(V)) ; Narrower = range(after(V), High) ).

% For questions: each end, and the releases that differ from it by one.
propose_value(range(Low, High), Text) :-
    member(End, [Low, High]),
    End =.. [_, V],
    (   Near = V
    ;   append(Same, [N|_], V),
        member(Step, [1, -1]), M is N + Step, M >= 0,
        append(Same, [M], Near)
    ),
    atomic_list_concat(Near, '.', Text).

printed_as(range(Low, High), Text) :-
    findall(Part, ( member(End, [Low, High]), end_text(End, Part) ), Parts),
    atomic_list_concat(Parts, ',', Text).

end_text(End, Text) :-
    member(End-Sign, [from(V)-(>=), after(V)-(>), up_to(V)-(<=), before(V)-(<)]),
    atomic_list_concat(V, '.', Dotted),
    atom_concat(Sign, Dotted, Text).

admits(any, _).
admits(from(End), V) :- V @>= End.
admits(after(End), V) :- V @> End.
admits(up_to(End), V) :- V @=< End.
admits(before(End), V) :- V @< End.

looser(End, End).
looser(Loose, Tight) :- Tight =.. [_, V], admits(Loose, V).

version(Text, V) :- atomic_list_concat(Parts, '.', Text), maplist(atom_number, Parts, V).

sample('1.2').
sample('1.10.3').
sample('2.0').
