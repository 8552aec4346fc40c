:- module(vs_bias,
          [ prepared_bias/3,            % +Statements, +Names, -Bias
            bias_cap/2,                 % +Bias, -Cap
            bias_rivals/3,              % +Bias, +Index, -Rivals
            bias_admits/3,              % +Bias, +Used, +Index
            bias_allows/2,              % +Bias, +Used
            bias_may_block/3,           % +Bias, +Others, +Index
            bias_fullest/4              % +Bias, +Used, +Optional, -Fullest
          ]).
:- set_prolog_flag(optimise, true).

/** <module> Which attributes a hypothesis may constrain together

A bias is stated as a list of `at_most(Count)` and `either(Alternatives)`, each
alternative a list of attribute names. Prepared, it is `none` or
`bias(Cap, Rivals)`. Whatever it allows, it also allows with fewer attributes, so
generalizing never leaves the language.

Attributes are indexed from 0, and a set of them is a bit mask.
*/

:- use_module(library(apply), [foldl/4, maplist/3]).
:- use_module(library(lists), [member/2, min_list/2, nth0/3, select/3]).
:- use_module('../masks').

%!  prepared_bias(+Statements, +Names, -Bias) is det.

prepared_bias([], _, none).
prepared_bias([First|Rest], Names, bias(Cap, Rivals)) :-
    Statements = [First|Rest],
    length(Names, Count),
    findall(Most, member(at_most(Most), Statements), Caps),
    min_list([Count|Caps], Cap),
    findall(Own-Others,
            ( member(either(Alternatives), Statements),
              maplist(named_set(Names), Alternatives, Sets),
              select(Own, Sets, OtherSets),
              mask_union(OtherSets, Others)
            ),
            Rivalries),
    findall(Mask,
            ( nth0(Index, Names, _),
              foldl(add_rivals(Index), Rivalries, 0, Mask)
            ),
            Masks),
    compound_name_arguments(Rivals, rivals, Masks).

named_set(Names, Chosen, Mask) :-
    findall(Index, ( nth0(Index, Names, Name), memberchk(Name, Chosen) ), Indices),
    mask_of(Indices, Mask).

add_rivals(Index, Own-Others, Mask0, Mask) :-
    Mask is Mask0 \/ (Others * getbit(Own, Index)).

%!  bias_cap(+Bias, -Cap) is det.
%
%   Cap is the most attributes that a hypothesis may constrain, or `none`.

bias_cap(none, none).
bias_cap(bias(Cap, _), Cap).

%!  bias_rivals(+Bias, +Index, -Rivals) is det.
%
%   Rivals are the attributes that are never constrained together with Index.

bias_rivals(none, _, 0).
bias_rivals(bias(_, Rivals), Index, Mask) :-
    Place is Index + 1,
    arg(Place, Rivals, Mask).

%!  bias_admits(+Bias, +Used, +Index) is semidet.
%
%   A hypothesis that constrains the attributes Used may constrain Index too.

bias_admits(Bias, Used, Index) :-
    (   getbit(Used, Index) =:= 1
    ->  true
    ;   \+ bias_may_block(Bias, Used, Index)
    ).

%!  bias_may_block(+Bias, +Others, +Index) is semidet.
%
%   Constraining some or all of Others would leave no room for Index.

bias_may_block(Bias, Others, Index) :-
    Bias = bias(Cap, _),
    (   popcount(Others) >= Cap
    ->  true
    ;   bias_rivals(Bias, Index, Rivals),
        Rivals /\ Others =\= 0
    ).

%!  bias_allows(+Bias, +Used) is semidet.

bias_allows(Bias, Used) :-
    \+ ( mask_member(Index, Used),
         Others is Used xor (1 << Index),
         bias_may_block(Bias, Others, Index)
       ).

%!  bias_fullest(+Bias, +Used, +Optional, -Fullest) is multi.
%
%   Fullest is Used with as many of Optional as the bias allows: it admits no
%   more of them.

bias_fullest(Bias, Used, Optional, Fullest) :-
    filled(Optional, Bias, Used, Fullest),
    Left is Optional /\ \Fullest,
    \+ ( mask_member(Index, Left),
         bias_admits(Bias, Fullest, Index)
       ).

filled(0, _, Used, Used) :- !.
filled(Optional, Bias, Used0, Used) :-
    Index is lsb(Optional),
    Later is Optional /\ (Optional - 1),
    (   bias_admits(Bias, Used0, Index),
        Used1 is Used0 \/ (1 << Index)
    ;   Others is Used0 \/ Later,
        bias_may_block(Bias, Others, Index),
        Used1 = Used0
    ),
    filled(Later, Bias, Used1, Used).
