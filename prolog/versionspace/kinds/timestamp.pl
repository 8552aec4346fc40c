:- module(vs_timestamp, []).

/** <module> Timestamps: a range of moments, closed on positives and open on negatives

Values and ends are atoms such as '2024-02-29 09:30:00', or '2024-02-29 09:30:00.250000'
where a second has a fraction. A rank is the number of microseconds since 1970.
*/

:- use_module(library(apply), [maplist/3]).
:- use_module(library(lists), [member/2]).
:- use_module('../kind_support/ordered', []).
:- use_module('../protocol/given').
:- set_module(base(vs_ordered)).

:- public prepare/2, rank/3, ranked/3, read_value/3.

prepare(timestamp, scale(dense, endless, moments)).

rank(_, Moment, Rank) :-
    split_string(Moment, "- :.", "", Parts),
    maplist(number_string, [Year, Month, Day, Hour, Minute, Second|Fraction], Parts),
    date_time_stamp(date(Year, Month, Day, Hour, Minute, Second, 0, -, -), Seconds),
    ( Fraction = [Micros] -> true ; Micros = 0 ),
    Rank is round(Seconds) * 1000000 + Micros.

ranked(_, Rank, Moment) :-
    divmod(Rank, 1000000, Seconds, Micros),
    stamp_date_time(Seconds, date(Year, Month, Day, Hour, Minute, Second, _, _, _), 'UTC'),
    Whole is round(Second),
    format(atom(Start), '~|~`0t~d~4+-~|~`0t~d~2+-~|~`0t~d~2+ ~|~`0t~d~2+:~|~`0t~d~2+:~|~`0t~d~2+',
           [Year, Month, Day, Hour, Minute, Whole]),
    (   Micros =:= 0
    ->  Moment = Start
    ;   format(atom(Moment), '~w.~|~`0t~d~6+', [Start, Micros])
    ).

% A day alone stands for its midnight, and a time without seconds for its first second.
read_value(_, Given, Moment) :-
    given_text(Given, Text),
    member(Rest, ['', ':00', ' 00:00:00']),
    atom_concat(Text, Rest, Moment),
    catch(( rank(moments, Moment, Rank), ranked(moments, Rank, Moment) ), error(_, _), fail),
    !.
