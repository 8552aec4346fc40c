:- module(vs_items,
          [ named_items/4,              % +What, ?List, -Named, -Others
            unknown_name/2              % +Name, +Names
          ]).

/** <module> Lists of `Attribute=Term` as people write them: in any order, and in part */

:- use_module(library(lists), [append/3]).
:- use_module('../errors').

%!  named_items(+What, ?List, -Named, -Others) is det.
%
%   Named are the items of List that name their attribute. Others lists the
%   rest, in order, and ends as List does: in `[]` or a variable. What says in
%   messages what List should be.

named_items(What, List, Named, Others) :-
    (   ( var(List) ; List == [] )
    ->  Named = [],
        Others = List
    ;   List = [Given=Term|Items]
    ->  (   var(Given)
        ->  Named = MoreNamed,
            Others = [Given=Term|MoreOthers]
        ;   ( atom(Given) -> Name = Given ; format(atom(Name), '~w', [Given]) ),
            Named = [Name=Term|MoreNamed],
            Others = MoreOthers
        ),
        named_items(What, Items, MoreNamed, MoreOthers)
    ;   not_items(What, List)
    ).

not_items(What, List) :-
    ( List = [Found|_] -> true ; Found = List ),
    refuse("~w is a list of Attribute=Term, but here is ~W.",
           [What, Found, [quoted(true), max_depth(8)]]).

%!  unknown_name(+Name, +Names) is det.
%
%   Refuses Name, which is none of Names.

unknown_name(Name, Names) :-
    (   length(First, 20),
        append(First, [_|_], Names)
    ->  refuse("There is no attribute ~q. The first are ~q.", [Name, First])
    ;   refuse("There is no attribute ~q. The attributes are ~q.", [Name, Names])
    ).
