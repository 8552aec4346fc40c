:- module(vs_trials,
          [ language_findings/3,        % +Language, +Columns, -Findings
            kind_findings/4,            % +Kind, +Values, +Steps, -Findings
            indifferent/3               % +Language, +Questions, -Indices
          ]).

/** <module> Trying the laws on a language's kinds

A trial takes a few values and the constraints near them, the shortest first, and
tries every combination, as far as a budget of steps goes. So a counterexample is
small, and finding none proves nothing.
*/

:- use_module(library(apply), [convlist/3, exclude/3, maplist/3]).
:- use_module(library(lists), [append/2, append/3, list_to_set/2, member/2, nth0/3, subtract/3]).
:- use_module(library(pairs),
              [group_pairs_by_key/2, map_list_to_pairs/3, pairs_keys_values/3, pairs_values/2]).
:- use_module(library(solution_sequences), [limit/2]).
:- use_module('../hypotheses/language').
:- use_module('../kinds/custom/calls', [cited/2]).
:- use_module(kind).
:- use_module(laws).
:- use_module(samples).

values_in_trial(8).
constraints_in_trial(36).

% Inferences for one law in one trial. The built-in kinds of a language share
% theirs. A user's kind gets enough for its own budget to expose a loop.
steps(Kind, Kinds, Steps) :-
    (   ( kind_has(Kind, custom) ; kind_has(Kind, composed), kind_has(Kind, fallible) )
    ->  Steps = 30 000 000
    ;   Steps is max(2000, 1 000 000 // Kinds)
    ).

%!  language_findings(+Language, +Columns, -Findings) is det.
%
%   Columns lists, for each attribute, the values that a table gives it.
%   Findings has `[Indices, Found]` for the attributes that share a kind.

language_findings(Language, Columns, Findings) :-
    language_fields(Language, Fields),
    maplist(arg(2), Fields, Kinds),
    findall(Index-Column, nth0(Index, Columns, Column), Numbered),
    pairs_keys_values(Pairs, Kinds, Numbered),
    keysort(Pairs, Sorted),
    group_pairs_by_key(Sorted, Groups),
    length(Groups, Count),
    maplist(shared_findings(Count), Groups, Unordered),
    sort(Unordered, Findings).

shared_findings(Kinds, Kind-Numbered, [Indices, Found]) :-
    pairs_keys_values(Numbered, Indices, Columns),
    append(Columns, Values),
    steps(Kind, Kinds, Steps),
    kind_findings(Kind, Values, Steps, Found).

%!  kind_findings(+Kind, +Values, +Steps, -Findings) is det.
%
%   Findings has `tried(Count)`, the number of values tried, a `broken(Law, Text)`
%   for each broken law, and the kind's own `warning(Text)`s. Where Values are
%   none, the kind's samples are taken.

kind_findings(Unsettled, Given, Steps, [tried(Count)|Findings]) :-
    (   kind_has(Unsettled, clause)
    ->  Whole = []                      % Each step of a trial would be a search.
    ;   kind_has(Unsettled, composed)
    ->  exclude(has_gap, Given, Whole)
    ;   Whole = Given
    ),
    ( Whole == [] -> kind_samples(Unsettled, Listed) ; Listed = Whole ),
    sort(Listed, Values),
    kind_settled(Unsettled, Values, Kind),
    findall(Trial, trial_values(Values, Trial), Repeated),
    list_to_set(Repeated, Trials),
    append(Trials, Tried),
    sort(Tried, Distinct),
    length(Distinct, Count),
    broken_laws(Kind, Values, Trials, Steps, Broken),
    sort(1, @<, Broken, OnePerLaw),
    Kind = kind(Module, _),
    findall(warning(Text), Module:warning(Kind, Text), Warnings),
    list_to_set(Warnings, Unique),
    append(OnePerLaw, Unique, Findings).

% The shortest values, some from all over, and neighbours, which have most in common.
trial_values(Values, Trial) :-
    values_in_trial(Most),
    (   shortest_first(Values, Some)
    ;   spread(Most, Values, Some)
    ;   length(Values, Count),
        findall(Value, ( nth0(Index, Values, Value), Index >= (Count - Most) // 2 ), Some)
    ),
    findall(Value, limit(Most, member(Value, Some)), First),
    shortest_first(First, Trial).

shortest_first(Terms, Sorted) :-
    sort(Terms, Set),
    map_list_to_pairs(written_length, Set, Keyed),
    keysort(Keyed, Ascending),
    pairs_values(Ascending, Sorted).

written_length(Term, Length) :-
    write_length(Term, Length, []).

% No findall/3 may enclose a cut-off: see within_steps/3 in budgets.pl.
broken_laws(Kind, Values, Trials, Steps, Broken) :-
    (   reported(( member(Value, Values), kind_most_specific(Kind, Value, _), fail ), Law, Text)
    ->  Broken = [broken(Law, Text)|Found]
    ;   Broken = Found
    ),
    maplist(trial_findings(Kind, Steps), Trials, Nested),
    append(Nested, Found).

trial_findings(Kind, Steps, Values, Broken) :-
    constraints(Kind, Values, Steps, Constraints),
    findall(Law, law(Law), Laws),
    convlist(broken_law(trial(Kind, Values, Constraints), Steps), Laws, Broken).

broken_law(Trial, Steps, Stated, broken(Law, Text)) :-
    reported(within(Steps, counterexample_text(Stated, Trial, Law, Text)), Law, Text).

:- meta_predicate within(+, 0).

within(Steps, Goal) :-
    call_with_inference_limit(once(Goal), Steps, Result),
    Result \== inference_limit_exceeded.

% A user's kind may itself refuse an answer that breaks a law.
:- meta_predicate reported(0, ?, ?).

reported(Goal, Law, Text) :-
    catch(once(Goal),
          error(versionspace(Message), Context),
          refusal(Context, Message, Law, Text)).

refusal(Context, Message, Law, Text) :-
    (   subsumes_term(broken_law(_), Context)
    ->  Context = broken_law(Law),
        Text = Message
    ;   Context \== unlisted,
        throw(error(versionspace(Message), Context))
    ).

counterexample_text(Law, Trial, Law, Text) :-
    counterexample(Law, Trial, Format, Terms),
    maplist(cited, Terms, Texts),
    format(string(Text), Format, Texts).

% The constraints of a trial: what the kind's operations give for the values, and their parents.
constraints(Kind, Values, Steps, Constraints) :-
    gathered(Specific, ( member(Value, Values), kind_most_specific(Kind, Value, Specific) ), All),
    spread(12, All, Lowest),
    (   within(Steps, nearby(Kind, Values, Lowest, Found))
    ->  shortest_first(Found, Constraints)
    ;   Constraints = [?|Lowest]
    ).

nearby(Kind, Values, Lowest, Found) :-
    constraints_in_trial(Most),
    gathered(Other,
             ( member(Specific, Lowest),
               member(Value, Values),
               quietly(( kind_generalize(Kind, Specific, Value, Other)
                       ; kind_specialize(Kind, ?, Specific, Value, Other)
                       ))
             ),
             Others),
    spread(12, Others, Some),
    append(Lowest, Some, Starts),
    climbed_to(Most, Kind, Starts, [?|Starts], Found).

:- meta_predicate gathered(?, 0, -), quietly(0).

gathered(Template, Goal, Sorted) :-
    findall(Template, quietly(Goal), Found),
    shortest_first(Found, Sorted).

quietly(Goal) :-
    catch(Goal, error(versionspace(Message), Context), ( refusal(Context, Message, _, _), fail )).

climbed_to(Most, Kind, Layer, Found0, Found) :-
    gathered(Parent, ( member(Child, Layer), kind_parent(Kind, Child, Parent) ), Parents),
    subtract(Parents, Found0, New),
    length(Found0, Count),
    Room is min(6, Most - Count),
    (   ( New == [] ; Room =< 0 )
    ->  Found = Found0
    ;   spread(Room, New, Next),
        append(Found0, Next, Found1),
        climbed_to(Most, Kind, Next, Found1, Found)
    ).

%!  indifferent(+Language, +Questions, -Indices) is det.
%
%   Indices are those attributes of the Questions, each `[Index, Values]`, whose
%   constraints cover all of the values or none. Values may be `declared`.

indifferent(Language, Questions, Indices) :-
    findall(Index,
            ( member([Index, Given], Questions),
              language_kind(Language, Index, Kind),
              quietly(is_indifferent(Kind, Given))
            ),
            Indices).

% Constraints tell two values apart unless these have the same most specific ones.
is_indifferent(Kind, Given) :-
    once(among(Given, Kind, First)),
    kind_widen(Kind, [], [First], Floor),
    forall(among(Given, Kind, Value), ( kind_widen(Kind, [], [Value], Same), Same == Floor )).

among(declared, Kind, Value) :-
    kind_value(Kind, Value).
among([First|Rest], _, Value) :-
    member(Value, [First|Rest]).
