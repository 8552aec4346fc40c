:- module(vs_matching,
          [ matching/5,                 % +Space, ?Given, -Filter, -Member, +Listing
            space_pattern/3,            % +Space, ?Given, -Pattern
            always_constrained/2        % +Space, ?Name
          ]).

/** <module> The hypotheses of a space that match a pattern, found without listing the others */

:- use_module(library(apply), [maplist/3]).
:- use_module(library(lists), [append/2, list_to_set/2, member/2]).
:- use_module('../arrays').
:- use_module('../hypotheses/disjunction', [hypothesis_rules/2]).
:- use_module('../hypotheses/language', [language_rules/2]).
:- use_module(engines).
:- use_module(instances).
:- use_module(patterns).
:- use_module(spaces).

%!  matching(+Space, ?Given, -Filter, -Member, +Listing) is nondet.
%
%   Given is among the hypotheses that Listing, a question of engines.pl, binds Member to. Filter is
%   for Listing to use, and lets all that match Given pass.

matching(Space, Given, Filter, Member, Listing) :-
    space_reading(Space, Reading),
    space_pattern(Space, Given, Pattern),
    pattern_filter(Reading, Pattern, Filter),
    space_engine(Space, Engine),
    (   Pattern = exactly(Hypothesis)
    ->  answer(Engine, holds(Hypothesis)),
        ( Listing = member(_, _) -> true ; once(( answer(Engine, Listing), Member == Hypothesis )) )
    ;   answer(Engine, Listing),
        pattern_matches(Pattern, Member)
    ).

%!  space_pattern(+Space, ?Given, -Pattern) is det.
%
%   As hypothesis_pattern/3, where a conjunction is the same as the set with that one rule.

space_pattern(Space, Given, Pattern) :-
    space_setting(Space, setting(_, Language, Reading, _)),
    (   language_rules(Language, 1)
    ->  ( subsumes_term(rules([_]), Given) -> Given = rules([Stated]) ; Stated = Given )
    ;   ( Given == [] ; subsumes_term([_|_], Given) )
    ->  Stated = rules([Given])
    ;   Stated = Given
    ),
    hypothesis_pattern(Reading, Stated, Pattern).

%!  always_constrained(+Space, ?Name) is nondet.

always_constrained(Space, Name) :-
    space_reading(Space, Reading),
    ( var(Name) -> true ; hypothesis_pattern(Reading, [Name=_], _) ),
    space_engine(Space, Engine),
    once(answer(Engine, general([], Some))),
    findall(Own, ( constrains(Some, Own), Own = Name ), Found),
    list_to_set(Found, Names),
    never_free(Space, Names, Needed),
    member(Name, Needed).

constrains(Hypothesis, Name) :-
    hypothesis_rules(Hypothesis, Rules),
    member(Rule, Rules),
    member(Name=_, Rule).

% One member that leaves all of Names free settles it, so they are tried in halves.
never_free(Space, Names, Needed) :-
    space_reading(Space, Reading),
    space_engine(Space, Engine),
    findall(free(Index),
            ( member(Name, Names), reading_attribute(Reading, Name, Index, _) ),
            Filter),
    (   answer(Engine, general(Filter, Member)),
        Member \== nothing,
        \+ ( constrains(Member, Name), memberchk(Name, Names) )
    ->  Needed = []
    ;   length(Names, Count),
        Count > 1
    ->  Half is Count // 2,
        batch(Half, Names, First, Second),
        maplist(never_free(Space), [First, Second], Parts),
        append(Parts, Needed)
    ;   Needed = Names
    ).
