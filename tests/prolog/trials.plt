% Trying the laws on a kind, when the steps run out.

:- use_module(library(plunit)).
:- use_module('../../prolog/versionspace/protocol/kind').
:- use_module('../../prolog/versionspace/protocol/trials').

% A kind whose constraints are all each more general than the others.
:- set_module(vs_lawless:base(vs_derived)).

vs_lawless:prepare(lawless, none).
vs_lawless:most_specific(_, Value, Value).
vs_lawless:more_general(_, _, _).

:- begin_tests(trials).

% The law that is broken comes first, and the later ones are cut off at every point.
test(a_finding_survives_any_cut_off, Lost == []) :-
    prepared_kind(lawless, Kind),
    numlist(100, 700, Budgets),
    exclude(finds_antisymmetry(Kind), Budgets, Lost).

finds_antisymmetry(Kind, Steps) :-
    kind_findings(Kind, [a, b], Steps, Findings),
    memberchk(broken(antisymmetry, _), Findings).

:- end_tests(trials).
