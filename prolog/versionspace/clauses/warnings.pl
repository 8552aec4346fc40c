:- module(vs_warnings,
          [ setting_warning/2,          % +Setting, -Text
            reading_notes/3,            % +Language, +Values, -Texts
            head_advice/4               % +Language, +Positives, +Negatives, -Texts
          ]).

/** <module> Relations that no clause can use or that are missing, and examples without facts */

:- use_module(library(apply), [exclude/3, maplist/3]).
:- use_module(library(lists), [append/3, member/2, nth1/3, same_length/2, subtract/3]).
:- use_module('../arrays').
:- use_module('../vetted').
:- use_module('../vetted/allowed', [plain_builtin/1]).
:- use_module(examples).
:- use_module(notation).
:- use_module(setting).

%!  setting_warning(+Setting, -Text) is nondet.
%
%   Text names a relation that no clause can use, and says why.

setting_warning(Setting, Text) :-
    setting_declared(Setting, Modes),
    setting_module(Setting, Module),
    (   \+ vetted_defines(Module, _)
    ->  findall(Name, member(Name-_, Modes), Repeated),
        sort(Repeated, Names),
        listing_text(Names, Listed),
        format(string(Text),
               "There are no facts about ~w. Give the background knowledge with --facts FILE.",
               [Listed])
    ;   setof(Name/Arity, Places^( member(Name-Places, Modes), length(Places, Arity) ), Relations),
        member(Relation, Relations),
        without_facts(Module, Relation, Text)
    ).
setting_warning(Setting, Text) :-
    setting_declared(Setting, Modes),
    setting_target(Setting, _, Types),
    setting_limit(Setting, literals, Limit),
    type_depths(Modes, Types, Types, 0, Depths),
    member(Mode, Modes),
    out_of_reach(Mode, Depths, Limit, Reason),
    mode_text(Mode, Written),
    format(string(Text), "The relation ~w can never be used: ~w", [Written, Reason]).

without_facts(Module, Name/Arity, Text) :-
    functor(Head, Name, Arity),
    \+ ( vetted_defines(Module, Name/Arity), clause(Module:Head, _) ),
    (   \+ vetted_defines(Module, Name/Arity),
        plain_builtin(Name/Arity)
    ->  Remedy = "Prolog's own predicate of that name is used."
    ;   vetted_defines(Module, Name/Other),
        Other \== Arity
    ->  vetted_place(Module, Name/Other, Place),
        format(string(Remedy), "~w has ~q: make the numbers of arguments agree.",
               [Place, Name/Other])
    ;   Remedy = "Check its spelling, or define it in the background knowledge."
    ),
    format(string(Text), "The relation ~q has no facts. ~w", [Name/Arity, Remedy]).

% Depths pairs each type with a number of literals below which no clause has a
% variable of that type.
type_depths(_, [], _, _, []).
type_depths(Modes, [First|Rest], Known, Depth, Depths) :-
    findall(Type-Depth, member(Type, [First|Rest]), Depths, Deeper),
    findall(Type,
            ( member(_-Places, Modes),
              forall(member(in(Input), Places), memberchk(Input, Known)),
              member(out(Type), Places)
            ),
            Outputs),
    subtract(Outputs, Known, New),
    append(New, Known, More),
    Next is Depth + 1,
    type_depths(Modes, New, More, Next, Deeper).

out_of_reach(_-Places, Depths, Limit, Reason) :-
    (   member(in(Type), Places),
        \+ memberchk(Type-_, Depths)
    ->  format(string(Reason),
               "it needs a ~w as input, and neither the target nor a usable relation gives \c
                one. Check the type's spelling, or add a relation with -~w.", [Type, Type])
    ;   findall(Depth, ( member(in(Type), Places), memberchk(Type-Depth, Depths) ), Found),
        sort(0, @>, Found, [Deepest|_]),
        Deepest >= Limit,
        Needed is Deepest + 1,
        format(string(Reason),
               "a clause with it needs at least ~D literals, and the limit is ~D. \c
                Write limit literals ~d.", [Needed, Limit, Needed])
    ).

% Text is Mode as a language file states it.
mode_text(Name-Places, Text) :-
    maplist(place_text, Places, Texts),
    atomic_list_concat(Texts, ', ', Listed),
    format(atom(Text), '~w(~w)', [Name, Listed]).

place_text(in(Type), Text) :- atom_concat(+, Type, Text).
place_text(out(Type), Text) :- atom_concat(-, Type, Text).
place_text(const(Type), Text) :- atom_concat(#, Type, Text).

% Text names the first few of Items, and counts the others.
listing_text(Items, Text) :-
    batch(8, Items, Shown, Hidden),
    atomic_list_concat(Shown, ', ', Start),
    length(Hidden, More),
    (   More =:= 0
    ->  Text = Start
    ;   format(atom(Text), '~w and ~D more', [Start, More])
    ).

%!  reading_notes(+Language, +Values, -Texts) is det.
%
%   Texts are the warnings about the language, and about examples of which the
%   background says nothing: most often a misspelling, or a file left out.

reading_notes(Language, Values, Texts) :-
    language_setting(Language, Setting),
    findall(Text, ( setting_warning(Setting, Text) ; undescribed(Setting, Values, Text) ), Texts).

% Only stored facts are asked, whatever the limits and modes: rules over lists or numbers
% hold of anything, and may need their inputs.
undescribed(Setting, Values, Text) :-
    setting_modes(Setting, Modes),
    setting_module(Setting, Module),
    setting_target(Setting, _, Types),
    findall(Position-(Argument^Goal),
            ( member(Name-Places, Modes),
              nth1(Index, Places, Place),
              arg(1, Place, Type),
              nth1(Position, Types, Type),
              same_length(Places, Arguments),
              nth1(Index, Arguments, Argument),
              Goal =.. [Name|Arguments]
            ),
            Mentions),
    Mentions \== [],
    forall(( member(_-(_^Goal), Mentions), functor(Goal, Name, Arity) ),
           has_facts_only(Module, Name/Arity)),
    exclude(is_mentioned(Setting, Module, Mentions), Values, Unknown),
    Unknown \== [],
    listing_text(Unknown, Listed),
    format(string(Text), "No relation holds of ~w. Check the spelling, and that the facts \c
                          describe every example.", [Listed]).

is_mentioned(Setting, Module, Mentions, Value) :-
    value_arguments(Setting, Value, Arguments),
    \+ \+ ( member(Position-(Argument^Goal), Mentions),
            nth1(Position, Arguments, Argument),
            clause(Module:Goal, true)
          ).

%!  head_advice(+Language, +Positives, +Negatives, -Texts) is det.
%
%   A head holds no constant, so one that all of Positives have there takes a relation to say.

head_advice(Language, Positives, Negatives, Texts) :-
    language_setting(Language, Setting),
    maplist(maplist(value_arguments(Setting)), [Positives, Negatives], [Covered, Excluded]),
    sort(Covered, Distinct),
    findall(Text, shared_constant(Setting, Distinct, Excluded, Text), Texts).

shared_constant(Setting, [First, Second|Others], Negatives, Text) :-
    setting_target(Setting, _, Types),
    nth1(Place, Types, Type),
    nth1(Place, First, Shared),
    forall(member(Positive, [Second|Others]), nth1(Place, Positive, Shared)),
    \+ forall(member(Negative, Negatives), nth1(Place, Negative, Shared)),
    Mode = same-[in(Type), const(Type)],
    setting_modes(Setting, Modes),
    \+ memberchk(Mode, Modes),
    mode_text(Mode, Written),
    format(string(Text),
           "In every positive, argument ~d is ~q, which the head of a clause cannot say. To let \c
            the body say it, add relation ~w to the language and same(X, X). to the facts.",
           [Place, Shared, Written]).
