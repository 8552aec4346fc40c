:- module(vs_attributes,
          [ setting_attribute/3,        % +Setting, ?Name, ?Kind
            setting_value/4,            % +Setting, :Rows, ?Name, ?Value
            values_instance/3,          % +Setting, +Values, ?Instance
            instance_as_stored/3        % +Setting, +Instance, -Values
          ]).

/** <module> What a language says of its attributes, for any type of model */

:- use_module(library(apply), [exclude/3, maplist/3, maplist/4]).
:- use_module(library(lists), [member/2, nth0/3, selectchk/3]).
:- use_module('../hypotheses/language').
:- use_module('../hypotheses/wellformed').
:- use_module('../protocol/kind').
:- use_module(instances).
:- use_module(items).
:- use_module(patterns).

:- meta_predicate setting_value(+, 1, ?, ?).

%!  setting_attribute(+Setting, ?Name, ?Kind) is nondet.
%
%   Kind is as the language states it.

setting_attribute(setting(Statements, _, _, _), Name, Kind) :-
    ( var(Name) -> member(Name=Stated, Statements) ; memberchk(Name=Stated, Statements) ),
    ( Stated = derived(Found, _) -> Kind = Found ; Kind = Stated ).

%!  setting_value(+Setting, :Rows, ?Name, ?Value) is nondet.
%
%   Value is in the declared domain of the attribute. Where that is open or infinite, it is among
%   those of the lists of values that call(Rows, Lists) gives, or that its column had in training.

setting_value(Setting, Rows, Name, Value) :-
    Setting = setting(_, _, Reading, _),
    (   var(Name)
    ->  setting_attribute(Setting, Name, _)
    ;   true
    ),
    ( reading_attribute(Reading, Name, Index, Kind) -> true ; unknown_attribute(Reading, Name) ),
    (   \+ \+ kind_value(Kind, _)
    ->  kind_value(Kind, Value)
    ;   call(Rows, Lists),
        findall(Seen,
                (   member(Row, Lists), nth0(Index, Row, Seen)
                ;   trained_value(Reading, Name, Seen)
                ),
                All),
        known_values(All, Values),
        member(Value, Values)
    ).

%!  values_instance(+Setting, +Values, ?Instance) is semidet.
%
%   Instance has the values that are not missing. It may be given in any order, and in part. In a
%   relational language it is an atom such as `good(b1)`.

values_instance(setting(_, Language, Reading, _), Values, Instance) :-
    language_fields(Language, Fields),
    (   Fields = [_=Kind],
        kind_has(Kind, clause),
        Values = [Value]
    ->  ( atom(Value) -> term_to_atom(Term, Value) ; Term = Value ),
        Instance = Term
    ;   maplist(item, Fields, Values, All),
        exclude(is_missing, All, Items),
        named_items("An instance", Instance, Given, Others),
        maplist(read_item(Reading), Given, Named),
        once(pattern_matches(like(Named, Others), Items))
    ).

item(Name=_, Value, Name=Value).

is_missing(_=(?)).

read_item(Reading, Name=Given, Name=Value) :-
    ( reading_attribute(Reading, Name, _, Kind) -> true ; unknown_attribute(Reading, Name) ),
    ( ground(Given) -> checked_value(Name=Kind, Given, Value) ; Value = Given ).

%!  instance_as_stored(+Setting, +Instance, -Values) is det.
%
%   Instance lists attributes, as values_instance/3 does. Unlike the instance of a question, it is
%   neither respelled nor computed from.

instance_as_stored(setting(_, Language, Reading, _), Instance, Values) :-
    language_fields(Language, Fields),
    stored(Fields, Instance, Values, Unused),
    forall(member(Name=_, Unused), unknown_attribute(Reading, Name)).

stored([], Unused, [], Unused).
stored([Name=Kind|Fields], Items0, [Value|Values], Unused) :-
    (   selectchk(Name=Given, Items0, Items)
    ->  checked_value(Name=Kind, Given, Value)
    ;   Items = Items0,
        Value = (?)
    ),
    stored(Fields, Items, Values, Unused).
