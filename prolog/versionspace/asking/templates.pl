:- module(vs_templates,
          [ hypothesis_template/3,      % +Language, ?Given, -Template
            template_matches/2,         % ?Template, +Hypothesis
            template_hypothesis/2       % +Template, -Hypothesis
          ]).

/** <module> Hypotheses as people write them: in any order, and with unbound parts

A template is `exactly(Hypothesis)` for a ground one, or `like(Named, Others)`:
the items that name their attribute, and the list that the others must be.
*/

:- use_module(library(apply), [foldl/4, maplist/3]).
:- use_module(library(lists), [member/2, select/3]).
:- use_module('../hypotheses/language').
:- use_module('../hypotheses/wellformed').
:- use_module(items).

%!  hypothesis_template(+Language, ?Given, -Template) is det.
%
%   Refuses attributes and constraints that Language does not have.

hypothesis_template(Language, Given, Template) :-
    (   Given == nothing
    ->  Template = exactly(nothing)
    ;   named_items("A hypothesis other than `nothing`", Given, Stated, Others, _),
        language_fields(Language, Fields),
        maplist(checked_item(Fields), Stated, Named),
        (   ground(Named-Others)
        ->  findall(Name=Constraint,
                    ( member(Name=_, Fields), member(Name=Constraint, Named), Constraint \== ? ),
                    Hypothesis),
            Template = exactly(Hypothesis)
        ;   Template = like(Named, Others)
        )
    ).

checked_item(Fields, Name=Given, Name=Constraint) :-
    (   memberchk(Name=Kind, Fields)
    ->  (   ground(Given),
            Given \== missing([])
        ->  checked_constraint(Name=Kind, Given, Constraint)
        ;   Constraint = Given
        )
    ;   maplist(arg(1), Fields, Names),
        unknown_name(Name, Names)
    ).

%!  template_hypothesis(+Template, -Hypothesis) is semidet.

template_hypothesis(exactly(Hypothesis), Hypothesis).

%!  template_matches(?Template, +Hypothesis) is nondet.

template_matches(exactly(Given), Hypothesis) :-
    (   is_list(Given), is_list(Hypothesis)
    ->  msort(Given, Sorted),
        msort(Hypothesis, Sorted)
    ;   Given == Hypothesis
    ).
template_matches(like(Named, Others), Hypothesis) :-
    foldl(taken, Named, Hypothesis, Others0),
    Others = Others0.

taken(Name=Constraint, Items, Rest) :-
    (   Constraint == ?
    ->  is_list(Items),
        \+ memberchk(Name=_, Items),
        Rest = Items
    ;   select(Name=Constraint, Items, Rest)
    ).
