:- module(vs_user_calls,
          [ user_module/2,              % +Kind, -Module
            user_defines/2,             % +Kind, +Name
            remembered/4,               % +Module, +Question, :Compute, -Answer
            recalled/3,                 % +Module, +Question, -Answer
            remember/3,                 % +Module, +Question, +Answer
            user_constraints/4,         % +Module, +Name, +Inputs, -Constraints
            user_texts/4,               % +Module, +Name, +Inputs, -Texts
            user_holds/3,               % +Module, +Name, +Inputs
            user_tests/5,               % +Module, +Name, +First, +Seconds, -Bits
            one_climb/2,                % +Purpose, :Climb
            user_term/2,                % +Constraint, -Term
            cited/2,                    % +Constraint, -Text
            user_fault/5                % +Module, +Name/Arity, +Reason, +Format, +Terms
          ]).

/** <module> Calling a user's kind: its answers are checked and remembered

The answers are facts, so that engines share them. When they fill their room, about
256 MB, they are all forgotten, which costs only time.

A user's term that would not come back from Python as it left, such as a string,
is held as `'$written'(Text)`.
*/

:- use_module(library(apply), [maplist/2, maplist/3]).
:- use_module(library(lists), [append/3, member/2]).
:- use_module(library(solution_sequences), [limit/2]).
:- use_module(library(terms), [term_size/2]).
:- use_module('../arrays', [batch/4]).
:- use_module('../errors').
:- use_module('../protocol/axes', [purpose_parts/3]).
:- use_module('../vetted').

:- meta_predicate
    remembered(+, +, 1, -),
    one_climb(+, 0).

:- dynamic answer/4.                    % Hash, Module, Question, Answer

room(32 000 000).                       % cells, of 8 bytes
climb_budget(15 000 000).               % inferences

%!  user_module(+Kind, -Module) is det.
%!  user_defines(+Kind, +Name) is semidet.
%
%   Module holds the vetted clauses of a user's kind, which define the predicate Name.

user_module(kind(_, custom(Module, _, _)), Module).

user_defines(kind(_, custom(_, Own, _)), Name) :-
    memberchk(Name, Own).

%!  remembered(+Module, +Question, :Compute, -Answer) is det.
%
%   Answer is what call(Compute, Answer) gives, now or when Question was last
%   asked of Module.

remembered(Module, Question, Compute, Answer) :-
    (   recalled(Module, Question, Known)
    ->  true
    ;   call(Compute, Known)
    ->  remember(Module, Question, Known)
    ),
    Answer = Known.

%!  recalled(+Module, +Question, -Answer) is semidet.
%!  remember(+Module, +Question, +Answer) is det.

recalled(Module, Question, Answer) :-
    term_hash(Module-Question, Hash),
    answer(Hash, Module, Question, Answer),
    !.

remember(Module, Question, Answer) :-
    make_room(Question-Answer),
    term_hash(Module-Question, Hash),
    assertz(answer(Hash, Module, Question, Answer)).

% A fact takes about 40 cells beside its terms.
make_room(Entry) :-
    term_size(Entry, Cells),
    get_flag(vs_user_calls, Used0),
    room(Room),
    (   Used0 > Room
    ->  retractall(answer(_, _, _, _)),
        Used = 0
    ;   Used is Used0 + Cells + 40
    ),
    set_flag(vs_user_calls, Used).

%!  one_climb(+Purpose, :Climb) is det.
%
%   Each call of a user's clauses has a budget, but a climb makes thousands of
%   calls. Within Climb, they share one more. For a count, it shrinks with the count's own limit.

one_climb(Asked, Climb) :-
    ( nb_current(vs_climb_ends, Outer) -> true ; Outer = none ),
    statistics(inferences, Now),
    climb_budget(Most),
    purpose_parts(Asked, _, Purpose),
    ( compound(Purpose) -> arg(1, Purpose, Limit), Budget is min(Most, 300 * Limit) ; Budget = Most ),
    End is Now + Budget,
    b_setval(vs_climb_ends, End),
    call(Climb),
    b_setval(vs_climb_ends, Outer).

check_climb_budget(Module, Indicator) :-
    (   nb_current(vs_climb_ends, End),
        integer(End),
        statistics(inferences, Now),
        Now > End
    ->  user_fault(Module, Indicator, too_many_constraints, "takes too long to climb.", [])
    ;   true
    ).

%!  user_holds(+Module, +Name, +Inputs) is semidet.
%
%   The predicate Name holds of Inputs.

user_holds(Module, Name, Inputs) :-
    remembered(Module, Name-Inputs, proofs(Module, Name, Inputs), [_]).

proofs(Module, Name, Inputs, Proofs) :-
    maplist(user_term, Inputs, Terms),
    Goal =.. [Name|Terms],
    vetted_solutions(Module, true, once(Goal), Proofs).

%!  user_tests(+Module, +Name, +First, +Seconds, -Bits) is det.
%
%   Bits has, for each of Seconds, a 1 if `Name(First, Second)` holds and else a 0. Setting
%   up a budget takes longer than most tests, so many share one. If that fails, they are
%   tried one by one, which tells whether any is at fault, and which.

user_tests(_, _, _, [], []) :- !.
user_tests(Module, Name, First, Seconds, Bits) :-
    batch(256, Seconds, Some, Later),
    maplist(user_term, [First|Some], [Term|Terms]),
    Tests = vs_user_calls:test_bit(Module:Name, Term, Terms, Bit),
    (   catch(vetted_solutions(Module, Bit, Tests, Found), error(versionspace(_), _), fail)
    ->  true
    ;   maplist(single_bit(Module, Name, First), Some, Found)
    ),
    append(Found, Rest, Bits),
    user_tests(Module, Name, First, Later, Rest).

:- public test_bit/4.

test_bit(Test, First, Seconds, Bit) :-
    member(Second, Seconds),
    ( call(Test, First, Second) -> Bit = 1 ; Bit = 0 ).

single_bit(Module, Name, First, Second, Bit) :-
    ( user_holds(Module, Name, [First, Second]) -> Bit = 1 ; Bit = 0 ).

%!  user_texts(+Module, +Name, +Inputs, -Texts) is det.
%
%   Texts are atoms for the first hundred things that the predicate Name gives after Inputs.

user_texts(Module, Name, Inputs, Texts) :-
    maplist(user_term, Inputs, Terms),
    append(Terms, [Result], Arguments),
    Goal =.. [Name|Arguments],
    vetted_solutions(Module, Result, vs_user_calls:limit(100, Module:Goal), Results),
    findall(Text, ( member(Each, Results), format(atom(Text), '~w', [Each]) ), Texts).

%!  user_constraints(+Module, +Name, +Inputs, -Constraints) is det.
%
%   Constraints is the ordered set of what the predicate Name gives as its last
%   argument, after Inputs.

user_constraints(Module, Name, Inputs, Constraints) :-
    maplist(user_term, Inputs, Terms),
    append(Terms, [Result], Arguments),
    Goal =.. [Name|Arguments],
    ( Name == parent -> check_climb_budget(Module, parent/2) ; true ),
    vetted_solutions(Module, Result, Goal, Results),
    maplist(checked(Module, Goal), Results, Found),
    sort(Found, Constraints).

checked(Module, Goal, Term, Constraint) :-
    functor(Goal, Name, Arity),
    (   too_long(Goal, Term, Longest)
    ->  user_fault(Module, Name/Arity, too_many_constraints,
                   "gives constraints that grow past ~w characters. A parent should ask less \c
                    than its child, and the parents should end.", [Longest])
    ;   \+ ground(Term)
    ->  arg(Arity, Goal, Term),
        user_fault(Module, Name/Arity, refused,
                   "gives a constraint with a variable in it: ~w. Write an atom, such as any, \c
                    for a part that may be anything.", [Goal])
    ;   is_plain(Term)
    ->  Constraint = Term
    ;   format(atom(Text), '~k', [Term]),
        Constraint = '$written'(Text)
    ).

% A parent may be long only if its child is as long.
too_long(Goal, Term, Longest) :-
    \+ write_length(Term, _, [max_length(10 000)]),
    (   Goal = parent(Child, _)
    ->  write_length(Child, Length, []),
        Longest is max(Length, 10 000)
    ;   Longest = 4 000 000
    ),
    \+ write_length(Term, _, [max_length(Longest)]).

% Term comes back from Python as it left, and has no name that is reserved here.
is_plain(Term) :-
    (   compound(Term)
    ->  \+ is_dict(Term),
        compound_name_arguments(Term, Name, Arguments),
        \+ memberchk(Name, [ints, known, '$written', '$unseen', '$new']),
        maplist(is_plain, Arguments)
    ;   once(( atom(Term) ; Term == [] ; integer(Term) ; float(Term) ))
    ).

%!  user_term(+Constraint, -Term) is det.
%
%   Term is Constraint as the user's clauses gave it.

user_term(Constraint, Term) :-
    (   Constraint = '$written'(Text)
    ->  term_string(Term, Text)
    ;   Term = Constraint
    ).

%!  user_fault(+Module, +Indicator, +Reason, +Format, +Terms) is det.
%
%   Throws a message about the user's predicate, after its file and line. Each
%   of Terms is quoted and shortened for a `~w` of Format.

user_fault(Module, Indicator, Reason, Format, Terms) :-
    vetted_place(Module, Indicator, Place),
    maplist(cited, Terms, Texts),
    format(string(Problem), Format, Texts),
    refuse_as(Reason, "~w: ~w ~w", [Place, Indicator, Problem]).

%!  cited(+Constraint, -Text) is det.
%
%   Text quotes Constraint for a message, cut short if it is long.

cited(Constraint, Text) :-
    user_term(Constraint, Term),
    copy_term(Term, Copy),
    numbervars(Copy, 0, _, [singletons(true)]),
    format(string(Whole), '~W',
           [Copy, [quoted(true), numbervars(true), max_depth(12), spacing(next_argument)]]),
    (   sub_string(Whole, 0, 120, After, Start),
        After > 0
    ->  string_concat(Start, "...", Text)
    ;   Text = Whole
    ).
