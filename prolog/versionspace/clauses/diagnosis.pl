:- module(vs_diagnosis,
          [ is_listable/3,              % +Language, +Positives, +Steps
            collapse_causes/6           % +Language, +Floor, +Pos, +Neg, +Steps, -Texts
          ]).

/** <module> Why no clause fits, and whether a higher limit would help */

:- use_module(library(apply), [maplist/3]).
:- use_module(library(lists), [member/2, nth0/3, nth1/3]).
:- use_module(library(ordsets), [ord_intersection/3]).
:- use_module(library(pairs), [pairs_keys_values/3]).
:- use_module(bodies).
:- use_module(coverage).
:- use_module(examples).
:- use_module(fitting).
:- use_module(lattice).
:- use_module(notation).
:- use_module(setting).
:- use_module(warnings, [listing_text/2, mode_text/2]).

%!  is_listable(+Language, +Positives, +Steps) is semidet.
%
%   The floor of Positives can be found in so many inferences.

is_listable(Language, Positives, Steps) :-
    language_setting(Language, Setting),
    maplist(value_arguments(Setting), Positives, Covered),
    within_steps(floor_covering(Setting, [], Covered, _), Steps, Outcome),
    Outcome == succeeded.

%!  collapse_causes(+Language, +Floor, +Positives, +Negatives, +Steps, -Texts) is det.
%
%   Texts say why no clause covers all Positives and no Negatives, and what would
%   help. Floor is that of Positives, or empty if it is not known. The nearest miss
%   and the looser limits each get half of Steps.

collapse_causes(Language, Floor, Positives, Negatives, Steps, Texts) :-
    language_setting(Language, Setting),
    maplist(sort, [Positives, Negatives], [Kept, Dropped]),
    ord_intersection(Kept, Dropped, Both),
    (   Both \== []
    ->  listing_text(Both, Listed),
        format(string(Text), "No limit is at fault: both pos and neg are stated of ~w.", [Listed]),
        Texts = [Text]
    ;   maplist(value_arguments(Setting), Kept, Covered),
        maplist(value_arguments(Setting), Dropped, Excluded),
        Half is Steps // 2,
        within_steps(nearest_miss(Setting, Floor, Covered, Excluded, Miss), Half, Outcome),
        (   Outcome == succeeded
        ->  true
        ;   Miss = "The nearest miss was too costly to find (see --budget)."
        ),
        limits_at_fault(Setting, Covered, Excluded, Half, Limits),
        findall(Text,
                ( head_advice(Setting, Covered, Excluded, Text) ; recursion_advice(Setting, Text) ),
                Advice),
        Texts = [Miss, Limits|Advice]
    ).

recursion_advice(Setting, "The language allows recursion, which takes several clauses. \c
                           versionspace rules learns those.") :-
    setting_recursion(Setting, [_|_]).

% A head holds no constant, so one that all positives have there takes a relation to say.
head_advice(Setting, [First, Second|Others], Negatives, Text) :-
    setting_target(Setting, _, Types),
    nth1(Place, Types, Type),
    nth1(Place, First, Shared),
    forall(member(Positive, [Second|Others]), nth1(Place, Positive, Shared)),
    \+ forall(member(Negative, Negatives), nth1(Place, Negative, Shared)),
    Mode = same-[in(Type), const(Type)],
    setting_modes(Setting, Modes),
    \+ memberchk(Mode, Modes),
    mode_text(Mode, Written),
    format(string(Text),
           "In every positive, argument ~d is ~q, which the head of a clause cannot say. To let \c
            the body say it, add relation ~w to the language and same(X, X). to the facts.",
           [Place, Shared, Written]).

nearest_miss(Setting, Constraints, Positives, Negatives, Text) :-
    (   Constraints == []
    ->  floor_covering(Setting, [], Positives, Floor)
    ;   maplist(constraint_body(Setting), Constraints, Floor)
    ),
    coverages(Setting, examples(Negatives), Floor, Masks),
    pairs_keys_values(Pairs, Masks, Floor),
    findall(Some-(Mask-Member), ( member(Mask-Member, Pairs), Some is popcount(Mask) ), Scored),
    keysort(Scored, [Wrong-(Covered-Specific)|_]),
    findall(Negative, ( nth0(Index, Negatives, Negative), getbit(Covered, Index) =:= 0 ), Excluded),
    simplified_text(Setting, Specific, Excluded, Clause),
    length(Negatives, Count),
    limits_text(Setting, Limits),
    format(string(Text),
           "Within ~w, every clause that covers all the positives covers at least ~D of the ~D \c
            negatives. One of the best is~n  ~w", [Limits, Wrong, Count, Clause]).

% Text is a shortest of the most general clauses above Specific that exclude Negatives.
simplified_text(Setting, Specific, Negatives, Text) :-
    bodies_excluding(Setting, [Specific], body([], []), Negatives, Bodies),
    findall(Size-Found, ( member(Found, Bodies), body_size(Found, Size) ), Sized),
    keysort(Sized, [_-Body|_]),
    body_text(Setting, Body, Text).

limits_text(Setting, Text) :-
    limits_text(Setting, [literals, variables], Text).

limits_text(Setting, Resources, Text) :-
    findall(Stated,
            ( member(Resource, Resources),
              setting_limit(Setting, Resource, Limit),
              format(atom(Stated), 'limit ~w ~d', [Resource, Limit])
            ),
            Limits),
    atomic_list_concat(Limits, ' and ', Text).

limits_at_fault(Setting, Positives, Negatives, Steps, Text) :-
    findall(Looser, loosened(Setting, Looser), Trials),
    statistics(inferences, Now),
    Until is Now + Steps,
    tried(Trials, Positives-Negatives, Until, none, Outcome),
    outcome_text(Outcome, Setting, Text).

loosened(Setting, Looser) :-
    between(1, 3, Step),
    (   raised(Setting, variables, Step, Looser)
    ;   raised(Setting, literals, Step, Longer),
        (   Looser = Longer
        ;   raised(Longer, variables, Step, Looser)
        )
    ).

raised(Setting, Resource, Step, Raised) :-
    setting_limit(Setting, Resource, Limit),
    Higher is Limit + Step,
    with_limit(Setting, Resource, Higher, Raised).

tried([], _, _, Last, failed(Last, all)).
tried([Setting|Settings], Positives-Negatives, Until, Last, Outcome) :-
    statistics(inferences, Now),
    Steps is Until - Now,
    within_steps(( fitting_body(Setting, Positives, Negatives, Body),
                   simplified_text(Setting, Body, Negatives, Clause)
                 ),
                 Steps, Result),
    (   Result == succeeded
    ->  Outcome = fits(Setting, Clause)
    ;   Result == failed
    ->  tried(Settings, Positives-Negatives, Until, Setting, Outcome)
    ;   Outcome = failed(Last, some)
    ).

outcome_text(fits(Looser, Clause), Setting, Text) :-
    findall(Resource,
            ( member(Resource, [literals, variables]),
              setting_limit(Looser, Resource, Higher),
              \+ setting_limit(Setting, Resource, Higher)
            ),
            Raised),
    limits_text(Looser, Raised, Limits),
    format(string(Text), "A higher limit helps. With ~w, this fits every example:~n  ~w",
           [Limits, Clause]).
outcome_text(failed(Last, Tried), _, Text) :-
    (   Last == none
    ->  Start = "A higher limit was too costly to try (see --budget)"
    ;   limits_text(Last, Limits),
        (   Tried == all
        ->  Rest = ""
        ;   Rest = ", and a higher limit was too costly to try (see --budget)"
        ),
        format(string(Start), "No clause fits with ~w either~w", [Limits, Rest])
    ),
    format(string(Text),
           "~w. The concept may need a relation that the language lacks, or several clauses \c
            (versionspace rules), or a label may be wrong (learn --best-fit).", [Start]).
