:- module(vs_recursion,
          [ recursive_program/7         % +Problem, +Positives, +Most, +Fit, +Beyond, +Size, -Result
          ]).
:- set_prolog_flag(optimise, true).

/** <module> The recursive programs of one size that fit

The recursive clauses are chosen first, and must end on their own. Then one run on a positive
example finds all the bases with which they prove it (see runs.pl), and only those programs are
tried on the other examples.

A positive that no small base covers by itself must meet the guard of a recursive clause, which
rules out most guards before they are complete.
*/

:- use_module(library(apply), [exclude/3, foldl/4, foldl/5, maplist/3]).
:- use_module(library(lists), [append/3, max_member/2, member/2, nth0/3, nth1/3, selectchk/3]).
:- use_module(library(solution_sequences), [call_nth/2]).
:- use_module('../arrays').
:- use_module('../clauses/setting').
:- use_module('../masks').
:- use_module(candidates).
:- use_module(relations).
:- use_module(runs).
:- use_module(spelling).

:- thread_local has_bases/1.            % Size

%!  recursive_program(+Problem, +Positives, +Most, +Fit, +Beyond, +Size, -Result) is nondet.
%
%   The first Positives examples of Problem are the positive ones, and a program has up to
%   Most clauses. Fit is `exact`, or `noisy` for the programs that do well on a sample. The Nth
%   mask in Beyond has positives that no clause of size N or less covers without recursion.
%
%   Result is `[Inferences|Found]`, with the work since the search began. Found is empty, now and
%   then, so that the caller can stop. Otherwise it is `[Clauses, Covered, Answers]`: a program
%   as candidate_clause/3 gives it, the mask of the examples that it proves, and how many answers
%   it gives to a few positives whose outputs are open.
%
%   To be called in an engine of its own.

recursive_program(Problem, Count, Most, Fit, Beyond, Size, [Inferences|Found]) :-
    problem_setting(Problem, Setting),
    problem_examples(Problem, Stated),
    maplist(bounded_example(Setting), Stated, Examples),
    batch(Count, Examples, Positives0, Negatives0),
    maplist(msort, [Positives0, Negatives0], [Positives, Negatives]),
    trie_new(Memo),
    Search = search(Setting, Fit, Positives, Negatives, Memo),
    statistics(inferences, Start),
    Reported = at(Start),
    recursive_clauses(Search, Positives0-Beyond, Size, Most, Candidates, Room),
    (   is_due(Reported),
        Found = []
    ;   length(Candidates, Taken),
        Slots is Most - Taken,
        stored(Candidates, Setting, [], Recursive,
               fitting(Search, Candidates, Room, Slots, Recursive, Examples, Found))
    ),
    statistics(inferences, Now),
    Inferences is Now - Start.

is_due(Reported) :-
    statistics(inferences, Now),
    arg(1, Reported, Then),
    Now > Then + 100_000,
    nb_setarg(1, Reported, Now).

% Room is what is left of Size for the bases. The largest recursive clause is chosen last.
recursive_clauses(Search, Positives-Beyond, Size, Most, [Last|Others], Room) :-
    Search = search(Setting, Fit, _, _, _),
    MostOthers is Most - 2,
    between(0, MostOthers, Count),
    Largest is Size - 1 - 2 * Count,
    balanced_first(Size, Largest, Own),
    Rest is Size - Own,
    others(Count, Search, Own, Rest, Others, Room),
    has_some_base(Search, Room),
    ( nth1(Room, Beyond, Mask) -> true ; Mask = 0 ),
    findall(Example, ( mask_member(Index, Mask), nth0(Index, Positives, Example) ), Hard),
    guard_needs(Fit, Search, Others, Hard, Examples, Misses),
    candidate(Setting, Own, recursive(Examples, Misses), Last),
    \+ memberchk(Last, Others).

% A long recursive clause has most candidates, and a short one leaves most for the base.
% Programs in between are both cheaper to find and more common.
balanced_first(Size, Largest, Own) :-
    findall(Distance-Each,
            ( between(2, Largest, Each), Distance is abs(Each - 0.6 * Size) ),
            Keyed),
    keysort(Keyed, Sorted),
    member(_-Own, Sorted).

others(0, _, _, Room, [], Room).
others(Count, Search, Largest, Room0, [Candidate|Others], Room) :-
    succ(Fewer, Count),
    Most is min(Largest, Room0 - 1 - 2 * Fewer),
    between(2, Most, Own),
    Room1 is Room0 - Own,
    arg(1, Search, Setting),
    ( Fewer =:= 0 -> has_some_base(Search, Room1) ; true ),
    candidate(Setting, Own, recursive([], 0), Candidate),
    once(with_recursive(Setting, Candidate, 0, ends_alone(Search, [0]))),
    others(Fewer, Search, Own, Room1, Others, Room).

% The last guard must hold for the hard positives that no other guard does. If it is the only
% one, it must hold for some positive.
guard_needs(exact, search(Setting, _, Positives, _, _), Others, Hard, Examples, Misses) :-
    (   Hard-Others == []-[]
    ->  maplist(arg(2), Positives, Examples),
        length(Examples, Count),
        Misses is Count - 1
    ;   msort(Hard, Sorted),
        maplist(arg(2), Sorted, All),
        exclude(meets_a_guard(Setting, Others), All, Left),
        batch(12, Left, Examples, _),
        Misses = 0
    ).
guard_needs(noisy, Search, Others, _, Examples, Misses) :-
    sample(Search, Positives, _),
    maplist(arg(2), Positives, Examples),
    length(Examples, Count),
    ( Others == [] -> Misses is Count // 2 ; Misses is Count - 1 ).

meets_a_guard(Setting, Candidates, Example) :-
    setting_module(Setting, Module),
    member(Candidate, Candidates),
    candidate_goals(Candidate, Example, Guard, _),
    catch(call_with_inference_limit(Module:Guard, 500_000, _), error(_, _), true),
    !.

sample(search(_, _, Positives, Negatives, _), SomePositives, SomeNegatives) :-
    batch(12, Positives, SomePositives, _),
    batch(12, Negatives, SomeNegatives, _).

:- meta_predicate stored(+, +, +, -, 0).

stored([], _, Numbers, Numbers, Goal) :-
    call(Goal).
stored([Candidate|Candidates], Setting, Numbers0, Numbers, Goal) :-
    length(Numbers0, Number),
    with_recursive(Setting, Candidate, Number,
                   stored(Candidates, Setting, [Number|Numbers0], Numbers, Goal)).

ends_alone(search(_, _, [Smallest|_], _, _), Recursive) :-
    outcome(program([], Recursive), Smallest, failed).

fitting(Search, Candidates, Room, Slots, Numbers, Examples, [Clauses, Covered, Answers]) :-
    msort(Numbers, Recursive),
    ends_alone(Search, Recursive),
    ( member(_-Steps, Candidates), calls_twice(Steps) -> Calls = several ; Calls = one ),
    with_bases(Search, Calls, Room, Slots, program([], Recursive), Program),
    Search = search(Setting, Fit, Positives, _, _),
    ( Fit == exact -> forall(member(Each, Positives), outcome(Program, Each, proved)) ; true ),
    maplist(proof_bit(Program), Examples, Bits),
    bits_mask(Bits, Covered),
    batch(4, Positives, Some, _),
    foldl(add_answers(Setting, Program), Some, 0, Answers),
    Program = program(Bases, _),
    maplist(base_candidate, Bases, First),
    append(First, Candidates, All),
    maplist(candidate_clause(Setting), All, Clauses).

calls_twice(Steps) :-
    selectchk(call(_), Steps, Others),
    memberchk(call(_), Others).

proof_bit(Program, Example, Bit) :-
    outcome(Program, Example, Outcome),
    memberchk(Outcome-Bit, [proved-1, failed-0]).

add_answers(Setting, Program, example(Depth, Arguments), Count0, Count) :-
    foldl(opened_output(Setting), Arguments, Open, 1, _),
    ( answer_count(Program, example(Depth, Open), Own) -> true ; Own = 1_000_000 ),
    Count is Count0 + Own.

opened_output(Setting, Argument, Open, Position, Next) :-
    ( setting_states(Setting, output(Position)) -> true ; Open = Argument ),
    Next is Position + 1.

                 /*******************************
                 *             BASES            *
                 *******************************/

% Program has up to Slots more bases, of size Room in all.
with_bases(_, _, 0, _, Program, Program) :-
    !.
with_bases(Search, Calls, Room, Slots, program(Bases, Recursive), Program) :-
    succ(Fewer, Slots),
    ( Fewer =:= 0 -> Size = Room ; between(1, Room, Size) ),
    Left is Room - Size,
    ( Left =:= 0 -> true ; has_some_base(Search, Left) ),
    stored_bases(Search, Size),
    arg(2, Search, Fit),
    % With several calls, one proof may need this base and a later one together.
    (   Fit == exact, Calls == several, Left > 0
    ->  base_of_size(Size, Base)
    ;   next_base(Fit, Search, program(Bases, Recursive), Size, Base)
    ),
    \+ memberchk(Base, Bases),
    Longer = program([Base|Bases], Recursive),
    ( Fit == exact -> is_consistent(Search, Longer, Left) ; true ),
    with_bases(Search, Calls, Left, Fewer, Longer, Program).

% Most wrong programs fail one of the first few examples of either sign.
is_consistent(search(_, _, Positives, Negatives, _), Program, Left) :-
    ( Left =:= 0 -> Needed = Positives ; Needed = [] ),
    in_turn(Negatives, failed, Needed, proved, Program).

in_turn([], _, Others, Outcome, Program) :-
    forall(member(Example, Others), outcome(Program, Example, Outcome)).
in_turn([Example|Examples], Outcome, Others, Other, Program) :-
    outcome(Program, Example, Outcome),
    in_turn(Others, Other, Examples, Outcome, Program).

% An exact program needs a base for its smallest positive that is not yet proved. A noisy one
% takes the base that is right most often in the sample, if that is clearly better than none.
next_base(exact, search(_, _, Positives, Negatives, Memo), Program, Size, Base) :-
    (   Program = program([], _)
    ->  Positives = [Seed|_]
    ;   once(( member(Seed, Positives), \+ outcome(Program, Seed, proved) ))
    ),
    proving_bases(Program, Memo, Size, Seed, Proving),
    batch(3, Negatives, Some, _),
    foldl(without_proving(Program, Memo, Size), Some, Proving, Left),
    mask_member(Base, Left).
next_base(noisy, Search, Program, Size, Base) :-
    sample(Search, Positives, Negatives),
    arg(5, Search, Memo),
    batch(5, Positives, First, _),
    once(( member(Seed, First), proving_bases(Program, Memo, Size, Seed, Some), Some > 0 )),
    maplist(proving_bases(Program, Memo, Size), Positives, Right),
    exclude(==(-1), Right, New),
    mask_shared(New, Twice),
    Twice > 0,
    maplist(proving_bases(Program, Memo, Size), Negatives, Wrong),
    exclude(==(-1), Wrong, Harmful),
    findall(Gain-Each, ( mask_member(Each, Twice), gain(Each, New, Harmful, Gain) ), Gains),
    max_member(Best-Base, Gains),
    length(New, Open),
    3 * Best >= Open.

without_proving(Program, Memo, Size, Negative, Bases0, Bases) :-
    (   popcount(Bases0) > 2
    ->  proving_bases(Program, Memo, Size, Negative, Wrong),
        Bases is Bases0 /\ \Wrong
    ;   Bases = Bases0
    ).

gain(Base, Right, Wrong, Gain) :-
    foldl(add_bit(Base), Right, 0, Plus),
    foldl(add_bit(Base), Wrong, 0, Minus),
    Gain is Plus - Minus.

add_bit(Index, Mask, Sum0, Sum) :-
    Sum is Sum0 + getbit(Mask, Index).

has_some_base(Search, Room) :-
    between(1, Room, Size),
    stored_bases(Search, Size),
    base_of_size(Size, _),
    !.

% A base that covers negatives by itself, or does not end, is in no program.
stored_bases(Search, Size) :-
    (   has_bases(Size)
    ->  true
    ;   arg(1, Search, Setting),
        forall(( candidate(Setting, Size, base, Candidate), is_usable(Search, Candidate) ),
               add_base(Setting, Size, Candidate)),
        assertz(has_bases(Size))
    ).

is_usable(Search, Candidate) :-
    Search = search(Setting, Fit, [example(_, Positive)|_], _, _),
    sample(Search, _, Negatives),
    ( Fit == exact -> TooMany = 1 ; TooMany = 5 ),
    foldl(opened_output(Setting), Positive, Open, 1, _),
    setting_module(Setting, Module),
    candidate_goals(Candidate, Arguments, Body, _),
    Covered = ( member(example(_, Arguments), Negatives), once(Module:Body) ),
    Trial = ( \+ call_nth(Covered, TooMany),
              \+ ( Arguments = Open, Module:Body, fail )
            ),
    catch(call_with_inference_limit(Trial, 100_000, Ended), error(_, _), fail),
    Ended \== inference_limit_exceeded.
