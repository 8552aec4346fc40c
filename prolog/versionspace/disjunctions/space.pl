:- module(vs_disjunction_space,
          [ disjunction_space/4,        % +Blank, +Count, +Columns, -Space
            most_rules/2,               % +Space, -Most
            fitting_parting/4,          % +Space, +Most, +Budget, -Blocks
            some_disjunction/2,         % +Space, -Hypothesis
            space_disjunction/3,        % +Space, +Rules, -Hypothesis
            disjunction_status/2,       % +Space, -StatusAndWitnesses
            disjunction_holds/2,        % +Space, +Hypothesis
            finite_size/3,              % +Budget, +Rules, -Size
            with_example/4              % +Sign, +Values, +Space0, -Space
          ]).

/** <module> The version space of a language with `limit rules K`

A hypothesis is a set of at most K rules (hypotheses/disjunction.pl). No floor sums up the
positives, since any of the rules may cover each one. So the space keeps them all:

    disjunctions(Blank, Positives, Columns)

  - Blank is the space of single rules (space/space.pl) that has seen every negative and no
    positive. It has been told which attributes are left out, and which values are seen.
  - Positives is the set of all the positives, as a bit mask. Columns says, for each attribute,
    which positives have each value (disjunctions/columns.pl).
*/

:- use_module(library(apply), [foldl/4, maplist/2, maplist/3, maplist/4]).
:- use_module(library(lists), [last/2, member/2, select/3]).
:- use_module(library(solution_sequences), [distinct/2]).
:- use_module('../counting/census', [space_size/3]).
:- use_module('../counting/members', [space_holds/2]).
:- use_module('../budgets').
:- use_module('../hypotheses/disjunction').
:- use_module('../hypotheses/language').
:- use_module('../errors').
:- use_module('../masks').
:- use_module('../space/general').
:- use_module('../space/space').
:- use_module('../space/specific').
:- use_module('../space/status').
:- use_module(blocks).
:- use_module(columns).

%!  disjunction_space(+Blank, +Count, +Columns, -Space) is det.
%
%   Space has Count positives. Columns has their cells, as for add_negatives/4.

disjunction_space(Blank, Count, Columns, disjunctions(Blank, All, Masked)) :-
    All is (1 << Count) - 1,
    maplist(maplist(masked_cell), Columns, Cells),
    with_columns(Blank, Cells, Masked).

with_columns(space(_, _, _, Parts), Cells, Columns) :-
    maplist(example_columns, Parts, Cells, Columns).

masked_cell(Value-Positives, Value-Mask) :-
    ( integer(Positives) -> Mask = Positives ; mask_of(Positives, Mask) ).

%!  most_rules(+Space, -Most) is det.

most_rules(disjunctions(space(Language, _, _, _), _, _), Most) :-
    language_rules(Language, Most).

%!  with_example(+Sign, +Values, +Space0, -Space) is det.
%
%   Space has one more example, `positive` or `negative`. The attributes left out stay so.

with_example(Sign, Values, Space0, disjunctions(Blank, All, Columns)) :-
    Space0 = disjunctions(Blank0, All0, Columns0),
    maplist(arg(1), Columns0, Cells0),
    (   Sign == negative
    ->  excluding(Values, Blank0, Blank),
        All = All0,
        Cells = Cells0
    ;   Blank = Blank0,
        Bit is All0 + 1,
        All is All0 \/ Bit,
        maplist(with_cell(Bit), Values, Cells0, Cells)
    ),
    with_columns(Blank, Cells, Columns).

with_cell(Bit, Value, Cells, [Value-Bit|Cells]).

%!  fitting_parting(+Space, +Most, +Budget, -Blocks) is nondet.
%
%   Blocks are at most Most, and cover every positive. Some rule fits each of them.

fitting_parting(Space, Most, Budget, Blocks) :-
    Space = disjunctions(_, All, _),
    parting(Space, All, bounds(Most, one_rule, Most), Budget, Blocks).

:- public one_rule/3.

one_rule(Block, _, 1-any) :-
    \+ collapsed(Block).

%!  some_disjunction(+Space, -Hypothesis) is nondet.
%
%   Hypothesis is a member of Space, which may rest on values that no example shows. Every member
%   is at or above some solution.

some_disjunction(Space, Hypothesis) :-
    most_rules(Space, Most),
    parting_budget(Space, Budget),
    catch(fitting_parting(Space, Most, Budget, Blocks), out_of_steps, too_many_programs),
    maplist(block_space, Blocks, Spaces),
    maplist(some_member, Spaces, Rules),
    space_disjunction(Space, Rules, Hypothesis).

% Without a pool of clauses, each block lists its own, which can take seconds for every positive.
parting_budget(disjunctions(space(Language, _, _, _), _, _), Budget) :-
    (   language_kind(Language, 0, kind(vs_clause, _))
    ->  most_clause_steps(Steps),
        budget(Steps, Budget)
    ;   unlimited_budget(Budget)
    ).

most_clause_steps(20_000_000).

too_many_programs :-
    refuse_as(unlisted,
              "The space of programs is out of reach: too many clauses cover each positive. Lower \c
               the limit on literals or variables, or leave out relations. The command \c
               rules --exact finds the smallest program without listing.", []).

%!  space_disjunction(+Space, +Rules, -Hypothesis) is det.
%
%   Hypothesis is the set of Rules, less those that are below another.

space_disjunction(disjunctions(space(Language, _, _, _), _, _), Rules, Hypothesis) :-
    language_fields(Language, Fields),
    rules_disjunction(Fields, Rules, Hypothesis).

%!  disjunction_status(+Space, -Answer) is det.
%
%   Answer is `[Status, Witnesses]`, as for status_witnesses/2. The space has converged if it has
%   one least member, and nothing above that.

disjunction_status(Space, Answer) :-
    once(findnsols(2, Member, distinct(Member, some_disjunction(Space, Member)), Members)),
    (   Members == []
    ->  Answer = [collapsed, []]
    ;   Members = [Only]
    ->  (   wider(Space, Only, Wider)
        ->  Answer = [open, [Only, Wider]]
        ;   Answer = [converged, [Only]]
        )
    ;   Answer = [open, Members]
    ).

% Wider is a member above Hypothesis, with a wider rule or a further one. It is Hypothesis itself
% where it differs only on values that no example shows.
wider(Space, Hypothesis, Wider) :-
    hypothesis_rules(Hypothesis, Rules),
    select(Rule, Rules, Others),
    rule_space(Space, Rule, Above),
    status_witnesses(Above, [open, Witnesses]),
    ( last(Witnesses, Looser) -> true ; Looser = Rule ),
    space_disjunction(Space, [Looser|Others], Wider).
wider(Space, Hypothesis, Wider) :-
    hypothesis_rules(Hypothesis, Rules),
    Rules \== [[]],
    length(Rules, Count),
    most_rules(Space, Most),
    Count < Most,
    Space = disjunctions(Blank, _, _),
    (   new_member(Blank, _)
    ->  Wider = Hypothesis
    ;   % G is refused only for kinds with far more constraints than negatives could rule out.
        catch(( general(Blank, [], Further),
                \+ memberchk(Further, Rules),
                space_disjunction(Space, [Further|Rules], Wider)
              ),
              error(versionspace(_), unlisted),
              Wider = Hypothesis)
    ).

%!  disjunction_holds(+Space, +Hypothesis) is semidet.
%
%   Hypothesis is a member of Space.

disjunction_holds(Space, Hypothesis) :-
    Space = disjunctions(Blank, All, _),
    hypothesis_rules(Hypothesis, Rules),
    length(Rules, Count),
    most_rules(Space, Most),
    Count =< Most,
    maplist(space_holds(Blank), Rules),
    maplist(rule_positives(Space), Rules, Masks),
    mask_union(Masks, All).

%!  finite_size(+Budget, +Rules, -Size) is det.
%
%   Size is that of the space of single Rules. Throws `infinite_space` or `out_of_steps` if it has
%   no such number.

finite_size(Budget, Rules, Size) :-
    steps_left(Budget, Steps),
    charged(Budget, space_size(Rules, Steps, Size)),
    (   integer(Size)
    ->  true
    ;   Size == infinite
    ->  throw(infinite_space)
    ;   throw(out_of_steps)
    ).
