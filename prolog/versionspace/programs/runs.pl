:- module(vs_runs,
          [ add_base/3,                 % +Setting, +Size, +Candidate
            base_of_size/2,             % +Size, -Number
            base_candidate/2,           % +Number, -Candidate
            with_recursive/4,           % +Setting, +Candidate, +Number, :Goal
            bounded_example/3,          % +Setting, +Arguments, -Example
            outcome/3,                  % +Program, +Example, -Outcome
            answer_count/3,             % +Program, +Example, -Count
            proving_bases/5             % +Program, +Memo, +Size, +Example, -Bases
          ]).
:- set_prolog_flag(optimise, true).

/** <module> Running a recursive program within bounds

A program is `program(Bases, Recursive)`: the numbers of clauses that are stored here, for
as long as the engine lives. It runs as plain Prolog would run it, the bases first, and through
all its proofs. A run is given up if it raises an error, repeats a call inside itself, goes
deeper than the example can explain, or takes too many calls or inferences.

A run can also try every base of one size at once. Each answer then carries a bit mask of the
bases that lead to it, and what the bases answer to a call is remembered for later runs.
*/

:- use_module(library(apply), [foldl/4, foldl/6, maplist/3]).
:- use_module(library(lists), [max_list/2, member/2]).
:- use_module(library(pairs), [group_pairs_by_key/2]).
:- use_module('../clauses/notation', [conjunction/2]).
:- use_module('../clauses/setting').
:- use_module('../masks').
:- use_module(candidates).

:- meta_predicate with_recursive(+, +, +, 0).

:- thread_local
    base/2,                             % Number, Arguments
    base_of_size/2,
    base_candidate/2,
    recursive/6.                        % Number, Arguments, Run, Depth, Bases0, Bases

most(calls, 5_000).
most(inferences, 500_000).

%!  add_base(+Setting, +Size, +Candidate) is det.
%!  base_of_size(+Size, -Number) is nondet.
%!  base_candidate(+Number, -Candidate) is det.

add_base(Setting, Size, Candidate) :-
    base_count(Number),
    Count is Number + 1,
    nb_setval(vs_base_count, Count),
    setting_module(Setting, Module),
    candidate_goals(Candidate, Arguments, Body, _),
    assertz((base(Number, Arguments) :- Module:Body)),
    assertz(base_of_size(Size, Number)),
    assertz(base_candidate(Number, Candidate)).

base_count(Count) :-
    ( nb_current(vs_base_count, Count) -> true ; Count = 0 ).

%!  with_recursive(+Setting, +Candidate, +Number, :Goal) is nondet.
%
%   While Goal runs, Candidate is the recursive clause with this Number.

with_recursive(Setting, Candidate, Number, Goal) :-
    setting_module(Setting, Module),
    candidate_goals(Candidate, Arguments, Guard, Later),
    foldl(later_goal(Module, Run, Depth), Later, Goals, Bases0, Bases),
    conjunction([Module:Guard|Goals], Body),
    Clause = (recursive(Number, Arguments, Run, Depth, Bases0, Bases) :- Body),
    setup_call_cleanup(assertz(Clause, Reference), Goal, erase(Reference)).

later_goal(Module, Run, Depth, Stated, Goal, Bases0, Bases) :-
    (   Stated = '$call'(Arguments)
    ->  Goal = solve(Arguments, Run, Depth, Bases0, Bases)
    ;   Goal = Module:Stated,
        Bases = Bases0
    ).

%!  bounded_example(+Setting, +Arguments, -Example) is det.
%
%   Example is `example(Depth, Arguments)`. Calls may nest 50 deep, and twice more for each
%   item of a list and each unit of a number. From anything but a list, they may also follow a
%   chain of facts.

bounded_example(Setting, Arguments, example(Depth, Arguments)) :-
    foldl(add_extent, Arguments, 0, Extent),
    (   member(Argument, Arguments),
        \+ is_list(Argument)
    ->  most_facts(Setting, Facts)
    ;   Facts = 0
    ),
    Depth is 50 + min(2 * Extent + Facts, 5_000).

add_extent(Term, Extent0, Extent) :-
    (   integer(Term)
    ->  Extent is Extent0 + abs(Term)
    ;   is_list(Term)
    ->  foldl(add_item, Term, Extent0, Extent)
    ;   compound(Term)
    ->  compound_name_arguments(Term, _, Arguments),
        foldl(add_extent, [25|Arguments], Extent0, Extent)
    ;   atom_length(Term, Length),
        Extent is Extent0 + Length
    ).

add_item(Item, Extent0, Extent) :-
    ( compound(Item) -> add_extent(Item, Extent0, Inner) ; Inner = Extent0 ),
    Extent is Inner + 1.

most_facts(Setting, Most) :-
    setting_modes(Setting, Modes),
    setting_module(Setting, Module),
    findall(Count,
            ( member(Name-Places, Modes),
              length(Places, Arity),
              functor(Head, Name, Arity),
              predicate_property(Module:Head, number_of_clauses(Count))
            ),
            Counts),
    max_list([0|Counts], Most).

%!  outcome(+Program, +Example, -Outcome) is det.
%
%   Outcome is `proved`, `failed`, or `given_up`.

outcome(Program, Example, Outcome) :-
    (   run(Program, none, 0, Example, Bases)
    ->  ( Bases =:= 0 -> Outcome = failed ; Outcome = proved )
    ;   Outcome = given_up
    ).

%!  proving_bases(+Program, +Memo, +Size, +Example, -Bases) is semidet.
%
%   Bases is the mask of the stored bases of this Size with which Program proves Example.
%   It is -1 if Program does so without any.

proving_bases(Program, Memo, Size, Example, Bases) :-
    base_count(Count),
    run(Program, trying(Memo, Size), Count, Example, Bases).

run(program(Bases, Recursive), Trying, Count, example(Depth, Arguments), Proving) :-
    Run = run(Bases, Recursive, Trying, Depth, 0, 0),
    most(inferences, Most),
    Limit is Most + 20 * Count * Depth,
    catch(call_with_inference_limit(all_proofs(Arguments, Run), Limit, Ended), error(_, _), fail),
    Ended \== inference_limit_exceeded,
    arg(6, Run, Proving).

% The last two arguments of Run count the calls, and gather the masks of the proofs.
all_proofs(Arguments, Run) :-
    (   solve(Arguments, Run, at(0, none), -1, Bases),
        arg(6, Run, Before),
        After is Before \/ Bases,
        nb_setarg(6, Run, After),
        fail
    ;   true
    ).

% The calls at depths 1, 2, 4, 8 and so on are kept, to see a cycle of any length (Brent's method).
solve(Arguments, Run, at(Depth0, Kept0), Bases0, Bases) :-
    Run = run(Chosen, Recursive, Trying, Deepest, Calls0, _),
    Depth is Depth0 + 1,
    Calls is Calls0 + 1,
    nb_setarg(5, Run, Calls),
    most(calls, Most),
    (   Depth =< Deepest, Calls =< Most, Arguments \=@= Kept0
    ->  true
    ;   throw(error(given_up, _))
    ),
    ( Depth /\ Depth0 =:= 0 -> copy_term(Arguments, Kept) ; Kept = Kept0 ),
    (   member(Number, Chosen),
        base(Number, Arguments),
        Bases = Bases0
    ;   Trying = trying(Memo, Size),
        term_variables(Arguments, Open),
        base_answers(Memo, Size, Arguments, Open, Answers),
        member(Open-Own, Answers),
        Bases is Bases0 /\ Own,
        Bases =\= 0
    ;   member(Number, Recursive),
        recursive(Number, Arguments, Run, at(Depth, Kept), Bases0, Bases)
    ).

% Answers pairs the values that the bases give to the Open variables with the mask of those bases.
base_answers(Memo, Size, Arguments, Open, Answers) :-
    variant_sha1(Size-Arguments, Key),
    (   trie_lookup(Memo, Key, Answers)
    ->  true
    ;   findall(Open-Number,
                ( base_of_size(Size, Number), catch(base(Number, Arguments), error(_, _), fail) ),
                Found),
        sort(Found, Sorted),
        group_pairs_by_key(Sorted, Groups),
        maplist(with_mask, Groups, Answers),
        trie_insert(Memo, Key, Answers)
    ).

with_mask(Answer-Numbers, Answer-Mask) :-
    mask_of(Numbers, Mask).

%!  answer_count(+Program, +Example, -Count) is semidet.
%
%   Program gives so many distinct answers to an example whose outputs are open.

answer_count(Program, Example, Count) :-
    outcome(Program, Example, proved),
    Program = program(Bases, Recursive),
    Example = example(Depth, Arguments),
    Run = run(Bases, Recursive, none, Depth, 0, 0),
    findall(Arguments, solve(Arguments, Run, at(0, none), -1, _), Found),
    sort(Found, Answers),
    length(Answers, Count).
