:- module(vs_probe, []).

% Predicates that the bridge's tests call.

echo(Term, Term).

refuse(Message, Reason, _) :-
    throw(error(versionspace(Message), Reason)).

spin(_) :-
    repeat,
    fail.

count_then_spin(Count, N) :-
    (   between(1, Count, N)
    ;   spin(N)
    ).

overflow(Term) :-
    overflow(Inner),
    Term = f(Inner).

parse(Text, Term) :-
    term_to_atom(Term, Text).

evaluate(Expression, Value) :-
    Value is Expression.

engines(Count) :-
    findall(Engine, current_engine(Engine), Engines),
    length(Engines, Count).
