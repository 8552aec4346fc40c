:- module(vs_grammar_common,
          [ common_forms/5              % +Grammar, +Kept, +Missing, +Text, -Forms
          ]).
:- set_prolog_flag(optimise, true).

/** <module> Generalizing forms to derive one more text

Where a form and a text each have one parse tree, their least general common form is the top part
that the two trees share. Where they have several, each pair of trees gives one. The forests of
chart.pl are compared node by node, and only the least general results for each pair of nodes are
kept. The children of a node run from right to left, so a form is built from its end.
*/

:- use_module(library(apply), [exclude/3, foldl/4, foldl/5, include/3, maplist/3]).
:- use_module(library(lists), [append/3, member/2]).
:- use_module(library(pairs), [map_list_to_pairs/3, pairs_keys/2, pairs_values/2]).
:- use_module('../errors').
:- use_module('../memo').
:- use_module(chart).
:- use_module(forms).

most_forms(2000).
most_inferences(30 000 000).

%!  common_forms(+Grammar, +Kept, +Missing, +Text, -Forms) is det.
%
%   Of some forms, those Kept derive Text and those Missing do not. Forms is the ordered set of the
%   least general forms that derive both Text and one of them.

common_forms(Grammar, Kept, Missing, Text, Forms) :-
    forest(Grammar, Text, Forest),
    statistics(inferences, Now),
    most_inferences(Most),
    End is Now + Most,
    maplist(form_symbols(Grammar), Kept, Old),
    Work = work(Grammar, Memo, End),
    with_memo(Memo, foldl(add_common(Work, Forest), Missing, Old, Found)),
    least_general(Work, Found, Least),
    maplist(symbols_form(Grammar), Least, Unsorted),
    sort(Unsorted, Forms).

add_common(Work, Forest, Form, Found0, Found) :-
    arg(1, Work, Grammar),
    forest(Grammar, Form, Own),
    common(Work, Own, Forest, [[]], Sequences),
    append(Sequences, Found0, Found).

% Each of Sequences is something that the two children share, followed by one of Endings.
common(Work, First, Second, Endings, Sequences) :-
    (   First = node(Name, _, _, Ours)
    ->  Second = node(_, _, _, Theirs),
        (   ( Ours == leaf ; Theirs == leaf )
        ->  joined([[Name]], Endings, Sequences)
        ;   is_list(Ours), is_list(Theirs)
        ->  (   labels(Ours, Labels), labels(Theirs, Labels)
            ->  foldl(common(Work), Ours, Theirs, Endings, Sequences)
            ;   joined([[Name]], Endings, Sequences)
            )
        ;   common_top(Work, First, Second, Shared),
            joined(Shared, Endings, Sequences)
        )
    ;   joined([[First]], Endings, Sequences)
    ).

% What two nodes share depends on the symbols that they derive, and not on where those stand.
common_top(Work, First, Second, Least) :-
    First = node(Name, _, _, Ours),
    Second = node(_, _, _, Theirs),
    yield(First, [], Our),
    yield(Second, [], Their),
    (   Our == Their
    ->  Least = [Our]
    ;   arg(2, Work, Memo),
        memoized(Memo, Name-Our-Their, Least, shared_top(Work, Name, Ours, Theirs, Least))
    ).

shared_top(Work, Name, Ours, Theirs, Least) :-
    maplist(expansions, [Ours, Theirs], [OurLists, TheirLists]),
    foldl(common_below(Work, TheirLists), OurLists, [], Found),
    ( Found == [] -> Least = [[Name]] ; least_general(Work, Found, Least) ).

yield(Child, Later, Symbols) :-
    (   Child = node(Name, _, _, Packed)
    ->  (   first_expansion(Packed, Children)
        ->  foldl(yield, Children, Later, Symbols)
        ;   Symbols = [Name|Later]
        )
    ;   Symbols = [Child|Later]
    ).

common_below(Work, TheirLists, Ours, Found0, Found) :-
    check_time(Work),
    labels(Ours, Labels),
    include(has_labels(Labels), TheirLists, Alike),
    foldl(common_children(Work, Ours), Alike, Found0, Found).

common_children(Work, Ours, Theirs, Found0, Found) :-
    foldl(common(Work), Ours, Theirs, [[]], Sequences),
    append(Sequences, Found0, Repeated),
    sort(Repeated, Found),
    length(Found, Count),
    few_enough(Count).

joined([Start], [Ending], [Sequence]) :-
    !,
    append(Start, Ending, Sequence).
joined(Starts, Endings, Sequences) :-
    maplist(length, [Starts, Endings], [Some, Others]),
    few_enough(Some * Others),
    findall(Sequence,
            ( member(Start, Starts), member(Ending, Endings), append(Start, Ending, Sequence) ),
            Sequences).

few_enough(Count) :-
    most_forms(Most),
    ( Count =< Most -> true ; refuse_too_many ).

check_time(work(_, _, End)) :-
    statistics(inferences, Now),
    ( Now =< End -> true ; refuse_too_many ).

refuse_too_many :-
    refuse_as(unlisted,
              "The grammar reads the positive examples in so many ways that their least general \c
               forms are too many to find. Mend the ambiguous rules, which `versionspace check` \c
               shows.", []).

% Least are those of Sequences that derive no other. The most specific tend to be those with most
% characters, so they go first, and each keeps a chart in which the later ones are parsed quickly.
least_general(_, [Only], [Only]) :- !.
least_general(Work, Sequences, Least) :-
    sort(Sequences, Distinct),
    map_list_to_pairs(detail, Distinct, Keyed),
    sort(1, @>=, Keyed, Sorted),
    pairs_values(Sorted, InOrder),
    foldl(with_sequence(Work), InOrder, [], Charted),
    pairs_keys(Charted, Least).

detail(Symbols, Characters-Length) :-
    include(integer, Symbols, Codes),
    length(Codes, Characters),
    length(Symbols, Length).

with_sequence(Work, Symbols, Least0, Least) :-
    check_time(Work),
    derives_any(Least0, Symbols, Answer),
    (   Answer == true
    ->  Least = Least0
    ;   arg(1, Work, Grammar),
        chart(Grammar, Symbols, Chart),
        exclude(is_above(Symbols-Chart), Least0, Others),
        Least = [Symbols-Chart|Others]
    ).

is_above(Charted, General-_) :-
    derives_any([Charted], General, true).

% To fail would undo what the charts have gained, so the Answer is `true` or `false`.
derives_any([], _, false).
derives_any([Specific-Chart|Others], General, Answer) :-
    ( may_derive(General, Specific) -> chart_children(Chart, General, Found) ; Found = none ),
    ( Found == none -> derives_any(Others, General, Answer) ; Answer = true ).
