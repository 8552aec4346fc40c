:- module(vs_date, []).

/** <module> Dates: a constraint is a closed range of days

Values and ends are ISO 8601 atoms, such as '2024-02-29'.
*/

:- use_module('../kind_support/ordered', []).
:- use_module('../protocol/given').
:- set_module(base(vs_ordered)).

:- public prepare/2, rank/3, ranked/3, read_value/3.

prepare(date, scale(discrete, endless, days)).

rank(_, Date, Days) :-
    split_string(Date, "-", "", [Y, M, D]),
    number_string(Year, Y),
    number_string(Month, M),
    number_string(Day, D),
    date_time_stamp(date(Year, Month, Day, 0, 0, 0, 0, -, -), Seconds),
    Days is round(Seconds / 86400).

ranked(_, Days, Date) :-
    Seconds is Days * 86400,
    stamp_date_time(Seconds, date(Year, Month, Day, _, _, _, _, _, _), 'UTC'),
    format(atom(Date), '~|~`0t~d~4+-~|~`0t~d~2+-~|~`0t~d~2+', [Year, Month, Day]).

read_value(_, Given, Date) :-
    given_text(Given, Date),
    catch(( rank(days, Date, Days), ranked(days, Days, Date) ), error(_, _), fail).
