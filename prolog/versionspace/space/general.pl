:- module(vs_general,
          [ general/2,                  % +Space, -Hypothesis
            general_index/2,            % +Space, -Index
            general_options/2,          % +Index, -Options
            general_mask/2,             % +Index, -Mask
            option_attributes/2,        % +Index, -Attributes
            option_constraints/3        % +Index, +Groups, -Constraints
          ]).

/** <module> G, listed lazily and never stored

Python takes the members as lists of option numbers, and asks only once what
each combination of one attribute's options means.
*/

:- use_module(library(apply), [convlist/3, exclude/3, maplist/3]).
:- use_module(library(lists), [member/2]).
:- use_module(library(pairs), [group_pairs_by_key/2]).
:- use_module('../hypotheses/language').
:- use_module('../protocol/kind').
:- use_module(hitting).
:- use_module(layout).

:- multifile general/2.                 % tolerant.pl

%!  general(+Space, -Hypothesis) is nondet.

general(space(Language, Stage, All, Parts), Hypothesis) :-
    Space = space(Language, Stage, All, Parts),
    general_index(Space, Index),
    (   general_options(Index, Options)
    *-> options_hypothesis(Index, Options, Hypothesis)
    ;   Stage == waiting,
        Hypothesis = nothing
    ).

%!  general_index(+Space, -Index) is det.
%
%   Index is what listing G needs.

general_index(Space, index(Stage, Parts, Pieces, Problem)) :-
    Space = space(Language, Stage, All, PartList),
    compound_name_arguments(Parts, parts, PartList),
    (   All =:= 0
    ->  Axes = []
    ;   consistent_layout(Space, Laid),
        convlist(useful_axis, Laid, Useful),
        exclude(covers_nothing(Stage, Parts), Useful, Axes)
    ),
    findall(Attribute-Piece,
            ( member(axis(Attribute, Options), Axes),
              member(option(Piece, _, _, _), Options)
            ),
            PieceList),
    compound_name_arguments(Pieces, pieces, PieceList),
    language_bias(Language, Bias),
    hitting_problem(Axes, Bias, All, Problem).

% Under an empty floor, leaving out a domain's only value leaves nothing.
covers_nothing(waiting, Parts, axis(Attribute, [option(Piece, _, _, _)])) :-
    \+ joined(Parts, Attribute-[Piece], _).

%!  general_options(+Index, -Options) is nondet.
%
%   Options are the option numbers of a member of G other than `nothing`.

general_options(index(started, _, _, Problem), Options) :-
    hitting_set(Problem, Options).
general_options(Index, Options) :-
    Index = index(waiting, _, _, Problem),
    hitting_set(Problem, Options),
    options_hypothesis(Index, Options, _).

%!  general_mask(+Index, -Mask) is nondet.
%
%   As general_options/2, with a bit for each option, which is far quicker to
%   hand over. No attribute has more than one option.

general_mask(index(_, _, _, Problem), Mask) :-
    hitting_mask(Problem, Mask).

%!  option_attributes(+Index, -Attributes) is det.
%
%   Attributes has, for each option in turn, the index of its attribute.

option_attributes(index(_, _, Pieces, _), ints(Attributes)) :-
    findall(Attribute, arg(_, Pieces, Attribute-_), Attributes).

%!  option_constraints(+Index, +Groups, -Constraints) is det.
%
%   Each group is an ascending list of one attribute's options.

option_constraints(Index, Groups, Constraints) :-
    maplist(group_constraint(Index), Groups, Constraints).

group_constraint(Index, Group, Constraint) :-
    options_hypothesis(Index, Group, [_=Constraint]).

options_hypothesis(index(_, Parts, Pieces, _), Options, Hypothesis) :-
    msort(Options, Ascending),
    maplist(item(Pieces), Ascending, Chosen),
    group_pairs_by_key(Chosen, ByAttribute),
    maplist(joined(Parts), ByAttribute, Hypothesis).

joined(Parts, Attribute-Pieces, Name=Constraint) :-
    item(Parts, Attribute, part(_, Name, Kind, _, _)),
    kind_meet(Kind, Pieces, Constraint).

item(Items, Number, Item) :-
    Place is Number + 1,
    arg(Place, Items, Item).
