:- module(vs_user_calls,
          [ user_defines/2,             % +Kind, +Name
            remembered/4,               % +Kind, +Question, :Compute, -Answer
            recalled/3,                 % +Kind, +Question, -Answer
            remember/3,                 % +Kind, +Question, +Answer
            one_climb/3,                % +Kind, +Purpose, :Climb
            user_holds/4,               % +Kind, +Name, +First, +Second
            user_tests/5,               % +Kind, +Name, +First, +Seconds, -Bits
            user_texts/4,               % +Kind, +Name, +Constraint, -Texts
            user_constraints/4,         % +Kind, +Name, +Inputs, -Constraints
            user_term/2,                % +Constraint, -Term
            user_fault/5,               % +Kind, +Name/Arity, +Reason, +Format, +Terms
            cited/2                     % +Constraint, -Text
          ]).

/** <module> Calling a user's kind: its answers are checked and remembered

The kind's data are `custom(Module, Own, Source)`. Module holds the vetted clauses of Source, and
Own names the predicates of the protocol that they define.

The answers are facts, so that engines share them. When they fill their room, about
256 MB, they are all forgotten, which costs only time.

A user's term that would not come back from Python as it left, such as a string,
is held as `'$written'(Text)`.
*/

:- use_module(library(apply), [maplist/2, maplist/3]).
:- use_module(library(lists), [append/3, member/2]).
:- use_module(library(solution_sequences), [limit/2]).
:- use_module(library(terms), [term_size/2]).
:- use_module('../../arrays', [batch/4]).
:- use_module('../../errors').
:- use_module('../../vetted').

:- meta_predicate
    remembered(+, +, 1, -),
    one_climb(+, +, 0).

:- dynamic answer/4.                    % Hash, Module, Question, Answer

room(32 000 000).                       % cells, of 8 bytes
climb_budget(15 000 000).               % inferences

user_module(kind(_, custom(Module, _, _)), Module).

%!  user_defines(+Kind, +Name) is semidet.

user_defines(kind(_, custom(_, Own, _)), Name) :-
    memberchk(Name, Own).

%!  remembered(+Kind, +Question, :Compute, -Answer) is det.
%!  recalled(+Kind, +Question, -Answer) is semidet.
%!  remember(+Kind, +Question, +Answer) is det.
%
%   Answer is what call(Compute, Answer) gives, now or when Question was last asked.

remembered(Kind, Question, Compute, Answer) :-
    (   recalled(Kind, Question, Known)
    ->  true
    ;   call(Compute, Known)
    ->  remember(Kind, Question, Known)
    ),
    Answer = Known.

recalled(kind(_, custom(Module, _, _)), Question, Answer) :-
    term_hash(Module-Question, Hash),
    answer(Hash, Module, Question, Answer),
    !.

% A fact takes about 40 cells beside its terms.
remember(kind(_, custom(Module, _, _)), Question, Answer) :-
    term_size(Question-Answer, Cells),
    ( is_trie(Answer) -> trie_property(Answer, size(Bytes)) ; Bytes = 0 ),
    get_flag(vs_user_calls, Used0),
    room(Room),
    (   Used0 > Room
    ->  retractall(answer(_, _, _, _)),
        Used = 0
    ;   Used is Used0 + Cells + Bytes // 8 + 40
    ),
    set_flag(vs_user_calls, Used),
    term_hash(Module-Question, Hash),
    asserta(answer(Hash, Module, Question, Answer)).

%!  one_climb(+Kind, +Purpose, :Climb) is det.
%
%   Each call of a user's clauses has a budget, but a climb makes thousands of calls. Within Climb,
%   they share one more budget. For a count, it shrinks with the count's own limit. The descent to
%   a `boundary` gets more, since it is the last resort.

one_climb(Kind, Purpose, Climb) :-
    ( nb_current(vs_climb_ends, Outer) -> true ; Outer = none ),
    statistics(inferences, Now),
    climb_budget(Most),
    (   Purpose =.. [_, Limit]
    ->  End is Now + min(Most, 500 * Limit)
    ;   Purpose == boundary
    ->  End is Now + 4 * Most
    ;   End is Now + Most
    ),
    b_setval(vs_climb_ends, End),
    catch(Climb, error(versionspace(_), cycle(Cycle)), refuse_cycle(Kind, Cycle)),
    b_setval(vs_climb_ends, Outer).

refuse_cycle(Kind, Cycle) :-
    maplist(user_term, Cycle, Terms),
    user_fault(Kind, parent/2, refused,
               "goes round in a cycle: ~w. A parent must be strictly more general.", [Terms]).

check_climb_budget(Kind) :-
    (   nb_current(vs_climb_ends, End),
        integer(End),
        statistics(inferences, Now),
        Now > End
    ->  user_fault(Kind, parent/2, too_many_constraints, "takes too long to climb.", [])
    ;   true
    ).

%!  user_holds(+Kind, +Name, +First, +Second) is semidet.
%!  user_tests(+Kind, +Name, +First, +Seconds, -Bits) is det.
%
%   The user's `Name(First, Second)` holds. Bits has, for each of Seconds, a 1 if it holds and
%   else a 0. Setting up a budget takes longer than most tests, so many share one. If that fails,
%   they are tried one by one, which tells whether any is at fault, and which.

user_holds(Kind, Name, First, Second) :-
    single_bit(Kind, Name, First, Second, 1).

single_bit(Kind, Name, First, Second, Bit) :-
    remembered(Kind, test(Name, First, Second), tested(Kind, Name, First, Second), Bit).

tested(Kind, Name, First, Second, Bit) :-
    user_module(Kind, Module),
    maplist(user_term, [First, Second], Terms),
    Goal =.. [Name|Terms],
    vetted_solutions(Module, true, once(Goal), Proofs),
    length(Proofs, Bit).

user_tests(_, _, _, [], []) :- !.
user_tests(Kind, Name, First, Seconds, Bits) :-
    user_module(Kind, Module),
    batch(256, Seconds, Some, Later),
    maplist(user_term, [First|Some], [Term|Terms]),
    Tests = vs_user_calls:test_bit(Module:Name, Term, Terms, Bit),
    (   catch(vetted_solutions(Module, Bit, Tests, Found), error(versionspace(_), _), fail)
    ->  true
    ;   maplist(single_bit(Kind, Name, First), Some, Found)
    ),
    append(Found, Rest, Bits),
    user_tests(Kind, Name, First, Later, Rest).

:- public test_bit/4.

test_bit(Test, First, Seconds, Bit) :-
    member(Second, Seconds),
    ( call(Test, First, Second) -> Bit = 1 ; Bit = 0 ).

%!  user_texts(+Kind, +Name, +Constraint, -Texts) is semidet.
%
%   Texts are atoms for the first hundred results of `Name(Constraint, Result)`, if it is defined.

user_texts(Kind, Name, Constraint, Texts) :-
    user_defines(Kind, Name),
    user_module(Kind, Module),
    user_term(Constraint, Term),
    Goal =.. [Name, Term, Result],
    vetted_solutions(Module, Result, vs_user_calls:limit(100, Module:Goal), Results),
    findall(Text, ( member(Each, Results), format(atom(Text), '~w', [Each]) ), Texts).

%!  user_constraints(+Kind, +Name, +Inputs, -Constraints) is det.
%
%   Constraints is the ordered set of what the predicate Name gives as its last
%   argument, after Inputs.

user_constraints(Kind, Name, Inputs, Constraints) :-
    user_module(Kind, Module),
    maplist(user_term, Inputs, Terms),
    append(Terms, [Result], Arguments),
    Goal =.. [Name|Arguments],
    ( Name == parent -> check_climb_budget(Kind) ; true ),
    vetted_solutions(Module, Result, Goal, Results),
    maplist(checked(Kind, Goal), Results, Found),
    sort(Found, Constraints).

checked(Kind, Goal, Term, Constraint) :-
    functor(Goal, Name, Arity),
    (   too_long(Goal, Term, Longest)
    ->  user_fault(Kind, Name/Arity, too_many_constraints,
                   "gives constraints that grow past ~w characters. A parent should ask less \c
                    than its child, and the parents should end.", [Longest])
    ;   \+ ground(Term)
    ->  arg(Arity, Goal, Term),
        user_fault(Kind, Name/Arity, refused,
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

%!  user_fault(+Kind, +Indicator, +Reason, +Format, +Terms) is det.
%
%   Throws a message about the user's predicate, after its file and line. Each
%   of Terms is quoted and shortened for a `~w` of Format.

user_fault(Kind, Indicator, Reason, Format, Terms) :-
    user_module(Kind, Module),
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
