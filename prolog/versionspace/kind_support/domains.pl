:- module(vs_domains,
          [ stated_domain/2,            % +Statement, -Domain
            declared_domain/2,          % +Values, -Domain
            domain_size/2,              % +Domain, -Size
            domain_value/3,             % +Domain, ?Rank, -Value
            domain_rank/3,              % +Domain, +Value, -Rank
            read_member/3,              % +Domain, +Given, -Value
            read_members/3,             % +Domain, +Given, -Set
            in_declared_order/3         % +Domain, +Values, -InOrder
          ]).

/** <module> The values that a language declares for an attribute

They are distinct atoms, ranked from 1 in the order of their declaration. The domain `open`
declares none, and admits any text.
*/

:- use_module(library(apply), [maplist/3]).
:- use_module(library(pairs), [map_list_to_pairs/3, pairs_values/2]).
:- use_module('../protocol/given', [given_text/2]).

%!  stated_domain(+Statement, -Domain) is det.
%!  declared_domain(+Values, -Domain) is det.
%
%   Statement is a kind with its values, such as `tags([a, b])`, or without, such as `tags`.

stated_domain(Statement, Domain) :-
    ( Statement =.. [_, Values] -> declared_domain(Values, Domain) ; Domain = open ).

declared_domain(Values, domain(InOrder, Ranks)) :-
    compound_name_arguments(InOrder, values, Values),
    findall(Value-Rank, arg(Rank, InOrder, Value), Pairs),
    dict_pairs(Ranks, ranks, Pairs).

%!  domain_size(+Domain, -Size) is semidet.
%!  domain_value(+Domain, ?Rank, -Value) is nondet.
%!  domain_rank(+Domain, +Value, -Rank) is semidet.
%
%   These fail for an open domain.

domain_size(domain(InOrder, _), Size) :-
    compound_name_arity(InOrder, _, Size).

domain_value(domain(InOrder, _), Rank, Value) :-
    arg(Rank, InOrder, Value).

domain_rank(domain(_, Ranks), Value, Rank) :-
    get_dict(Value, Ranks, Rank).

%!  read_member(+Domain, +Given, -Value) is semidet.
%!  read_members(+Domain, +Given, -Set) is semidet.
%
%   The term Given, from outside, is a value of Domain, or a list of such values.

read_member(Domain, Given, Value) :-
    given_text(Given, Value),
    ( Domain == open -> Value \== ? ; domain_rank(Domain, Value, _) ).

read_members(Domain, Given, Set) :-
    is_list(Given),
    maplist(read_member(Domain), Given, Values),
    sort(Values, Set).

%!  in_declared_order(+Domain, +Values, -InOrder) is det.

in_declared_order(open, Values, Values) :- !.
in_declared_order(Domain, Values, InOrder) :-
    map_list_to_pairs(domain_rank(Domain), Values, Ranked),
    keysort(Ranked, Sorted),
    pairs_values(Sorted, InOrder).
