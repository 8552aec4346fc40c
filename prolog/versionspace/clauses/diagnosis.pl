:- module(vs_diagnosis,
          [ setting_warning/2,          % +Setting, -Text
            reading_notes/3,            % +Language, +Values, -Texts
            some_clause_fits/3,         % +Language, +Positives, +Negatives
            collapse_causes/4           % +Language, +Positives, +Negatives, -Texts
          ]).

/** <module> Why no clause fits, and what keeps a relation from being of use */

:- use_module(library(apply), [foldl/4, maplist/3]).
:- use_module(library(lists), [append/3, member/2, nth0/3, subtract/3]).
:- use_module(library(ordsets), [ord_intersection/3]).
:- use_module(library(pairs), [pairs_keys_values/3]).
:- use_module('../vetted').
:- use_module(bodies).
:- use_module(coverage).
:- use_module(examples).
:- use_module(lattice).
:- use_module(notation).
:- use_module(proofs).
:- use_module(setting).
:- use_module(skeletons).

%!  setting_warning(+Setting, -Text) is nondet.
%
%   Text names a relation that no clause can use, and says why.

setting_warning(Setting, Text) :-
    setting_declared(Setting, Modes),
    setting_module(Setting, Module),
    (   \+ vetted_defines(Module, _)
    ->  findall(Name, member(Name-_, Modes), Repeated),
        sort(Repeated, Names),
        listing_text(Names, Listed),
        format(string(Text),
               "There are no facts about ~w. Give the background knowledge with --facts FILE.",
               [Listed])
    ;   setof(Name/Arity, Places^( member(Name-Places, Modes), length(Places, Arity) ), Relations),
        member(Relation, Relations),
        without_facts(Module, Relation, Text)
    ).
setting_warning(Setting, Text) :-
    setting_declared(Setting, Modes),
    setting_target(Setting, _, Types),
    setting_limit(Setting, literals, Limit),
    type_depths(Modes, Types, Types, 0, Depths),
    member(Mode, Modes),
    out_of_reach(Mode, Depths, Limit, Reason),
    mode_text(Mode, Written),
    format(string(Text), "The relation ~w can never be used: ~w", [Written, Reason]).

without_facts(Module, Name/Arity, Text) :-
    functor(Head, Name, Arity),
    \+ ( vetted_defines(Module, Name/Arity), clause(Module:Head, _) ),
    (   vetted_defines(Module, Name/Other),
        Other \== Arity
    ->  vetted_place(Module, Name/Other, Place),
        format(string(Remedy), "~w has ~q: make the numbers of arguments agree.",
               [Place, Name/Other])
    ;   Remedy = "Check its spelling, or define it in the background knowledge."
    ),
    format(string(Text), "The relation ~q has no facts. ~w", [Name/Arity, Remedy]).

% Depths pairs each type with a number of literals below which no clause has a
% variable of that type.
type_depths(_, [], _, _, []).
type_depths(Modes, [First|Rest], Known, Depth, Depths) :-
    findall(Type-Depth, member(Type, [First|Rest]), Depths, Deeper),
    findall(Type,
            ( member(_-Places, Modes),
              forall(member(in(Input), Places), memberchk(Input, Known)),
              member(out(Type), Places)
            ),
            Outputs),
    subtract(Outputs, Known, New),
    append(New, Known, More),
    Next is Depth + 1,
    type_depths(Modes, New, More, Next, Deeper).

out_of_reach(_-Places, Depths, Limit, Reason) :-
    (   member(in(Type), Places),
        \+ memberchk(Type-_, Depths)
    ->  format(string(Reason),
               "it needs a ~w as input, and neither the target nor a usable relation gives \c
                one. Check the type's spelling, or add a relation with -~w.", [Type, Type])
    ;   findall(Depth, ( member(in(Type), Places), memberchk(Type-Depth, Depths) ), Found),
        sort(0, @>, Found, [Deepest|_]),
        Deepest >= Limit,
        Needed is Deepest + 1,
        format(string(Reason),
               "a clause with it needs at least ~D literals, and the limit is ~D. \c
                Write limit literals ~d.", [Needed, Limit, Needed])
    ).

mode_text(Name-Places, Text) :-
    maplist(place_text, Places, Texts),
    atomic_list_concat(Texts, ', ', Listed),
    format(atom(Text), '~w(~w)', [Name, Listed]).

place_text(in(Type), Text) :- atom_concat(+, Type, Text).
place_text(out(Type), Text) :- atom_concat(-, Type, Text).
place_text(const(Type), Text) :- atom_concat(#, Type, Text).

listing_text(Items, Text) :-
    batch(8, Items, Shown, Hidden),
    atomic_list_concat(Shown, ', ', Start),
    length(Hidden, More),
    (   More =:= 0
    ->  Text = Start
    ;   format(atom(Text), '~w and ~D more', [Start, More])
    ).

%!  reading_notes(+Language, +Values, -Texts) is det.
%
%   Texts are the warnings about the language, and about examples of which the
%   background says nothing: most often a misspelling, or a file left out.

reading_notes(Language, Values, Texts) :-
    language_setting(Language, Setting),
    findall(Text, ( setting_warning(Setting, Text) ; strangers(Setting, Values, Text) ), Texts).

strangers(Setting, Values, Text) :-
    empty_typed(Setting, Root),
    findall(body(Literals, []),
            ( extension(Setting, Root, body(Literals, _), _),
              Literals = [_-Arguments],
              once(( member(Argument, Arguments), integer(Argument) ))
            ),
            Openings),
    Openings \== [],
    maplist(value_arguments(Setting), Values, Examples),
    pairs_keys_values(Keyed, Values, Examples),
    foldl(unproved(Setting), Openings, Keyed, Left),
    Left \== [],
    pairs_keys_values(Left, Unknown, _),
    listing_text(Unknown, Listed),
    format(string(Text), "No relation holds of ~w. Check the spelling, and that the facts \c
                          describe every example.", [Listed]).

unproved(Setting, Open, Examples, Left) :-
    proved(Setting, Open, Examples, Keys),
    without_keys(Examples, Keys, Left).

without_keys([], _, []).
without_keys([Key-Example|Examples], Keys0, Left) :-
    (   Keys0 = [Key|Keys]
    ->  Left = Rest
    ;   Keys = Keys0,
        Left = [Key-Example|Rest]
    ),
    without_keys(Examples, Keys, Rest).

%!  some_clause_fits(+Language, +Positives, +Negatives) is semidet.
%
%   Few positives leave very many clauses, but then a short one usually fits.

some_clause_fits(Language, Positives, Negatives) :-
    language_setting(Language, Setting),
    maplist(value_arguments(Setting), Positives, Covered),
    maplist(value_arguments(Setting), Negatives, Excluded),
    setting_limit(Setting, literals, Most),
    between(0, Most, Limit),
    with_limit(Setting, literals, Limit, Shorter),
    floor_covering(Shorter, [], Covered, Floor),
    coverages(Shorter, examples(Excluded), Floor, Masks),
    memberchk(0, Masks),
    !.

%!  collapse_causes(+Language, +Positives, +Negatives, -Texts) is det.
%
%   Texts say why no clause covers all Positives and no Negatives, and what would
%   help. Looser limits are tried, within a budget of inferences.

collapse_causes(Language, Positives, Negatives, Texts) :-
    language_setting(Language, Setting),
    maplist(sort, [Positives, Negatives], [Kept, Dropped]),
    ord_intersection(Kept, Dropped, Both),
    (   Both \== []
    ->  listing_text(Both, Listed),
        format(string(Text), "No limit is at fault: both pos and neg are stated of ~w.", [Listed]),
        Texts = [Text]
    ;   maplist(value_arguments(Setting), Kept, Covered),
        maplist(value_arguments(Setting), Dropped, Excluded),
        nearest_miss(Setting, Covered, Excluded, Miss),
        limits_at_fault(Setting, Covered, Excluded, Limits),
        Texts = [Miss, Limits]
    ).

nearest_miss(Setting, Positives, Negatives, Text) :-
    best_clause(Setting, Positives, Negatives, Wrong, Body),
    body_text(Setting, Body, Clause),
    length(Negatives, Count),
    limits_text(Setting, Limits),
    format(string(Text),
           "Within ~w, every clause that covers all the positives covers at least ~D of the ~D \c
            negatives. One of the best is~n  ~w", [Limits, Wrong, Count, Clause]).

% Body is a shortest of the clauses that cover Positives and the fewest Negatives.
best_clause(Setting, Positives, Negatives, Wrong, Body) :-
    floor_covering(Setting, [], Positives, Floor),
    coverages(Setting, examples(Negatives), Floor, Masks),
    pairs_keys_values(Pairs, Masks, Floor),
    findall(Count-(Mask-Member), ( member(Mask-Member, Pairs), Count is popcount(Mask) ), Scored),
    keysort(Scored, [Wrong-(Covered-Specific)|_]),
    findall(Negative, ( nth0(Index, Negatives, Negative), getbit(Covered, Index) =:= 0 ), Excluded),
    bodies_excluding(Setting, [Specific], body([], []), Excluded, Bodies),
    findall(Size-Found, ( member(Found, Bodies), body_size(Found, Size) ), Sized),
    keysort(Sized, [_-Body|_]).

limits_text(Setting, Text) :-
    findall(Stated,
            ( member(Resource, [literals, variables]),
              setting_limit(Setting, Resource, Limit),
              format(atom(Stated), 'limit ~w ~d', [Resource, Limit])
            ),
            Limits),
    atomic_list_concat(Limits, ' and ', Text).

limits_at_fault(Setting, Positives, Negatives, Text) :-
    findall(Looser, loosened(Setting, Looser), Trials),
    tried(Trials, Positives, Negatives, none, Outcome),
    outcome_text(Outcome, Text).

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

tried([], _, _, Last, failed(Last)).
tried([Setting|Settings], Positives, Negatives, Last, Outcome) :-
    (   catch(call_with_inference_limit(best_clause(Setting, Positives, Negatives, Wrong, Body),
                                        40 000 000, Result),
              error(versionspace(_), _),
              fail),
        Result \== inference_limit_exceeded
    ->  (   Wrong =:= 0
        ->  Outcome = fits(Setting, Body)
        ;   tried(Settings, Positives, Negatives, Setting, Outcome)
        )
    ;   Outcome = failed(Last)
    ).

outcome_text(fits(Setting, Body), Text) :-
    limits_text(Setting, Limits),
    body_text(Setting, Body, Clause),
    format(string(Text), "A higher limit helps. With ~w, this fits every example:~n  ~w",
           [Limits, Clause]).
outcome_text(failed(Last), Text) :-
    (   Last == none
    ->  Start = "A higher limit was too costly to try"
    ;   limits_text(Last, Limits),
        format(string(Start), "No clause fits with ~w either", [Limits])
    ),
    format(string(Text),
           "~w. The concept may need a relation that the language lacks, or several clauses \c
            (versionspace rules), or a label may be wrong (learn --best-fit).", [Start]).
