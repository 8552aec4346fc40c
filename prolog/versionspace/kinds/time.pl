:- module(vs_time, []).
:- set_prolog_flag(optimise, true).

/** <module> Times of day: a constraint is a span of minutes, which may cross midnight

Stated as `time`. A value is a text such as `'9:05'`, and its seconds and date are ignored. The
constraint `span(From, To)` counts minutes from midnight, and covers both ends. All day is `?`.

What a span leaves out is its _gap_. The positives leave several gaps between them, and so S may
have several members. A span above one of those has a gap within that member's gap.
*/

:- use_module(library(apply), [maplist/2, maplist/3]).
:- use_module(library(dcg/basics), [blanks//0, digit//1, digits//1, remainder//1]).
:- use_module(library(lists), [append/3, member/2, nextto/3]).
:- use_module(library(ordsets), [ord_union/3]).
:- use_module('../errors').
:- use_module('time/gaps').
:- use_module('../protocol/kind', []).
:- use_module('../protocol/derived').
:- use_module('../protocol/given').
:- autoload('../protocol/samples', [spread/3]).
:- set_module(base(vs_derived)).

:- public
    prepare/2, has/2, value/2, sample/2, most_specific/3, parent/3, coverage/4, more_general/3,
    widen/4, specialize/5, refinements/5, axes/5, alike/6, shown/3, read_value/3,
    read_constraint/3.

prepare(time, time).

has(_, fallible).
has(_, descends).

value(_, Time) :-
    between(0, 1439, Minute),
    minute_time(Minute, Time).

sample(_, Time) :-
    member(Time, ['00:00', '00:01', '06:30', '12:00', '23:58']).

minute_time(Minute, Time) :-
    divmod(Minute, 60, Hours, Minutes),
    format(atom(Time), '~|~`0t~d~2+:~|~`0t~d~2+', [Hours, Minutes]).

time_minute(Time, Minute) :-
    atom_codes(Time, Codes),
    (   phrase(time_of_day(Minute), Codes)
    ->  true
    ;   atom_string(Time, Text),
        refuse("~q is not a time of day. Write it like 09:30, 21:30:15 or 9:30 pm.", [Text])
    ).

time_of_day(Minute) -->
    ( [] ; digits([_, _, _, _]), "-", up_to(12, _), "-", up_to(31, _), ( " " ; "T" ) ),
    up_to(24, Hours), ( ":" ; "h" ), two_digits(59, Minutes),
    ( ":", two_digits(60, _), ( ".", digits([_|_]) ; [] ) ; [] ),
    blanks, remainder(Codes),
    { string_codes(Ending, Codes), string_lower(Ending, Lower), on_the_clock(Lower, Hours, Hour),
      ( Hour < 24 ; Minutes =:= 0 ),
      Minute is (60 * Hour + Minutes) mod 1440
    }.

up_to(Most, Number) -->
    ( two_digits(Most, Number) ; digit(Code), { number_codes(Number, [Code]) } ).

two_digits(Most, Number) -->
    digit(Tens), digit(Units),
    { number_codes(Number, [Tens, Units]), Number =< Most }.

on_the_clock(Ending, Hours, Hour) :-
    (   memberchk(Ending, ["", "z"])
    ->  Hour = Hours
    ;   memberchk(Ending-Added, ["am"-0, "a.m."-0, "pm"-12, "p.m."-12]),
        between(1, 12, Hours),
        Hour is Hours mod 12 + Added
    ).

most_specific(_, Time, span(Minute, Minute)) :-
    time_minute(Time, Minute).

parent(_, span(From, To), Parent) :-
    ( span(From - 1, To, Parent) ; span(From, To + 1, Parent) ).

holds(span(From, To), Minute) :-
    (Minute - From) mod 1440 =< (To - From) mod 1440.

coverage(_, Spans, Times, Rows) :-
    coverage_by(time_minute, holds, Spans, Times, Rows).

more_general(_, span(From, To), span(First, Last)) :-
    (First - From) mod 1440 + (Last - First) mod 1440 =< (To - From) mod 1440.

% The minutes cut each gap of the floor into smaller ones.
widen(_, Floor0, Times, Floor) :-
    maplist(time_minute, Times, Minutes),
    ( Floor0 == [] -> Minutes = [First|_], Spans = [span(First, First)] ; Spans = Floor0 ),
    sort(Minutes, Distinct),
    findall(Wider, ( member(Span, Spans), widened(Span, Distinct, Wider) ), Found),
    ( Found == [] -> Floor = [?] ; sort(Found, Floor) ).

widened(Span, Minutes, Wider) :-
    Span = span(From, To),
    findall(Offset,
            ( member(Minute, Minutes), \+ holds(Span, Minute), Offset is (Minute - To) mod 1440 ),
            Found),
    End is (From - To - 1) mod 1440 + 1,
    sort([0, End|Found], Offsets),
    nextto(Before, After, Offsets),
    After - Before > 1,
    span(To + After, To + Before, Wider).

specialize(_, General, span(First, Last), Time, Narrower) :-
    (   Time == ?
    ->  Length is (First - Last - 1) mod 1440,
        between(1, Length, Offset),
        Minute is Last + Offset
    ;   time_minute(Time, Minute)
    ),
    without(General, Minute, Narrower),
    more_general(_, Narrower, span(First, Last)).

without(?, Minute, Span) :-
    span(Minute + 1, Minute - 1, Span).
without(span(From, To), Minute, Span) :-
    (   Minute =\= From, span(From, Minute - 1, Span)
    ;   Minute =\= To, span(Minute + 1, To, Span)
    ).

% To leave out one minute gains a learner little, so spans between the places where kept and
% dropped times meet are offered too.
refinements(Kind, General, Keep, Drop, Refined) :-
    maplist(minutes_of, [Keep, Drop], [Kept, Dropped]),
    ord_union(Kept, Dropped, All),
    ( All = [First|_] -> append(All, [First], Round) ; Round = [] ),
    findall(After, meeting(Round, Dropped-_, Kept-After), Firsts),
    findall(Before, meeting(Round, Kept-Before, Dropped-_), Lasts),
    maplist(spread(32), [Firsts, Lasts], [Starts, Ends]),
    findall(Span,
            (   member(Minute, Dropped), without(General, Minute, Span)
            ;   General == ?,
                member(From, Starts), member(To, Ends), span(From, To, Span), Span \== ?
            ),
            Spans),
    with_covered(Kind, Spans, Keep, Drop, Refined).

meeting(Round, Some-Earlier, Others-Later) :-
    nextto(Earlier, Later, Round),
    memberchk(Earlier, Some),
    memberchk(Later, Others).

minutes_of(Times, Minutes) :-
    findall(Minute, ( member(Time, Times), Time \== ?, time_minute(Time, Minute) ), Found),
    sort(Found, Minutes).

axes(_, Floor, Times, Purpose, [Axis]) :-
    maplist(with_minute, Times, Pairs),
    gap_axis(Floor, Pairs, Purpose, Axis).

with_minute(Time, Minute-Time) :-
    ( Time == ? -> Minute = ? ; time_minute(Time, Minute) ).

alike(_, Floor, Times, Piece, Offset, Span) :-
    minutes_of(Times, Minutes),
    alike_span(Floor, Minutes, Piece, Offset, Span).

shown(_, span(From, To), text(Text)) :-
    maplist(minute_time, [From, To], [First, Last]),
    ( From =:= To -> Text = First ; atomic_list_concat([First, Last], -, Text) ).

read_value(_, Given, Time) :-
    given_text(Given, Time),
    time_minute(Time, _).

read_constraint(_, Given, Span) :-
    (   Given = span(From, To)
    ->  maplist(integer, [From, To])
    ;   given_form(Given, Text),
        split_string(Text, "-", " ", Ends),
        ( Ends = [First, Last] -> true ; Ends = [First], Last = First ),
        maplist(time_minute, [First, Last], [From, To])
    ),
    span(From, To, Span).
