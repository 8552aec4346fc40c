:- module(vs_certificate,
          [ meets/4,                    % +Language, +Index, +Constraint, +Value
            further_conditions/3,       % +Space, +Member, -Conditions
            set_values/4                % +Language, +Index, +Floor, -InsideAndCount
          ]).

/** <module> What certificate.py and status_certificate.py ask about the conditions that they watch */

:- autoload(library(aggregate), [aggregate_all/3]).
:- use_module(library(lists), [member/2]).
:- use_module('../hypotheses/bias').
:- use_module('../hypotheses/language').
:- use_module('../masks').
:- use_module('../protocol/kind').

%!  meets(+Language, +Index, +Constraint, +Value) is semidet.

meets(Language, Index, Constraint, Value) :-
    language_kind(Language, Index, Kind),
    kind_covers(Kind, Constraint, Value).

%!  further_conditions(+Space, +Member, -Conditions) is det.
%
%   Member, with any one `[Index, Constraint]` of Conditions added, is another member of the exact
%   Space. Each is one end of a range that is a floor.

further_conditions(space(Language, _, _, Parts), Member, Conditions) :-
    language_bias(Language, Bias),
    findall(Index, ( member(part(Index, Name, _, _, _)-_, Parts), memberchk(Name=_, Member) ), Own),
    mask_of(Own, Used),
    findall([Index, End],
            ( member(part(Index, Name, Kind, [range(Low, High)-_], _)-_, Parts),
              kind_has(Kind, ordered),
              bias_admits(Bias, Used, Index),
              member(End, [range(Low, ?), range(?, High)]),
              End \== range(?, ?),
              \+ ( memberchk(Name=Loose, Member), kind_more_general(Kind, End, Loose) )
            ),
            Conditions).

%!  set_values(+Language, +Index, +Floor, -Answer) is det.
%
%   Answer is `[Inside, Count]`: the values that the Floor of a subset covers, and how many values
%   its domain has.

set_values(Language, Index, [Constraint], [Inside, Count]) :-
    language_kind(Language, Index, Kind),
    kind_shown(Kind, Constraint, one_of(Inside)),
    (   kind_has(Kind, open)
    ->  Count is inf
    ;   aggregate_all(count, kind_value(Kind, _), Count)
    ).
