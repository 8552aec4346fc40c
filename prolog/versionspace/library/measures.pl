:- module(vs_measures,
          [ measure_value/3             % +Notation, +Text, -Value
          ]).

/** <module> Numbers, dates and timestamps as people write them

A _notation_ is one of:

  - `number(Marks, Units)`. Marks lists the decimal marks that the column may have, and Units
    what may stand around a number, such as `$` or `kg`.
  - `date(Orders, Months)` or `timestamp(Orders, Months)`. Orders lists those of `day_first` and
    `month_first` that the column may have, and Months pairs names with their numbers.
*/

:- use_module(library(apply), [convlist/3, foldl/4]).
:- use_module(library(dcg/basics), [digit//1, digits//1, remainder//1, string//1]).
:- use_module(library(lists), [append/2, append/3, last/2, member/2]).
:- use_module('../kinds/timestamp', []).

%!  measure_value(+Notation, +Text, -Value) is semidet.
%
%   Text is in lower case. This fails unless Text has just one meaning.

measure_value(Notation, Text, Value) :-
    findall(Found, meaning(Notation, Text, Found), All),
    sort(All, [Value]).

meaning(number(Marks, Units), Text, Number) :-
    foldl(without, Units, Text, Bare),
    atom_codes(Bare, Codes),
    member(Mark, Marks),
    char_code(Mark, Code),
    once(phrase(amount(Code, Plain), Codes)),
    number_codes(Float, Plain),
    ( Float =:= truncate(Float), abs(Float) < 2**53 -> Number is truncate(Float) ; Number = Float ).
meaning(date(Orders, Months), Text, Date) :-
    moment(Orders, Months, Text, Date, _).
meaning(timestamp(Orders, Months), Text, Timestamp) :-
    moment(Orders, Months, Text, Date, Microseconds),
    atom_concat(Date, ' 00:00:00', Midnight),
    vs_timestamp:rank(moments, Midnight, Start),
    Rank is Start + Microseconds,
    vs_timestamp:ranked(moments, Rank, Timestamp).

without(Unit, Text, Rest) :-
    atomic_list_concat(Parts, Unit, Text),
    atomic_list_concat(Parts, Rest).

% Plain is the number as Prolog writes a float. Accountants put a negative one in brackets.
amount(Mark, Plain) -->
    sign(Sign), optional(` `), whole(Mark, Whole),
    ( [Mark] -> digits(Fraction) ; { Fraction = [] } ),
    ( "e" -> sign(PowerSign), run(Power) ; { PowerSign = [], Power = `0` } ),
    optional(` `), optional(`)`),
    { Whole-Fraction \== []-[],
      append([Sign, `0`, Whole, `.`, Fraction, `0e`, PowerSign, Power], Plain)
    }.

sign(`-`) --> [Code], { memberchk(Code, `-(\u2212\u2013`) }, !.
sign([]) --> optional(`+`).

whole(_, Digits) --> digits(Digits).
whole(Mark, [First|Digits]) -->
    digit(First), digits(Start), thousands(Mark, Rest),
    { First \== 0'0, length(Start, Length), Length < 3, append([Start, Rest], Digits) }.

% Groups before the last may have two digits, as in India.
thousands(Mark, Digits) -->
    [Between], { Between \== Mark, memberchk(Between, `., '\u2019`) },
    digits(Group),
    (   { Group = [_, _, _], Digits = Group }
    ;   { Group = [_, _] ; Group = [_, _, _] },
        thousands(Mark, Rest),
        { append([Group, Rest], Digits) }
    ).

% C and Twitter put the year after the time, so the day is all that is not the time.
moment(Orders, Months, Text, Date, Microseconds) :-
    atom_codes(Text, Codes),
    (   phrase((string(Before), [Gap], time(Microseconds), remainder(After)), Codes),
        \+ code_type(Gap, digit),
        phrase(tokens(Earlier), Before),
        Earlier = [_, _, _|_]
    ->  append([Before, After], Day)
    ;   Day = Codes,
        Microseconds = 0
    ),
    phrase(tokens(Tokens), Day),
    convlist(numeral, Tokens, Numbers),
    convlist(month(Months), Tokens, Named),
    year_month_day(Numbers, Named, Orders, Year, Month, DayOfMonth),
    between(1, 12, Month),
    format(atom(Date), '~|~`0t~d~4+-~|~`0t~d~2+-~|~`0t~d~2+', [Year, Month, DayOfMonth]),
    vs_timestamp:read_value(_, Date, _).

% Each number is paired with how many digits it has.
year_month_day([Year-4, Month-_, Day-_], _, _, Year, Month, Day) :-
    !.
year_month_day([First-_, Second-_, Short], _, Orders, Year, Month, Day) :-
    full_year(Short, Year),
    member(Order, Orders),
    ( Order == day_first -> Day-Month = First-Second ; Month-Day = First-Second ).
year_month_day([First, Second], Named, _, Year, Month, Day) :-
    % The last name counts, since `mar` may also be a Tuesday.
    last(Named, Month),
    ( First = Year-4 -> Second = Day-_ ; First = Day-_, full_year(Second, Year) ).
% A month stands for its first day.
year_month_day([Year-4], Named, _, Year, Month, 1) :-
    last(Named, Month).
year_month_day(Numbers, [], _, Year, Month, 1) :-
    ( Numbers = [Year-4, Month-2] ; Numbers = [Month-2, Year-4] ).

full_year(Year-4, Year).
full_year(Short-2, Year) :-
    ( Short < 69 -> Year is 2000 + Short ; Year is 1900 + Short ).

numeral(Number-Length, Number-Length).

month(Months, word(Word), Month) :-
    member(Start-Month, Months),
    sub_atom(Word, 0, _, _, Start),
    !.

tokens([Number-Length|Tokens]) -->
    run(Digits), !,
    { number_codes(Number, Digits), length(Digits, Length) },
    tokens(Tokens).
tokens([word(Word)|Tokens]) -->
    letters([Letter|Letters]), !,
    { atom_codes(Word, [Letter|Letters]) },
    tokens(Tokens).
tokens(Tokens) --> [_], !, tokens(Tokens).
tokens([]) --> [].

letters([Code|Codes]) --> [Code], { between(0'a, 0'z, Code) ; Code > 191 }, !, letters(Codes).
letters([]) --> [].

% Microseconds from midnight, in UTC.
time(Microseconds) -->
    natural(Shown), ":", natural(Minute),
    ( ":" -> natural(Second), fraction(Fraction) ; { Second = 0, Fraction = 0 } ),
    hour(Shown, Hour), zone(Ahead),
    { Microseconds is ((Hour * 60 + Minute - Ahead) * 60 + Second) * 1000000 + Fraction }.

fraction(Microseconds) -->
    ( "." ; "," ), run(Digits), !,
    { number_codes(Number, Digits), length(Digits, Length),
      Microseconds is Number * 1000000 // 10^Length
    }.
fraction(0) --> [].

hour(Shown, Hour) -->
    optional(` `), ( "a", { Half = 0 } ; "p", { Half = 12 } ), optional(`.`), "m", optional(`.`), !,
    { Shown > 12 -> Hour = Shown ; Hour is Shown mod 12 + Half }.
hour(Hour, Hour) --> [].

zone(Minutes) -->
    optional(` `), optional(`utc`), optional(`gmt`), ( "+", { Sign = 1 } ; "-", { Sign = -1 } ),
    digit(Tens), digit(Ones), !,
    optional(`:`), ( natural(Rest) -> [] ; { Rest = 0 } ),
    { number_codes(Hours, [Tens, Ones]), Minutes is Sign * (Hours * 60 + Rest) }.
zone(0) --> [].

natural(Number) --> run(Digits), { number_codes(Number, Digits) }.

run([Digit|Digits]) --> digit(Digit), digits(Digits).

optional(Codes, Text, Rest) :-
    ( append(Codes, After, Text) -> Rest = After ; Rest = Text ).
