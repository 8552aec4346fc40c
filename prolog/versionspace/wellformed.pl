:- module(vs_wellformed,
          [ checked_value/3,            % +Field, +Given, -Value
            checked_constraint/3,       % +Field, +Given, -Constraint
            checked_conditions/3,       % +Language, +Conditions, -Constraints
            is_constraint/2             % +Kind, +Term
          ]).

/** <module> Values and constraints that come from outside

The kinds trust their arguments. Whatever a user or a saved model supplies passes
through here first, and comes out in the one spelling that its kind uses. A field
is `Name=Kind`. Nothing given is ever called.
*/

:- use_module(library(apply), [maplist/2, maplist/3, maplist/4]).
:- use_module(library(assoc), [get_assoc/3]).
:- use_module(library(lists), [member/2, same_length/2]).
:- use_module(library(ordsets), [ord_memberchk/2]).
:- use_module(library(solution_sequences), [limit/2]).
:- reexport(errors, [refuse/2]).
:- use_module(kind).
:- use_module(language).

%!  checked_value(+Field, +Given, -Value) is det.
%!  checked_constraint(+Field, +Given, -Constraint) is det.

checked_value(Name=Kind, Given, Value) :-
    (   ground(Given), value(Kind, Given, Found)
    ->  Value = Found
    ;   refused(Name=Kind, value, Given)
    ).

checked_constraint(Name=Kind, Given, Constraint) :-
    (   ground(Given), constraint(Kind, Given, Found)
    ->  Constraint = Found
    ;   refused(Name=Kind, constraint, Given)
    ).

%!  is_constraint(+Kind, +Term) is semidet.
%
%   The ground Term is a constraint as its kind spells it.

is_constraint(Kind, Term) :-
    constraint(Kind, Term, Constraint),
    !,
    Constraint == Term.

%!  checked_conditions(+Language, +Conditions, -Constraints) is det.
%
%   For each `[Index, Given]` of a saved model, its constraint, which is not `?`.

checked_conditions(Language, Conditions, Constraints) :-
    maplist(checked_condition(Language), Conditions, Constraints).

checked_condition(Language, [Index, Given], Constraint) :-
    language_name(Language, Index, Name),
    language_kind(Language, Index, Kind),
    checked_constraint(Name=Kind, Given, Constraint),
    ( Constraint == ? -> refused(Name=Kind, constraint, Given) ; true ).

refused(Name=Kind, What, Given) :-
    findall(Text, ( limit(8, example(What, Kind, Term)), format(atom(Text), '~q', [Term]) ), Texts),
    atomic_list_concat(Texts, ', ', Listed),
    ( Texts == [] -> Hint = '' ; format(atom(Hint), ' Some that are: ~w.', [Listed]) ),
    refuse("~W is not a ~w of the attribute ~q.~w",
           [Given, [quoted(true), max_depth(12)], What, Name, Hint]).

example(value, Kind, Value) :-
    Kind = kind(Module, _),
    (   kind_value(Kind, Value)
    *-> true
    ;   ( kind_has(Kind, endless) ; kind_has(Kind, composed) ; Module == vs_tags ),
        \+ kind_has(Kind, fallible)
    ->  limit(2, Module:sample(Kind, Value))
    ).
example(constraint, Kind, Constraint) :-
    Kind = kind(Module, _),
    \+ kind_has(Kind, fallible),
    ( Module == vs_nominal -> kind_value(Kind, Value) ; Module:sample(Kind, Value) ),
    once(kind_most_specific(Kind, Value, Constraint)).

value(Kind, Given, Value) :-
    (   Given == ?
    ->  Value = ?
    ;   Kind = kind(Module, Data),
        value(Module, Data, Kind, Given, Value)
    ).

value(vs_integer, scale(_, Limits, _), _, Given, Given) :-
    !,
    integer(Given),
    abs(Given) < 1.0e300,
    ( Limits = Lowest-Highest -> between(Lowest, Highest, Given) ; true ).
value(vs_real, _, _, Given, Value) :-
    !,
    number(Given),
    abs(Given) =< 1.7976931348623157e308,
    Value is Given + 0.0.
value(vs_date, _, _, Given, Value) :-
    !,
    text(Given, Value),
    catch(( vs_date:rank(days, Value, Days), vs_date:ranked(days, Days, Value) ),
          error(_, _),
          fail).
value(vs_tags, Domain, _, Given, Value) :-
    !,
    texts(Given, Value),
    forall(( Domain = declared(Tags), member(Tag, Value) ), memberchk(Tag, Tags)).
value(vs_subset, domain(Known, Order), _, Given, Value) :-
    !,
    text(Given, Value),
    ( Order == open -> true ; ord_memberchk(Value, Known) ).
value(vs_ordinal, scale(_, _, order(Ranks, _)), _, Given, Value) :-
    !,
    text(Given, Value),
    get_assoc(Value, Ranks, _).
value(Module, _, Kind, Given, Value) :-
    kind_has(Kind, composed),
    !,
    Module:kinds(Kind, Kinds),
    is_list(Given),
    maplist(value, Kinds, Given, Value).
value(vs_clause, Setting, _, Given, Given) :-
    !,
    vs_notation:value_arguments(Setting, Given, _).
value(_, _, Kind, Given, Value) :-
    text(Given, Value),
    ( kind_value(Kind, Value) -> true ; \+ kind_value(Kind, _) ).

constraint(Kind, Given, Constraint) :-
    (   Given == ?
    ->  Constraint = ?
    ;   Kind = kind(Module, Data),
        constraint(Module, Data, Kind, Given, Constraint)
    ).

constraint(_, scale(_, _, _), Kind, Given, Constraint) :-
    !,
    Given = range(GivenLow, GivenHigh),
    range_end(Kind, low, GivenLow, Low),
    range_end(Kind, high, GivenHigh, High),
    (   ( Low == ? ; High == ? )
    ->  true
    ;   kind_meet(Kind, [range(Low, ?), range(?, High)], _)
    ),
    vs_ranges:range(Low, High, Constraint).
constraint(vs_taxonomy, taxonomy(_, ParentsByChild), _, Given, Node) :-
    !,
    text(Given, Node),
    get_assoc(Node, ParentsByChild, _).
constraint(vs_subset, _, Kind, Given, Constraint) :-
    !,
    Given =.. [Name, Items],
    memberchk(Name, [one_of, none_of]),
    texts(Items, Values),
    maplist(value(Kind), Values, _),
    Set =.. [Name, Values],
    vs_subset:named(Kind, Set, Constraint),
    Constraint \== one_of([]).
constraint(vs_tags, _, Kind, Given, Constraint) :-
    !,
    Given = all_of(Items),
    Items \== ?,
    value(Kind, Items, Tags),
    kind_most_specific(Kind, Tags, Constraint).
constraint(vs_record, Fields, Kind, Given, Constraint) :-
    !,
    is_list(Given),
    forall(member(Item, Given), ( Item = (Name=_), memberchk(Name=_, Fields) )),
    maplist(field_constraint(Given), Fields, Parts),
    vs_record:whole(Kind, Parts, Constraint).
constraint(vs_group, _, Kind, Given, Constraint) :-
    !,
    vs_group:kinds(Kind, Kinds),
    same_length(Kinds, Given),
    maplist(constraint, Kinds, Given, Parts),
    vs_group:whole(Kind, Parts, Constraint).
constraint(Module, Where, Kind, Given, Constraint) :-
    memberchk(Module, [vs_prefix, vs_suffix, vs_contains]),
    !,
    Given =.. [Where, Item],
    text(Item, Text),
    Module:most_specific(Kind, Text, Constraint).
% Only its own vetted clauses ever look at the constraint of a user's kind.
constraint(vs_custom, _, _, Given, Given) :-
    !.
constraint(Module, _, Kind, Given, Constraint) :-
    (   current_predicate(Module:checked/3)
    ->  Module:checked(Kind, Given, Constraint)
    ;   value(Kind, Given, Constraint)
    ).

field_constraint(Given, Name=Kind, Constraint) :-
    findall(Item, member(Name=Item, Given), Items),
    (   Items = [Item]
    ->  constraint(Kind, Item, Constraint)
    ;   Items == [],
        Constraint = ?
    ).

range_end(Kind, Side, Given, End) :-
    (   Given == ?
    ->  End = ?
    ;   Given =.. [Name, Item],
        Item \== ?,
        end_name(Name, Side, Maker),
        value(Kind, Item, Value),
        vs_ranges:rank_of(Kind, Value, Rank),
        call(vs_ranges:Maker, Kind, Side, Rank, End)
    ).

end_name(ge, low, closed_end).
end_name(gt, low, end_past).
end_name(le, high, closed_end).
end_name(lt, high, end_past).

texts(Given, Set) :-
    is_list(Given),
    maplist(text, Given, Texts),
    sort(Texts, Set),
    maplist(\==(?), Set).

% A nominal value is an atom, but people write 1 for '1' and "a" for a.
text(Given, Atom) :-
    atomic(Given),
    Given \== [],
    format(atom(Atom), '~w', [Given]).
