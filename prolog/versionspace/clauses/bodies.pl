:- module(vs_bodies,
          [ opened/3,                   % +Setting, +Body, -Open
            body_size/2,                % +Body, -Size
            is_threshold/1,             % +Note
            on_head/1,                  % +Note
            open_parts/2,               % +Open, -Parts
            last_part/2,                % +Open, -Part
            canonical/3,                % +Setting, +Open, -Body
            spelling_keys/3,            % +Setting, +Body, -Keys
            may_come_last/4,            % +Setting, +Keys, +Literals, +Added
            reduced/3,                  % +Setting, +Body, -Reduced
            embedded/2,                 % +Open, +Body
            embedded_literals/2,        % ?Literals, +Targets
            level_in/4,                 % +Body, +Term, +Side, -Level
            body_subsumes/3             % +Setting, +General, +Specific
          ]).
:- set_prolog_flag(optimise, true).

/** <module> Clause bodies: their one spelling, and theta-subsumption

A _body_ is the ground term `body(Literals, Notes)`. A literal is
`Name-Arguments`, and an argument is `#(Constant)` or the number of a variable.
The head's variables come first, from 1; heads.pl says how two become one.
Notes is an ordered set of `Variable-Note`: in a clause its thresholds, each
`Side-Level` as in boxes.pl.

An _open_ body has Prolog variables in place of all but the head's.
*/

:- use_module(library(apply), [exclude/3, foldl/5, include/3, maplist/3, partition/4]).
:- use_module(library(lists), [append/3, last/2, member/2]).
:- use_module(boxes).
:- use_module(heads).
:- use_module(setting).

%!  opened(+Setting, +Body, -Open) is det.

opened(Setting, body(Literals0, Notes0), body(Literals, Notes)) :-
    setting_arity(Setting, Arity),
    open_literals(Literals0, Arity, Table, Literals),
    open_notes(Notes0, Arity, Table, Notes).

open_literals([], _, _, []).
open_literals([Name-Closed|Literals], Arity, Table, [Name-Arguments|Open]) :-
    open_arguments(Closed, Arity, Table, Arguments),
    open_literals(Literals, Arity, Table, Open).

open_arguments([], _, _, []).
open_arguments([Closed|Rest], Arity, Table, [Argument|Arguments]) :-
    (   integer(Closed),
        Closed > Arity
    ->  memberchk(Closed-Argument, Table)
    ;   Argument = Closed
    ),
    open_arguments(Rest, Arity, Table, Arguments).

open_notes([], _, _, []).
open_notes([Closed-Note|Notes], Arity, Table, [Variable-Note|Open]) :-
    open_arguments([Closed], Arity, Table, [Variable]),
    open_notes(Notes, Arity, Table, Open).

%!  is_threshold(+Note) is semidet.
%!  on_head(+Note) is semidet.
%
%   The second is for a note of an open body.

is_threshold(_-(_-_)).

on_head(Variable-_) :-
    nonvar(Variable).

%!  body_size(+Body, -Size) is det.
%
%   Size counts literals and thresholds.

body_size(body(Literals, Thresholds), Size) :-
    body_length(Literals, Count),
    length(Thresholds, Ends),
    Size is Count + Ends.

%!  last_part(+Open, -Part) is det.
%
%   Part is the one of open_parts/2 that holds the last literal.

last_part(Open, Part) :-
    Open = body(Literals, _),
    last(Literals, Added),
    open_parts(Open, Parts),
    member(Part, Parts),
    Part = body(Linked, _),
    last(Linked, Last),
    Last == Added,
    !.

%!  open_parts(+Open, -Parts) is det.
%
%   Parts are the open bodies that share no variable but the head's, so that each
%   holds or fails on its own. The notes on the head make a part without literals.

open_parts(body(Literals, Notes), Parts) :-
    partition(on_head, Notes, OnHead, Local),
    (   OnHead == []
    ->  Parts = Linked
    ;   Parts = [body([], OnHead)|Linked]
    ),
    linked_parts(Literals, Local, Linked).

linked_parts([], _, []).
linked_parts([First|Rest], Notes, [body([First|Linked], Own)|Parts]) :-
    term_variables(First, Start),
    linked(Start, Rest, Variables, Linked, Others),
    include(shares(Variables), Notes, Own),
    linked_parts(Others, Notes, Parts).

linked(Known, Literals, Variables, Linked, Others) :-
    partition(shares(Known), Literals, Sharing, Apart),
    term_variables(Known-Sharing, More),
    (   ( Apart == [] ; More == Known )
    ->  Variables = More, Linked = Sharing, Others = Apart
    ;   linked(More, Literals, Variables, Linked, Others)
    ).

shares(Variables, Term) :-
    term_variables(Term, Own),
    member(Variable, Own),
    member(Other, Variables),
    Variable == Other,
    !.

%!  canonical(+Setting, +Open, -Body) is semidet.
%
%   Body is the one spelling of all the variants of Open: of the orders in which
%   every input is bound before its use, the least. It stays with the newest
%   variable as long as it can, so tests come early and parts stay together.
%   Fails if there is no such order.

canonical(Setting, body(Stated, Notes0), body(Literals, Notes)) :-
    setting_arity(Setting, Arity),
    solved(Arity, Stated, Equations, Literals0),
    maplist(with_inputs(Setting), Literals0, Waiting),
    findall(Keys-Sorted,
            ( ordered(Waiting, Notes0, Arity, Keys),
              sort(Notes0, Sorted)
            ),
            Spellings),
    sort(Spellings, [Least-Notes|_]),
    maplist(arg(3), Least, Ordered),
    append(Equations, Ordered, Literals).

solved(Arity, Literals, Equations, Others) :-
    (   memberchk((=)-_, Literals)
    ->  head_variables(Arity, Literals, Variables),
        head_equations(Variables, Equations),
        substituted(Equations, Literals, Others)
    ;   Equations = [],
        Others = Literals
    ).

with_inputs(Setting, Literal, Literal-Choices) :-
    literal_inputs(Setting, Literal, Choices).

ordered([], _, _, []).
ordered([First|Others], Notes, Count0, [Key|Keys]) :-
    Waiting = [First|Others],
    ready_keys(Waiting, Count0, Keyed),
    keysort(Keyed, Sorted),
    Sorted = [Key-_|_],
    tied(Sorted, Key, Tied),
    next_item(Tied, Waiting, Notes, Item),
    without(Waiting, Item, Rest),
    Key = key(_, New, Literal),
    Item = Literal-_,
    Count is Count0 + New,
    ordered(Rest, Notes, Count, Keys).

tied([Key-Item|Keyed], Key, [Item|Items]) :-
    !,
    tied(Keyed, Key, Items).
tied(_, _, []).

% Literals that tie are each tried first. Of those that are alike with all that is linked to them,
% as in has_car(T, A), has_car(T, B), has_car(T, C), one will do: every order takes factorial time.
next_item(Tied, Waiting, Notes, Item) :-
    (   Tied = [_, _, _|_]
    ->  maplist(surroundings(Waiting, Notes), Tied, Described),
        append(_, [Shape-Item|Later], Described),
        \+ ( member(Other-_, Later), Other =@= Shape )
    ;   member(Item, Tied)
    ).

surroundings(Waiting, Notes, Item, shape(Item, Linked, Own)-Item) :-
    term_variables(Item, Start),
    linked(Start, Waiting, Variables, Linked, _),
    include(shares(Variables), Notes, Own).

ready_keys([], _, []).
ready_keys([Item|Items], Count, Keyed) :-
    ( ready_key(Item, Count, Key) -> Keyed = [Key-Item|Rest] ; Keyed = Rest ),
    ready_keys(Items, Count, Rest).

% Count variables have their numbers so far. Fails if the literal still lacks an input.
ready_key((Name-Arguments)-Choices, Count, key(Age, New, Name-Numbered)) :-
    member(Inputs, Choices),
    ground(Inputs),
    !,
    newest(Arguments, 0, Newest),
    copy_term(Arguments, Numbered),
    numbered(Numbered, Count, Last),
    Age is -Newest,
    New is Last - Count.

newest([], Newest, Newest).
newest([Argument|Arguments], Newest0, Newest) :-
    (   integer(Argument),
        Argument > Newest0
    ->  newest(Arguments, Argument, Newest)
    ;   newest(Arguments, Newest0, Newest)
    ).

numbered([], Count, Count).
numbered([Argument|Arguments], Count0, Count) :-
    (   var(Argument)
    ->  Argument is Count0 + 1,
        numbered(Arguments, Argument, Count)
    ;   numbered(Arguments, Count0, Count)
    ).

without([First|Items], Item, Rest) :-
    (   First == Item
    ->  Rest = Items
    ;   Rest = [First|Later],
        without(Items, Item, Later)
    ).

%!  spelling_keys(+Setting, +Body, -Keys) is det.
%!  may_come_last(+Setting, +Keys, +Literals, +Added) is semidet.
%
%   Keys are those by which canonical/3 put Body in order, and Literals are those of the open
%   Body. The second fails if canonical/3 would put Added before one of Literals.

spelling_keys(Setting, Body, Keys) :-
    opened(Setting, Body, body(Literals, _)),
    exclude(is_equation, Literals, Others),
    setting_arity(Setting, Arity),
    foldl(numbered_key, Others, Keys, Arity, _).

numbered_key(Literal, Count0-Key, Count0, Count) :-
    ready_key(Literal-[[]], Count0, Key),
    Key = key(_, New, Literal),
    Count is Count0 + New.

may_come_last(Setting, Keys, Literals, Added) :-
    with_inputs(Setting, Added, Item),
    \+ comes_earlier(Keys, Literals, Item).

comes_earlier([Count-Key|Keys], [Literal|Literals], Item) :-
    (   is_equation(Literal)
    ->  comes_earlier([Count-Key|Keys], Literals, Item)
    ;   ready_key(Item, Count, Own),
        Own @< Key
    ->  true
    ;   Key = key(_, _, Literal),
        comes_earlier(Keys, Literals, Item)
    ).

%!  reduced(+Setting, +Body, -Reduced) is semidet.
%
%   Reduced is the canonical body equivalent to Body from which no literal can
%   be dropped (Plotkin's reduction). Fails if that breaks the modes.

reduced(Setting, Body, Reduced) :-
    opened(Setting, Body, Open),
    Body = body(Literals, Notes),
    needed(Literals, [], Open, Notes, Needed),
    setting_arity(Setting, Arity),
    include(in_use(Arity, Needed), Notes, Kept),
    opened(Setting, body(Needed, Kept), Core),
    canonical(Setting, Core, Reduced).

needed([], Needed, _, _, Needed).
needed([Literal|Literals], Needed0, Open, Notes, Needed) :-
    append(Needed0, Literals, Others),
    (   Literal = Name-_,
        memberchk(Name-_, Others),
        \+ \+ embedded(Open, body(Others, Notes))
    ->  needed(Literals, Needed0, Open, Notes, Needed)
    ;   needed(Literals, [Literal|Needed0], Open, Notes, Needed)
    ).

in_use(Arity, Literals, Variable-_) :-
    (   Variable =< Arity
    ->  true
    ;   member(_-Arguments, Literals),
        memberchk(Variable, Arguments)
    ->  true
    ).

%!  body_subsumes(+Setting, +General, +Specific) is semidet.

body_subsumes(Setting, General, Specific) :-
    opened(Setting, General, Open),
    \+ \+ embedded(Open, Specific).

%!  embedded(+Open, +Body) is nondet.
%
%   Binds Open so that its literals are among those of Body, and its thresholds
%   follow from those of Body.

embedded(body(Literals, Thresholds), Body) :-
    Body = body(Targets, _),
    embedded_literals(Literals, Targets),
    implied(Thresholds, Body).

%!  embedded_literals(?Literals, +Targets) is nondet.
%
%   As embedded/2, without thresholds.

embedded_literals(Literals, Targets) :-
    (   memberchk((=)-_, Targets)
    ->  substituted(Targets, Literals, Others)
    ;   Others = Literals
    ),
    among(Others, Targets).

among([], _).
among([Literal|Literals], Targets) :-
    member(Literal, Targets),
    among(Literals, Targets).

implied([], _).
implied([Term-(Side-Level)|Thresholds], Body) :-
    level_in(Body, Term, Side, Tight),
    Level @=< Tight,
    implied(Thresholds, Body).

%!  level_in(+Body, +Term, +Side, -Level) is det.
%
%   Level is how tightly Body bounds one of its variables or constants.

level_in(body(_, Thresholds), Term, Side, Level) :-
    (   memberchk(Term-(Side-Stated), Thresholds)
    ->  Level = Stated
    ;   Term = #(Number),
        measurable(Number)
    ->  closed_level(Side, Number, Level)
    ;   no_level(Level)
    ).
