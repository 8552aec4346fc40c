:- module(vs_disjunction_counting,
          [ rule_pool/3,                % +Space, +Budget, -Pool
            pool_size/3,                % +Pool, +Budget, -Size
            pool_votes/5,               % +Pool, +Size, +Budget, +Values, -Votes
            pool_member/2,              % +Pool, -Hypothesis
            pool_sample/5               % +Pool, +Count, +Seed, +Budget, -Hypotheses
          ]).
:- set_prolog_flag(optimise, true).

/** <module> Counting, voting and listing where a hypothesis is a set of rules

The _pool_ lists every rule that may stand in a hypothesis. A set of rules is then a bit mask over
the pool, and a _need_ is the set of the rules that fit one positive. A hypothesis takes a rule from
every need, and no rule that is above another. The last of its rules is never chosen: the mask of
those that would do is counted at once.

    pool(Most, Rules, Attributes, Needs, Related)

Rules is an array. Attributes has a `Kind-Cells` for each attribute, where a cell pairs a constraint
with the rules that have it. Related has, for each rule, the rules above or below it.
*/

:- use_module(library(apply), [foldl/4, foldl/5, maplist/3, maplist/4, exclude/3, include/3]).
:- use_module(library(lists), [append/2, member/2, nth0/3, sum_list/2]).
:- use_module(library(pairs), [group_pairs_by_key/2, pairs_values/2]).
:- use_module(library(solution_sequences), [distinct/2]).
:- use_module('../arrays').
:- use_module('../accelerators/switch').
:- use_module('../counting/sampling', [seeded/2]).
:- use_module('../counting/members', [space_member/2]).
:- use_module('../budgets').
:- use_module('../hypotheses/disjunction').
:- use_module('../masks').
:- use_module('../protocol/kind').
:- use_module(blocks).
:- use_module(columns).
:- use_module(independent).
:- use_module(space).
:- autoload(clause_pool, [pooled_rules/4, related_clauses/2]).

% What it costs to list one rule and enter it in the masks, and to try one in a set.
listing_steps(200).
choosing_steps(10).
most_pooled(20 000).

%!  rule_pool(+Space, +Budget, -Pool) is det.
%
%   Pool is as above, `infinite`, or `product(Factors)` as in independent.pl. Throws `out_of_steps`
%   if it is too large.

rule_pool(Space, Budget, Pool) :-
    catch((   has_clause_pool(Space, Clauses)
          ->  pool_of_clauses(Space, Clauses, Budget, Pool)
          ;   pays(always, 0),
              independent_rules(Space, Budget, Factors)
          ->  Pool = product(Factors)
          ;   finite_pool(Space, Budget, Pool)
          ),
          infinite_space,
          Pool = infinite).

finite_pool(Space, Budget, pool(Most, Array, Attributes, Needs, Related)) :-
    most_rules(Space, Most),
    Fewer is Most - 1,
    Space = disjunctions(Blank, All, _),
    (   fitting_parting(Space, Fewer, Budget, _)
    ->  HasRoom = true,
        Sources = [Blank]
    ;   HasRoom = false,
        findall(Source, distinct(Source, needed_block(Space, Most, Budget, Source)), Sources)
    ),
    maplist(finite_size(Budget), Sources, Sizes),
    sum_list(Sizes, Total),
    most_pooled(Largest),
    ( Total > Largest -> throw(out_of_steps) ; true ),
    listing_steps(Steps),
    charge(Budget, Total * Steps),
    findall(Rule, ( member(Source, Sources), space_member(Source, Rule), Rule \== nothing ), Found),
    sort(Found, Rules),
    list_array(Rules, Array),
    Blank = space(_, _, _, Parts),
    maplist(attribute_cells(Rules), Parts, Attributes),
    charged(Budget, needs(Space, Array, Attributes, All, Needs)),
    related_rules(HasRoom, Rules, Parts, Attributes, Budget, Related).

pool_of_clauses(Space, Clauses, Budget, pool(Most, Array, [Kind-Used], Needs, Related)) :-
    most_rules(Space, Most),
    Space = disjunctions(space(_, _, _, [Part]), All, _),
    charged(Budget, pooled_rules(Clauses, All, Rules, Needs)),
    list_array(Rules, Array),
    attribute_cells(Rules, Part, Kind-Cells),
    related_rules(false, Rules, _, _, _, Unrelated),
    Fewer is Most - 1,
    (   family(pool(Fewer, Array, _, Needs, Unrelated), -1, Budget, _, _)
    ->  length(Rules, Count),
        charge(Budget, Count * Count // 4),
        related_clauses(Clauses, Masks),
        list_array(Masks, Related),
        Used = Cells
    ;   Related = Unrelated,
        % Each vote runs every clause that has a cell, and most are in no hypothesis.
        findall(Mask, family_rules(pool(Most, Array, _, Needs, Related), Budget, Mask), Masks),
        mask_union(Masks, Occurring),
        include(has_some(Occurring), Cells, Used)
    ).

family_rules(Pool, Budget, Rules) :-
    family(Pool, -1, Budget, Chosen, Last),
    sort(Chosen, Ascending),
    mask_of(Ascending, First),
    Rules is First \/ Last.

needed_block(Space, Most, Budget, Source) :-
    fitting_parting(Space, Most, Budget, Blocks),
    member(Block, Blocks),
    block_space(Block, Source).

attribute_cells(Rules, part(_, Name, Kind, _, _)-_, Kind-Cells) :-
    findall(Constraint-Number,
            ( nth0(Number, Rules, Rule), rule_constraint(Name, Rule, Constraint) ),
            Pairs),
    keysort(Pairs, Sorted),
    group_pairs_by_key(Sorted, Groups),
    maplist(masked_group, Groups, Cells).

rule_constraint(Name, Rule, Constraint) :-
    ( memberchk(Name=Own, Rule) -> Constraint = Own ; Constraint = ? ).

masked_group(Constraint-Numbers, Constraint-Mask) :-
    mask_of(Numbers, Mask).

:- meta_predicate passing(3, +, +, -).

% Rules are those of which each constraint passes call(Test, Kind, Constraint, Item).
passing(Test, Attributes, Items, Rules) :-
    foldl(passing_attribute(Test), Attributes, Items, -1, Rules).

passing_attribute(Test, Kind-Cells, Item, Rules0, Rules) :-
    foldl(passing_cell(Test, Kind, Item), Cells, 0, Passing),
    Rules is Rules0 /\ Passing.

passing_cell(Test, Kind, Item, Constraint-Mask, Rules0, Rules) :-
    ( call(Test, Kind, Constraint, Item) -> Rules is Rules0 \/ Mask ; Rules = Rules0 ).

% A positive adds no need if all the rules of an earlier need fit it too.
needs(Space, Array, Attributes, Left, Needs) :-
    (   Left =:= 0
    ->  Needs = []
    ;   Positive is lsb(Left),
        positive_values(Space, Positive, Values),
        passing(kind_fits, Attributes, Values, Need),
        fitted_by_all(Space, Attributes, Need, Met),
        Rest is Left /\ \Met /\ \(1 << Positive),
        Needs = [Need|Later],
        needs(Space, Array, Attributes, Rest, Later)
    ).

fitted_by_all(disjunctions(_, All, Columns), Attributes, Rules, Positives) :-
    foldl(fitted_in_column(Rules), Attributes, Columns, All, Positives).

fitted_in_column(Rules, Kind-Cells, columns(Column, _), Positives0, Positives) :-
    include(has_some(Rules), Cells, Used),
    foldl(unless_missed(Kind, Used), Column, Positives0, Positives).

has_some(Rules, _-Mask) :-
    Mask /\ Rules =\= 0.

unless_missed(Kind, Used, Value-Having, Positives0, Positives) :-
    (   member(Constraint-_, Used),
        \+ kind_fits(Kind, Constraint, Value)
    ->  Positives is Positives0 /\ \Having
    ;   Positives = Positives0
    ).

% If every rule of a hypothesis is needed to cover the positives, none can be below another.
related_rules(false, Rules, _, _, _, Related) :-
    findall(0, member(_, Rules), Masks),
    list_array(Masks, Related).
related_rules(true, Rules, Parts, Attributes, Budget, Related) :-
    maplist(related_to(Parts, Attributes, Budget), Rules, Masks),
    list_array(Masks, Related).

related_to(Parts, Attributes, Budget, Rule, Related) :-
    findall(Constraint,
            ( member(part(_, Name, _, _, _)-_, Parts), rule_constraint(Name, Rule, Constraint) ),
            Constraints),
    charged(Budget, ( passing(kind_more_general, Attributes, Constraints, Above),
                      passing(at_or_below, Attributes, Constraints, Below)
                    )),
    Related is Above \/ Below.

:- public at_or_below/3.

at_or_below(Kind, Specific, General) :-
    kind_more_general(Kind, General, Specific).

%   family(+Pool, +Allowed, +Budget, -Chosen, -Last) is nondet.
%
%   The hypotheses of the rules Allowed, in families. Last is `none` if Chosen is a hypothesis by
%   itself. Otherwise each rule of the mask Last completes Chosen to one.

family(pool(Most, Rules, _, Needs, Related), Allowed, Budget, Chosen, Last) :-
    compound_name_arity(Rules, _, Count),
    Available is Allowed /\ ((1 << Count) - 1),
    family(Needs, Available, Most, Related, Budget, Chosen, Last).

family([], _, _, _, _, [], none).
family(Needs, Available, Room, Related, Budget, Chosen, Last) :-
    (   Room =:= 1
    ->  Chosen = [],
        foldl(both, Needs, Available, Last),
        Last =\= 0
    ;   Room > 1,
        ( Needs = [Need|_] -> Choices is Available /\ Need ; Choices = Available ),
        mask_member(Rule, Choices),
        choosing_steps(Steps),
        length(Needs, Count),
        charge(Budget, Steps + Count),
        array_item(Related, Rule, Excluded),
        % The choices before this one have had their turn.
        Later is Available /\ \(Choices /\ ((2 << Rule) - 1)) /\ \Excluded,
        exclude(has_rule(Rule), Needs, Unmet),
        Less is Room - 1,
        Chosen = [Rule|Others],
        family(Unmet, Later, Less, Related, Budget, Others, Last)
    ).

both(A, B, Both) :-
    Both is A /\ B.

has_rule(Rule, Mask) :-
    getbit(Mask, Rule) =:= 1.

family_size(Last, Size) :-
    ( Last == none -> Size = 1 ; Size is popcount(Last) ).

count_within(Pool, Allowed, Budget, Count) :-
    Sum = sum(0),
    forall(family(Pool, Allowed, Budget, _, Last), add_family(Sum, Last, _)),
    arg(1, Sum, Count).

add_family(Sum, Last, Before) :-
    arg(1, Sum, Before),
    family_size(Last, Size),
    After is Before + Size,
    nb_setarg(1, Sum, After).

%!  pool_size(+Pool, +Budget, -Size) is det.

pool_size(infinite, _, infinite).
pool_size(product(Factors), _, Size) :-
    factors_size(Factors, Size).
pool_size(pool(Most, Rules, Attributes, Needs, Related), Budget, Size) :-
    count_within(pool(Most, Rules, Attributes, Needs, Related), -1, Budget, Size).

%!  pool_votes(+Pool, +Size, +Budget, +Values, -Votes) is det.
%
%   Votes is `[For, Against]`. Of the Size hypotheses, For have a rule that covers the instance,
%   and Against have none that covers any completion of it.

pool_votes(product(Factors), _, Budget, Values, Votes) :-
    !,
    factors_votes(Factors, Budget, Values, Votes).
pool_votes(Pool, Size, Budget, Values, [For, Against]) :-
    Pool = pool(_, _, Attributes, _, _),
    charged(Budget, ( passing(kind_covers, Attributes, Values, Covering),
                      passing(kind_fits, Attributes, Values, Fitting)
                    )),
    count_within(Pool, \Fitting, Budget, Against),
    ( Covering =:= Fitting -> NotFor = Against ; count_within(Pool, \Covering, Budget, NotFor) ),
    For is Size - NotFor.

%!  pool_member(+Pool, -Hypothesis) is nondet.

pool_member(product(Factors), Hypothesis) :-
    !,
    factors_member(Factors, Hypothesis).
pool_member(Pool, Hypothesis) :-
    unlimited_budget(Budget),
    family(Pool, -1, Budget, Chosen, Last),
    ( Last == none -> Numbers = Chosen ; mask_member(Rule, Last), Numbers = [Rule|Chosen] ),
    numbered_hypothesis(Pool, Numbers, Hypothesis).

numbered_hypothesis(pool(_, Array, _, _, _), Numbers, Hypothesis) :-
    sort(Numbers, Ascending),
    maplist(array_item(Array), Ascending, Rules),
    hypothesis_rules(Hypothesis, Rules).

%!  pool_sample(+Pool, +Count, +Seed, +Budget, -Hypotheses) is det.
%
%   Hypotheses are Count independent, uniform draws.

pool_sample(product(Factors), Count, Seed, Budget, Hypotheses) :-
    !,
    steps_left(Budget, Steps),
    factors_sample(Factors, Count, Seed, Steps, Hypotheses).
pool_sample(Pool, Count, Seed, Budget, Hypotheses) :-
    pool_size(Pool, Budget, Size),
    length(Places, Count),
    seeded(Seed, maplist(random_place(Size), Places)),
    pool_members_at(Pool, Budget, Places, Hypotheses).

random_place(Size, Place) :-
    Place is random(Size).

% Hypotheses are those that pool_member/2 gives at Places, which count from 0.
pool_members_at(Pool, Budget, Places, Hypotheses) :-
    indexed(Places, Numbered),
    sort(2, @=<, Numbered, Ascending),
    list_array(Ascending, Wanted),
    Sum = sum(0),
    Next = next(0),
    findall(Draw-Hypothesis,
            ( family(Pool, -1, Budget, Chosen, Last),
              add_family(Sum, Last, Before),
              arg(1, Sum, After),
              wanted_below(Wanted, Next, After, Draw-Place),
              Offset is Place - Before,
              family_member(Chosen, Last, Offset, Numbers),
              numbered_hypothesis(Pool, Numbers, Hypothesis)
            ),
            Found),
    keysort(Found, InOrder),
    pairs_values(InOrder, Hypotheses).

% Takes the next items off Wanted for as long as their places are below End.
wanted_below(Wanted, Next, End, Item) :-
    arg(1, Next, Index),
    array_item(Wanted, Index, Draw-Place),
    Place < End,
    Later is Index + 1,
    nb_setarg(1, Next, Later),
    ( Item = Draw-Place ; wanted_below(Wanted, Next, End, Item) ).

family_member(Chosen, Last, Offset, Numbers) :-
    (   Last == none
    ->  Numbers = Chosen
    ;   mask_indices(Last, Rules),
        nth0(Offset, Rules, Rule),
        Numbers = [Rule|Chosen]
    ).
