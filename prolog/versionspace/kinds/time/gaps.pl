:- module(vs_gaps,
          [ span/3,                     % +From, +To, -Constraint
            gap_axis/4,                 % +Floor, +Pairs, +Purpose, -Axis
            alike_span/5                % +Floor, +Minutes, +Piece, +Offset, -Span
          ]).
:- set_prolog_flag(optimise, true).

/** <module> The spans of kinds/time.pl, laid out by the minutes that they leave out

The gap of a span excludes a run of neighbouring values. So there is an option for each first and
last value of a run, and a census has one more for the gaps that lie between two values.

Within one gap of the floor, minutes keep counting past midnight, so that they ascend.
*/

:- use_module(library(apply), [include/3, maplist/3]).
:- use_module(library(assoc), [get_assoc/3, list_to_assoc/2]).
:- use_module(library(lists),
              [append/2, append/3, max_list/2, member/2, min_list/2, nextto/3, nth1/3]).
:- use_module(library(ordsets), [ord_memberchk/2]).
:- use_module(library(pairs), [group_pairs_by_key/2, pairs_keys/2]).
:- use_module('../../protocol/axes', [purpose_parts/3]).
:- use_module('../../protocol/climb', [within_limit/2]).

%!  span(+From, +To, -Constraint) is det.
%
%   Constraint covers the minutes from From to To, two expressions that may pass midnight.

span(From, To, Constraint) :-
    First is From mod 1440,
    Last is To mod 1440,
    ( (Last + 1) mod 1440 =:= First -> Constraint = ? ; Constraint = span(First, Last) ).

%!  gap_axis(+Floor, +Pairs, +Purpose, -Axis) is det.
%
%   Axis is as for kind_axes/5. Pairs has the `Minute-Value` of each value.

gap_axis(Floor, Pairs, Asked, Axis) :-
    purpose_parts(Asked, Needed, Purpose),
    (   Floor == []
    ->  ( Purpose == boundary -> true ; within_limit(Purpose, inf) ),
        Gaps = [gap(0, 2879)],          % Twice round the clock holds every run.
        Due = []
    ;   maplist(floor_gap, Floor, Gaps),
        findall(At, ( member(At-Value, Pairs), At \== ?, ord_memberchk(Value, Needed) ), Due)
    ),
    sort(Pairs, Sorted),
    group_pairs_by_key(Sorted, Groups),
    findall(Run, ( member(Gap, Gaps), gap_run(Gap, Groups, Due, Purpose, Run) ), Found),
    sort(1, @<, Found, Runs),
    length(Runs, Count),
    within_limit(Purpose, Count),
    findall(Span-Place, nth1(Place, Runs, run(_-Span, _, _, _)), Numbered),
    list_to_assoc(Numbered, Places),
    list_to_assoc(Groups, Values),
    maplist(run_option(Places, Values), Runs, Axis).

floor_gap(span(From, To), gap(First, Last)) :-
    First is To + 1,
    Last is To + (From - To - 1) mod 1440.

% Stops are the minutes of the values within the gap, between the minutes just outside it.
gap_stops(gap(First, Last), Minutes, Stops) :-
    findall(Stop,
            ( member(Day, [0, 1440]), member(Minute, Minutes), integer(Minute),
              Stop is Day + Minute, between(First, Last, Stop)
            ),
            Inner),
    Before is First - 1,
    After is Last + 1,
    append([[Before], Inner, [After]], Stops).

%   gap_run(+Gap, +Groups, +Due, +Purpose, -Run)
%
%   Run is `run(Length-Span, Weight, Shorter, Ends)`. Shorter has the spans of the runs that lack
%   one end of it. A run holds all the minutes Due.

gap_run(Gap, Groups, Due, Purpose, Run) :-
    pairs_keys(Groups, Minutes),
    gap_stops(Gap, Minutes, Stops),
    (   value_run(Gap, Stops, Due, Purpose, Run)
    ;   Due == [],
        nextto(Before, After, Stops),
        Free is After - Before - 1,
        Free > 0,
        (   Purpose == boundary
        ->  memberchk((?)-_, Groups),       % Leaving out any one minute excludes a missing value.
            between(1, Free, Offset), Weight = 1
        ;   Offset = 1, Weight is Free * (Free + 1) // 2
        ),
        span(Before + Offset + 1, Before + Offset - 1, Span),
        Run = run(0-Span, Weight, [], [])
    ).

value_run(gap(Start, End), Stops, Due, Purpose, run(Length-Span, Weight, Shorter, Ends)) :-
    findall(Stop, ( member(Minute, Due), Stop is Start + (Minute - Start) mod 1440 ), DueStops),
    min_list([End|DueStops], Earliest),
    max_list([Start|DueStops], Latest),
    findall(A-B-C, append(_, [A, B, C|_], Stops), Triples),
    findall(Triple, ( member(Triple, Triples), Triple = _-Stop-_, Stop =< Earliest ), Firsts),
    findall(Triple, ( member(Triple, Triples), Triple = _-Stop-_, Stop >= Latest ), Lasts),
    maplist(length, [Firsts, Lasts], [Some, Others]),
    within_limit(Purpose, Some * Others // 2),
    member(Before-First-Second, Firsts),
    member(Previous-Last-After, Lasts),
    Length is Last - First,
    between(0, 1438, Length),
    span(Last + 1, First - 1, Span),
    Weight is (First - Before) * (After - Last),
    findall(Looser,
            (   Length > 0, Second =< Earliest, span(Last + 1, Second - 1, Looser)
            ;   Length > 0, Previous >= Latest, span(Previous + 1, First - 1, Looser)
            ),
            Shorter),
    ( Shorter == [] -> include(between(First, Last), Stops, Ends) ; Ends = [First, Last] ).

run_option(Places, Values, run(_-Span, Weight, Shorter, Ends), Option) :-
    Option = option(Span, Weight, Parents, also_excludes(Excluded)),
    ( Shorter == [] -> Parents = [0] ; maplist(place(Places), Shorter, Parents) ),
    findall(Value,
            ( member(End, Ends), Minute is End mod 1440, get_assoc(Minute, Values, Some),
              member(Value, Some)
            ),
            Excluded).

place(Places, Span, Place) :-
    get_assoc(Span, Places, Place).

%!  alike_span(+Floor, +Minutes, +Piece, +Offset, -Span) is det.
%
%   As kind_alike/6, for values at these Minutes.

alike_span(Floor, Minutes, span(From, To), Offset, Span) :-
    member(Least, Floor),
    floor_gap(Least, Gap),
    Gap = gap(Start, End),
    First is Start + (To + 1 - Start) mod 1440,
    First =< End,
    !,
    gap_stops(Gap, Minutes, Stops),
    (   nextto(Before, First, Stops)
    ->  Choices is First - Before,
        span(From + Offset // Choices, To - Offset mod Choices, Span)
    ;   once(( member(After, Stops), After > First )),
        nth_gap(First, After, Offset, Span)
    ).

nth_gap(First, After, Offset, Span) :-
    (   First + Offset < After
    ->  span(First + Offset + 1, First - 1, Span)
    ;   Next is First + 1,
        Later is Offset - (After - First),
        nth_gap(Next, After, Later, Span)
    ).
