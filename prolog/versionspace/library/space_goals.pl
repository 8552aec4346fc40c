:- module(vs_space_goals,
          [ goal/3,                     % ?Head, ?Space, ?Body
            stated_model/2              % +Module, -Space
          ]).

/** <module> The predicates of a space in a query, at `versionspace prolog` or in an export

Each is a predicate of library(versionspace), asked of the model's space. model.pl defines them.
*/

:- use_module(library(apply), [include/3]).
:- use_module(library(lists), [last/2]).
:- use_module('../../versionspace').
:- use_module(attributes).
:- use_module(spaces).

%!  goal(?Head, ?Space, ?Body) is nondet.

goal(s(H), S, space_s(S, H)).
goal(g(H), S, space_g(S, H)).
goal(hypothesis(H), S, space_hypothesis(S, H)).
goal(always_constrained(Name), S, space_always_constrained(S, Name)).
goal(more_general(A, B), S, space_more_general(S, A, B)).
goal(covers(H, Instance), S, space_covers(S, H, Instance)).
goal(generalize(H, Instance, H2), S, space_generalize(S, H, Instance, H2)).
goal(specialize(H, Instance, H2), S, space_specialize(S, H, Instance, H2)).
goal(classify(Instance, Verdict), S, space_classify(S, Instance, Verdict)).
goal(votes(Instance, For, Against), S, space_votes(S, Instance, For, Against)).
goal(ask(Instance), S, space_ask(S, Instance)).
goal(conflict(Numbers), S, space_conflict(S, Numbers)).
goal(status(Status), S, space_status(S, Status)).
goal(size(Size), S, space_size(S, Size)).
goal(g_size(Size), S, space_g_size(S, Size)).
goal(example(Number, Sign, Instance), S, space_example(S, Number, Sign, Instance)).
goal(attribute(Name), S, space_attribute(S, Name, _)).
goal(attribute(Name, Kind), S, space_attribute(S, Name, Kind)).
goal(domain(Name, Value), S, space_domain(S, Name, Value)).
goal(language(Language), S, space_language(S, Language)).
goal(space(Space), S, Space = S).

%!  stated_model(+Module, -Space) is det.
%
%   Space is what these facts of Module state:
%
%     - model_language(Statements), as version_space/2 takes them.
%     - model_example(Number, Sign, Instance), where Instance has the values of attributes.
%     - model_summary(Count, Positives, Ends), if some examples are not listed. Ends are as for
%       space_ends/2.

stated_model(Module, Space) :-
    Module:model_language(Statements),
    empty_space(Statements, Empty),
    space_setting(Empty, Setting),
    findall(example(Number, Sign, Values),
            ( Module:model_example(Number, Sign, Instance),
              instance_as_stored(Setting, Instance, Values)
            ),
            Examples),
    (   Module:model_summary(Count, Positives, Ends)
    ->  true
    ;   ( last(Examples, example(Count, _, _)) -> true ; Count = 0 ),
        include(is_positive, Examples, Found),
        length(Found, Positives),
        Ends = listed
    ),
    restored_space(Empty, Examples, known(Count, Positives, Ends, none), Space).

is_positive(example(_, pos, _)).
