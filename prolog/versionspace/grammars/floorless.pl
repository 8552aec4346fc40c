:- module(vs_grammar_floorless,
          [ floorless_axis/3            % +Grammar, +Values, -Axis
          ]).

/** <module> The forms that can be in G before any positive, found from the start down */

:- use_module(library(apply), [foldl/4, include/3, maplist/3]).
:- use_module(library(assoc), [assoc_to_list/2, get_assoc/3, list_to_assoc/2, put_assoc/4]).
:- use_module(library(lists), [member/2, nth1/3]).
:- use_module(library(ordsets), [ord_subtract/3]).
:- use_module(library(pairs), [pairs_values/2]).
:- use_module(order).

%!  floorless_axis(+Grammar, +Values, -Axis) is det.
%
%   Axis is the boundary of kind_axes/5 before any positive. It has the forms that are most general
%   among those that exclude the same Values. Each is found by specializing another such form.

floorless_axis(Grammar, Values, Axis) :-
    % Each value alone brings about as many forms as the first, so a long list is refused at once.
    (   Values = [First|_]
    ->  narrower_forms(Grammar, ?, [], First, Forms),
        maplist(length, [Forms, Values], [Each, Count]),
        few_enough(Each * Count // 2)
    ;   true
    ),
    list_to_assoc([], None),
    descended([(?)-Values], Grammar, Values, 0, None, Found),
    assoc_to_list(Found, Nodes),
    findall(Rank-Node, ( member(Node, Nodes), Node = _-(Covered-_), rank(Covered, Rank) ), Ranked),
    keysort(Ranked, Sorted),
    pairs_values(Sorted, Widest),
    findall(Form-Place, nth1(Place, Widest, Form-_), Numbered),
    list_to_assoc([(?)-0|Numbered], Places),
    maplist(option(Places), Widest, Axis).

rank(Covered, Rank) :-
    length(Covered, Count),
    Rank is -Count.

option(Places, Form-(Covered-Above), option(Form, 1, Parents, only_covers(Covered))) :-
    findall(Place, ( member(General, Above), get_assoc(General, Places, Place) ), Parents).

% Found maps each form to the values that it covers, and the forms that it was found from.
descended([], _, _, _, Found, Found).
descended([General-Covered|Agenda0], Grammar, Values, Count0, Found0, Found) :-
    findall(Form,
            ( member(Value, Covered), narrower_forms(Grammar, General, [], Value, Forms),
              member(Form, Forms)
            ),
            Repeated),
    sort(Repeated, Narrower),
    length(Narrower, More),
    Count is Count0 + More,
    few_enough(Count),
    foldl(discovered(Grammar, Values, General-Covered), Narrower, Agenda0-Found0, Agenda-Found1),
    descended(Agenda, Grammar, Values, Count, Found1, Found).

discovered(Grammar, Values, General-Candidates, Form, Agenda0-Found0, Agenda-Found) :-
    (   get_assoc(Form, Found0, Covered-Above)
    ->  Agenda = Agenda0,
        put_assoc(Form, Found0, Covered-[General|Above], Found)
    ;   include(covers(Grammar, Form), Candidates, Covered),
        ord_subtract(Values, Covered, Excluded),
        \+ ( form_parent(Grammar, Form, Parent),
             Parent \== ?,
             \+ ( member(Value, Excluded), covers(Grammar, Parent, Value) )
           )
    ->  Agenda = [Form-Covered|Agenda0],
        put_assoc(Form, Found0, Covered-[General], Found)
    ;   Agenda-Found = Agenda0-Found0
    ).

covers(Grammar, Form, Value) :-
    Value \== ?,
    form_derives(Grammar, Form, Value).
