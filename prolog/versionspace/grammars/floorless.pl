:- module(vs_grammar_floorless,
          [ floorless_axis/3            % +Kind, +Values, -Axis
          ]).

/** <module> The forms that can be in G before any positive, found from the start down */

:- use_module(library(apply), [foldl/4, include/3, maplist/3]).
:- use_module(library(assoc), [assoc_to_list/2, empty_assoc/1, get_assoc/3, put_assoc/4]).
:- use_module(library(lists), [member/2]).
:- use_module(library(ordsets), [ord_subtract/3]).
:- use_module('../protocol/descent').
:- use_module('../protocol/kind').
:- use_module(order).

%!  floorless_axis(+Kind, +Values, -Axis) is det.
%
%   Axis is the boundary of kind_axes/5 before any positive. It has the forms that are most general
%   among those that exclude the same Values. Each is found by specializing another such form.

floorless_axis(Kind, Values, Axis) :-
    % Each value alone brings about as many forms as the first, so a long list is refused at once.
    (   Values = [First|_]
    ->  children(Kind, (?)-[First], Forms),
        maplist(length, [Forms, Values], [Each, Count]),
        few_enough(Each * Count // 2)
    ;   true
    ),
    empty_assoc(None),
    descended([(?)-Values], Kind, Values, 0, None, Found),
    assoc_to_list(Found, Nodes),
    linked_axis(Nodes, Axis).

children(kind(_, Grammar), General-Covered, Children) :-
    findall(Form,
            ( member(Value, Covered),
              narrower_forms(Grammar, General, [], Value, Forms),
              member(Form, Forms)
            ),
            Repeated),
    sort(Repeated, Children).

% Found maps each form to the values that it covers, and the forms that it was found from.
descended([], _, _, _, Found, Found).
descended([Parent|Agenda0], Kind, Values, Count0, Found0, Found) :-
    children(Kind, Parent, Children),
    length(Children, More),
    Count is Count0 + More,
    few_enough(Count),
    foldl(discovered(Kind, Values, Parent), Children, Agenda0-Found0, Agenda-Found1),
    descended(Agenda, Kind, Values, Count, Found1, Found).

discovered(Kind, Values, General-Candidates, Form, Agenda0-Found0, Agenda-Found) :-
    (   get_assoc(Form, Found0, Covered-Above)
    ->  Agenda = Agenda0,
        put_assoc(Form, Found0, Covered-[General|Above], Found)
    ;   include(kind_covers(Kind, Form), Candidates, Covered),
        ord_subtract(Values, Covered, Excluded),
        \+ has_parent_excluding(Kind, Excluded, Form)
    ->  Agenda = [Form-Covered|Agenda0],
        put_assoc(Form, Found0, Covered-[General], Found)
    ;   Agenda-Found = Agenda0-Found0
    ).
