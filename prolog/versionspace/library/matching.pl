:- module(vs_matching,
          [ matching/5,                 % +Space, ?Given, -Filter, -Member, +Listing
            always_constrained/2,       % +Space, ?Name
            step/5                      % +Direction, +Space, ?Given, ?Instance, ?Wanted
          ]).

/** <module> The hypotheses that match a pattern: in a space, or one step from a given hypothesis

A pattern steers the search, so that the hypotheses which cannot match are not listed.
*/

:- use_module(library(apply), [maplist/3]).
:- use_module(library(lists), [append/2, list_to_set/2, member/2]).
:- use_module('../arrays').
:- use_module('../errors').
:- use_module('../hypotheses/disjunction', [hypothesis_rules/2]).
:- use_module('../hypotheses/language').
:- use_module(instances).
:- use_module(patterns).
:- use_module(reading).
:- use_module(spaces).
:- autoload('../hypotheses/narrowing', [narrowings/5]).

%!  matching(+Space, ?Given, -Filter, -Member, +Listing) is nondet.
%
%   Given is among the hypotheses that Listing, a question of engines.pl, binds Member to. Filter is
%   for Listing to use, and lets all that match Given pass.

matching(Space, Given, Filter, Member, Listing) :-
    space_reading(Space, Reading),
    space_pattern(Space, Given, Pattern),
    pattern_filter(Reading, Pattern, Filter),
    (   Pattern = exactly(Hypothesis)
    ->  space_answer(Space, holds(Hypothesis)),
        once(( Listing = member(_, _) ; space_answer(Space, Listing), Member == Hypothesis ))
    ;   space_answer(Space, Listing),
        pattern_matches(Pattern, Member)
    ).

% A conjunction is the same as the set with that one rule.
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
    ( var(Name) -> true ; reading_attribute(Reading, Name, _, _) ),
    once(space_answer(Space, general([], Some))),
    findall(Name, constrains(Some, Name), Found),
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
    findall(free(Index),
            ( member(Name, Names), reading_attribute(Reading, Name, Index, _) ),
            Filter),
    (   space_answer(Space, general(Filter, Member)),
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

%!  step(+Direction, +Space, ?Given, ?Instance, ?Wanted) is nondet.
%
%   Wanted is what Mitchell's step `generalize` or `specialize` makes of Given for Instance.

step(Direction, Space, Given, Instance, Wanted) :-
    space_setting(Space, setting(_, Language, Reading, _)),
    maplist(space_pattern(Space), [Given, Wanted], [Before, After]),
    (   pattern_filter(Reading, Before, _)
    ->  ranging(Before, space_member(Space), Hypothesis)
    ;   expected("a hypothesis that constrains each attribute at most once", Given)
    ),
    instance_values(Reading, Instance, Values),
    (   Direction == generalize
    ->  generalizations(Language, Hypothesis, Values, All)
    ;   % Each is most general above some member of S, so none lies below another.
        findall(Each, specialization(Space, Language, Hypothesis, Values, Each), Found),
        sort(Found, All)
    ),
    member(Next, All),
    pattern_matches(After, Next).

% Above `nothing`, an open domain has the values of the examples.
specialization(Space, Language, Hypothesis, Values, Narrower) :-
    space_answer(Space, specific(Least)),
    hypothesis_more_general(Language, Hypothesis, Least),
    (   Least == nothing
    ->  space_rows(Space, Others),
        narrowings(Language, Hypothesis, Values, Others, All)
    ;   specializations(Language, Hypothesis, Least, Values, All)
    ),
    member(Narrower, All).
