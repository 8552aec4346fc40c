:- module(vs_substring_axis,
          [ swept_axis/3                % +Texts, +Values, -Axis
          ]).
:- set_prolog_flag(optimise, true).

/** <module> The substrings that can be in G, found in one sweep along each text

A part of a text can be in G only if it would cover another value without its first
character, and also without its last. A value's _run_ at a position is the length
of the longest part that ends there and occurs in the value.
*/

:- use_module(library(apply), [foldl/4, foldl/5, maplist/2, maplist/3, maplist/4]).
:- use_module(library(assoc), [get_assoc/3, list_to_assoc/2]).
:- use_module(library(lists), [member/2, nth1/3, same_length/2]).
:- use_module('../../arrays').
:- use_module('../../protocol/climb').
:- use_module(automaton).

%!  swept_axis(+Texts, +Values, -Axis) is det.
%
%   Axis serves the purpose `boundary` of kind_axes/5, above a floor of Texts.

swept_axis(Texts, Values, Axis) :-
    findall(Rows,
            ( member(Value, Values),
              text_index(Value, Index),
              maplist(match_lengths(Index), Texts, Rows)
            ),
            ByValue),
    text_parts(Texts, ByValue, Values, Found),
    sort(1, @<, Found, Parts),
    length(Parts, Count),
    within_limit(boundary, Count),
    findall(Text-Place, nth1(Place, Parts, part(_-Text, _, _)), Pairs),
    list_to_assoc(Pairs, Places),
    maplist(option(Places), Parts, Axis).

text_parts([], _, _, []).
text_parts([Text|Texts], ByValue, Values, Parts) :-
    heads_tails(ByValue, Rows, Later),
    same_length(Values, Zeros),
    maplist(=(0), Zeros),
    swept(Rows, Zeros, Text-Values, 0, [], Parts, Rest),
    text_parts(Texts, Later, Values, Rest).

% History has `End-Cuts` for earlier ends, the latest first, and each cut is
% `Start-Part`, the longest first.
swept(Rows, Before, Text-Values, End0, History0, Parts, Rest) :-
    (   Rows = [[_|_]|_]
    ->  End is End0 + 1,
        heads_tails(Rows, Now, Later),
        cut_lengths(Before, Now, Lengths),
        foldl(cut(Text-Values, Now, End, History0), Lengths, []-Parts, Cuts-Parts1),
        ( Cuts == [] -> History = History0 ; History = [End-Cuts|History0] ),
        swept(Later, Now, Text-Values, End, History, Parts1, Rest)
    ;   Parts = Rest
    ).

% A value whose run is cut short here is lost by the last character of each part
% that is longer than its run, up to the run that it had before.
cut_lengths(Before, Now, Lengths) :-
    foldl(shortened, Before, Now, Found, []),
    sort(Found, Losses),
    sort(Now, Runs),
    findall(Length,
            ( member(Run, Runs),
              once(( member(Is-Was, Losses), Is =< Run, Run =< Was )),
              Length is Run + 1
            ),
            Lengths).

shortened(Was, Is, Losses, Rest) :-
    ( Is =< Was -> Losses = [Is-Was|Rest] ; Losses = Rest ).

cut(Text-Values, Now, End, History, Length, Cuts-[Part|Parts], [Start-Piece|Cuts]-Parts) :-
    Start is End - Length,
    text_between(Text, Start, End, Piece),
    (   Cuts = [Latest-Shorter|_]
    ->  Parents = [Shorter|Earlier]
    ;   Latest = End,
        Parents = Earlier
    ),
    within(History, Start, Latest, Earlier),
    foldl(reaching(Length), Now, Values, Covered, []),
    Part = part(Length-Piece, Parents, Covered).

% The longest earlier cuts that start from Start, and before Latest.
within([End-Cuts|History], Start, Latest, Parents) :-
    End > Start,
    Latest > Start,
    !,
    (   once(( member(From-Piece, Cuts), From >= Start )),
        From < Latest
    ->  Parents = [Piece|Earlier],
        within(History, Start, From, Earlier)
    ;   within(History, Start, Latest, Parents)
    ).
within(_, _, _, []).

reaching(Length, Run, Value, Covered, Rest) :-
    ( Run >= Length -> Covered = [Value|Rest] ; Covered = Rest ).

option(Places, part(_-Text, Parents, Covered), option(contains(Text), 1, Above, Scope)) :-
    findall(Place, ( member(Parent, Parents), get_assoc(Parent, Places, Place) ), Found),
    ( Found == [] -> Above = [0] ; sort(Found, Above) ),
    Scope = only_covers(Covered).
