:- module(vs_diagram,
          [ diagram/3,                  % +Space, +Steps, -Answer
            class_pieces/5              % +Space, +Index, +Values, +Steps, -Answer
          ]).
:- set_prolog_flag(optimise, true).

/** <module> A space compiled to a decision diagram, to count the votes of many instances

The diagram has the states of levels.pl as its nodes, and each path through it stands for
hypotheses of the space. An edge is labelled with a _class_: the neighbouring options of an
axis that treat all examples alike. Classes are numbered from 1 within each attribute, and
`?` is 0. The votes for an instance are the sum, over the paths, of the product of the weights
of the options in each class that cover it. So Python can add them up for whole columns.
*/

:- use_module(library(apply), [foldl/4, foldl/5, include/3, maplist/3, maplist/4]).
:- use_module(library(lists), [append/2, append/3, member/2, reverse/2, same_length/2]).
:- use_module(library(pairs), [group_pairs_by_key/2, pairs_keys/2, pairs_values/2]).
:- use_module('../protocol/kind').
:- use_module('../counting/levels').
:- use_module('../budgets').
:- use_module('../space/options').
:- use_module('../space/space', [with_values/3]).

%!  diagram(+Space, +Steps, -Answer) is det.
%
%   Answer is `[Diagram, Left]`. Diagram is `uncounted` past the Steps, `none` if an
%   instance may bring new options other than its own ends, or else
%   `diagram(Layers, Attributes)`.
%
%   A layer is `[Index, Nodes, Edges]`, where Edges is a flat list of triples: a node, a
%   class, and a node of the next layer. Nodes are numbered from 0. An attribute is
%   `Index-Classes`, and Classes is one of:
%
%     - pieces(Pieces), with a `[Class, Piece, Weight]` for each option. A value may tell apart
%       the pieces that an option stands for, and class_pieces/5 then gives finer ones.
%     - ends(Low, High), for an endless range. On each side, the first class has the ends
%       that exclude no example. Each next one excludes one more of these values. The last
%       class of all is `known(true)`.

diagram(Space, Steps, Answer) :-
    Space = space(_, Stage, _, Parts),
    include(is_constrainable, Parts, Relevant),
    (   ( Stage == waiting ; member(Part, Relevant), may_grow(Part) )
    ->  Answer = [none, Steps]
    ;   budgeted(Steps, compiled(Space, Relevant), Answer)
    ).

is_constrainable(part(_, _, _, Choices, _)-_) :-
    Choices \= [(?)-_].

may_grow(part(_, _, Kind, Choices, _)-_) :-
    (   pairs_keys(Choices, Floor),
        \+ is_firm(Floor)
    ;   kind_has(Kind, clause)
    ;   kind_has(Kind, endless),
        \+ kind_has(Kind, ordered)
    ;   % Each further value may double the options of a grammar, so rows are best taken singly.
        kind_has(Kind, grammar)
    ).

compiled(Space, Parts, Budget, diagram(Layers, Attributes)) :-
    maplist(attribute(Space, Budget), Parts, Domains, Attributes),
    Space = space(_, _, goal(All, _, _), _),
    within_steps(Budget, All, space_levels(Space, Domains, Levels, State)),
    within_steps(Budget, All, layers(Levels, [State], Layers)).

attribute(Space, Budget, Part, domain(Index, Axes, Apart), Index-Classes) :-
    Part = part(Index, _, Kind, _, Column)-_,
    (   kind_has(Kind, endless)
    ->  % A census starts each side with an option for the ends beyond every example.
        part_domain(Space, census, Budget, Part, domain(_, [Low, High], _)),
        foldl(classed_axis, [Low, High], Axes, 0-_, Last-[]),
        Known is Last + 1,
        ( memberchk((?)-Lacking, Column) -> Apart = [option(Known, 1, Lacking, 0)] ; Apart = none ),
        pairs_keys(Column, Values),
        known_values(Values, Ascending),
        reverse(Ascending, Descending),
        maplist(cuts, [Low, High], [Ascending, Descending], [LowCuts, HighCuts]),
        Classes = ends(LowCuts, HighCuts)
    ;   classed_axes(Space, Budget, Part, Axes, Pieces),
        Apart = none,
        Classes = pieces(Pieces)
    ).

cuts([_|Options], Values, Cuts) :-
    same_length(Options, Cuts),
    append(Cuts, _, Values).

%!  class_pieces(+Space, +Index, +Values, +Steps, -Answer) is det.
%
%   Answer is `[Pieces, Left]`, with the pieces of an attribute laid out by Values too, or
%   `uncounted`.

class_pieces(Space, Index, Values, Steps, [Pieces, Left]) :-
    Space = space(_, _, _, Parts),
    Part0 = part(Index, _, _, _, _),
    memberchk(Part0-Positives, Parts),
    with_values(Values, Part0, Part),
    budget(Steps, Budget),
    or_uncounted(classed_axes(Space, Budget, Part-Positives, _, Pieces), Pieces),
    steps_left(Budget, Left).

classed_axes(Space, Budget, Part, Axes, Pieces) :-
    part_domain(Space, votes, Budget, Part, domain(_, Laid, _)),
    maplist(by_class, Laid, Sorted),
    foldl(classed_axis, Sorted, Axes, 0-Pieces, _-[]).

% Classes get the same numbers however finely their pieces are laid out.
by_class(Options, Sorted) :-
    sort(4, @=<, Options, ByLost),
    sort(3, @=<, ByLost, Sorted).

% Classes is an axis with an option for each class. Pieces is a difference list.
classed_axis(Options, Classes, Class0-Pieces, Class-Rest) :-
    classed(Options, none, Classes, Class0, Class, Pieces, Rest).

classed([], _, [], Class, Class, Rest, Rest).
classed([Option|Options], Previous, Classes, Class0, Class, [Entry|Pieces], Rest) :-
    Option = option(Piece, Weight, Mask, Lost),
    (   Previous == Mask-Lost
    ->  Class1 = Class0, Classes = Later
    ;   Class1 is Class0 + 1,
        Classes = [option(Class1, 1, Mask, Lost)|Later]
    ),
    Entry = [Class1, Piece, Weight],
    classed(Options, Mask-Lost, Later, Class1, Class, Pieces, Rest).

layers([], _, []).
layers([Level|Levels], States, [[Index, Nodes, Edges]|Layers]) :-
    arg(1, Level, Index),
    foldl(state_edges(Level), States, Nested, 0, Nodes),
    append(Nested, Found),
    keysort(Found, Sorted),
    group_pairs_by_key(Sorted, Groups),
    pairs_keys(Groups, Next),
    pairs_values(Groups, Arrivals),
    foldl(numbered_edges, Arrivals, 0-Edges, _-[]),
    layers(Levels, Next, Layers).

state_edges(Level, State, Edges, Node, Next) :-
    Next is Node + 1,
    moves(Level, State, Moves),
    maplist(edge(Node), Moves, Edges).

edge(Node, option(Piece, _, _, _)-State, State-(Node-Class)) :-
    ( Piece == ? -> Class = 0 ; Class = Piece ).

numbered_edges(Arrivals, Target-Edges, Next-Rest) :-
    Next is Target + 1,
    foldl(numbered_edge(Target), Arrivals, Edges, Rest).

numbered_edge(Target, Node-Class, [Node, Class, Target|Rest], Rest).
