:- module(vs_blocks,
          [ parting/5,                  % +Space, +Positives, +Bounds, +Budget, -Blocks
            block_space/2,              % +Block, -Space
            block_positives/2,          % +Block, -Positives
            block_price/3               % +Block, -Amount, -Rule
          ]).
:- set_prolog_flag(optimise, true).

/** <module> Parting the positives into blocks, each of which one rule can cover

A set of K rules fits exactly when the positives can be parted into K _blocks_, such that the
version space of each block against all the negatives has not collapsed. So the search takes a
positive that no block covers yet, and tries it in each block, and then in a new one. As in graph
colouring, it takes the positive that has the fewest places left. A block widens quickly, so few
positives are ever placed.

A positive goes to the first block that will cover it. The blocks before that one are banned from
covering it, so no parting is found twice.

Space is the term of disjunctions/space.pl. Positives are numbered from 0, and a set of them is a
bit mask.
*/

:- use_module(library(apply), [foldl/4, foldl/7, include/3, maplist/3, maplist/4]).
:- use_module(library(assoc), [empty_assoc/1, get_assoc/3, put_assoc/4]).
:- use_module(library(lists), [append/3, member/2, sum_list/2]).
:- use_module(library(pairs), [pairs_keys/2, pairs_values/2]).
:- use_module('../budgets').
:- use_module('../masks').
:- use_module('../memo').
:- use_module('../protocol/kind').
:- use_module(columns).
:- autoload(clause_pool, [pooled_floor/4]).

:- meta_predicate parting(+, +, :, +, -).

% How many positives are compared in choosing the next one to place.
positives_compared(24).

%!  parting(+Space, +Positives, :Bounds, +Budget, -Blocks) is nondet.
%
%   Blocks cover Positives between them. Bounds is `bounds(MostBlocks, Price, MostPrice)`, where
%   call(Price, BlockSpace, Before, Amount-Rule) says what a block costs and which rule costs that,
%   and fails if the block is no use. Before is the same pair for the block that was widened, which
%   never costs more. Throws `out_of_steps` once Budget is spent.

parting(Space, Positives, Module:bounds(MostBlocks, Price, MostPrice), Budget, Blocks) :-
    Space = disjunctions(Blank, _, _),
    trie_new(Memo),
    Search = search(Space, Module:Price, Budget, Memo, culprits(0)),
    empty_assoc(Untried),
    Unopened = block(cover(Blank, 0, 0-nothing), 0, 0, Untried),
    placed(Positives, Search, MostBlocks, MostPrice, [Unopened], Blocks).

% A block is block(cover(Space, Fitted, Price), Banned, Refused, Tried). Every rule of Space fits
% the positives Fitted. Those of Refused are known to make the block useless, and Tried maps others
% to the cover that they would give it. While there is room, the last block is an unopened one.

block_space(block(cover(Space, _, _), _, _, _), Space).

block_positives(block(cover(_, Fitted, _), _, _, _), Fitted).

block_price(block(cover(_, _, Amount-Rule), _, _, _), Amount, Rule).

is_opened(Block) :-
    \+ block_positives(Block, 0).

placed(Left, Search, MostBlocks, MostPrice, Blocks0, Blocks) :-
    (   Left =:= 0
    ->  include(is_opened, Blocks0, Blocks)
    ;   MostBlocks > 0,
        maplist(block_price, Blocks0, Prices, _),
        sum_list(Prices, Spent),
        Affordable is MostPrice - Spent,
        candidates(Search, Left, Candidates),
        hardest(Candidates, Search, Affordable, none, Positive-Covers, Blocks0, Blocks1),
        joined(Covers, Positive, MostBlocks, Blocks1, Blocks2, Fitted),
        Rest is Left /\ \Fitted,
        placed(Rest, Search, MostBlocks, MostPrice, Blocks2, Blocks)
    ).

% The positives that once had no place come first, since they tend to have none again. The others
% are spread over the table, whose neighbouring rows are often alike.
candidates(search(_, _, _, _, culprits(Culprits)), Left, Candidates) :-
    First is Left /\ Culprits,
    Others is Left xor First,
    mask_indices(First, Known),
    positives_compared(Most),
    (   popcount(Others) =< Most
    ->  mask_indices(Others, Spread)
    ;   Length is msb(Others) + 1,
        findall(Positive,
                ( between(1, Most, Turn),
                  Start is Turn * 7919 * 7919 mod Length,
                  Positive is Start + lsb(Others >> Start)
                ),
                Spread)
    ),
    append(Known, Spread, Candidates).

% Covers has, for each block, what it would become with Positive, or `none`. Fails if some
% candidate has no place, and stops at one that has just one.
hardest([], _, _, best(_, Choice), Choice, Blocks, Blocks).
hardest([Positive|Later], Search, Affordable, Best0, Choice, Blocks0, Blocks) :-
    maplist(tried(Search, Affordable, Positive), Blocks0, Blocks1, Covers),
    foldl(count_place, Covers, 0, Places),
    (   Places =:= 0
    ->  blame(Search, Positive),
        fail
    ;   Places =:= 1
    ->  Choice = Positive-Covers,
        Blocks = Blocks1
    ;   Best0 = best(Fewest, _),
        Fewest =< Places
    ->  hardest(Later, Search, Affordable, Best0, Choice, Blocks1, Blocks)
    ;   hardest(Later, Search, Affordable, best(Places, Positive-Covers), Choice, Blocks1, Blocks)
    ).

count_place(Cover, Count0, Count) :-
    ( Cover == none -> Count = Count0 ; Count is Count0 + 1 ).

blame(search(_, _, _, _, Store), Positive) :-
    arg(1, Store, Culprits0),
    Culprits is Culprits0 \/ (1 << Positive),
    nb_setarg(1, Store, Culprits).

tried(Search, Affordable, Positive, Block0, Block, Outcome) :-
    Block0 = block(Cover, Banned, Refused0, Tried0),
    (   getbit(Refused0, Positive) =:= 0,
        (   get_assoc(Positive, Tried0, Wider)
        ->  Tried = Tried0
        ;   wider_cover(Search, Cover, Positive, Wider),
            put_assoc(Positive, Tried0, Wider, Tried)
        ),
        Cover = cover(_, _, Price0-_),
        Wider = cover(_, Fitted, Price-_),
        Fitted /\ Banned =:= 0,
        Price - Price0 =< Affordable
    ->  Block = block(Cover, Banned, Refused0, Tried),
        Outcome = Wider
    ;   Refused is Refused0 \/ (1 << Positive),
        Block = block(Cover, Banned, Refused, Tried0),
        Outcome = none
    ).

% Room is the number of blocks that may stand from here on.
joined([Cover|_], _, Room, [Block|Later0], [Wider|Later], Fitted) :-
    Cover = cover(_, Fitted, _),
    Block = block(_, Banned, Refused, _),
    empty_assoc(Untried),
    Wider = block(Cover, Banned, Refused, Untried),
    ( Room > 1, \+ is_opened(Block) -> Later = [Block] ; Later = Later0 ).
joined([_|Covers], Positive, Room0, [Block0|Later0], [Block|Later], Fitted) :-
    Block0 = block(Cover, Banned0, Refused, Tried),
    Banned is Banned0 \/ (1 << Positive),
    Block = block(Cover, Banned, Refused, Tried),
    Room is Room0 - 1,
    joined(Covers, Positive, Room, Later0, Later, Fitted).

wider_cover(Search, cover(Narrow, Fitted0, Before), Positive, cover(Wide, Fitted, Priced)) :-
    Search = search(Space, Price, Budget, Memo, _),
    charged(Budget, ( wider_space(Space, Memo, Narrow-Fitted0, Positive, Wide, Inside),
                      call(Price, Wide, Before, Priced)
                    )),
    Fitted is Inside \/ (1 << Positive).

wider_space(Space, Memo, space(Language, _, Goal, Parts0)-Fitted, Positive, Wide, Inside) :-
    Space = disjunctions(_, All, Columns),
    (   has_clause_pool(Space, Pool)
    ->  Needed is Fitted \/ (1 << Positive),
        memoized(Memo, pooled(Needed), Floor-Inside, pooled_floor(Pool, Needed, Floor, Inside)),
        Parts0 = [part(Index, Name, Kind, _, Column)-Doubted],
        Goal = goal(Negatives, _, _),
        findall(Clause-Negatives, member(Clause, Floor), Choices),
        Wide = space(Language, started, Goal, [part(Index, Name, Kind, Choices, Column)-Doubted])
    ;   memoized(Memo, Positive, Values, positive_values(Space, Positive, Values)),
        foldl(widened_part(Memo), Columns, Values, Parts0, Parts, All, Inside),
        without_useless_choices(Goal, Parts, Useful),
        Wide = space(Language, started, Goal, Useful)
    ).

% A floor of clauses or patterns has many members. Those that let in a negative which no other
% attribute excludes are in no rule, and would only make the block slow to widen.
without_useless_choices(Goal, Parts0, Parts) :-
    (   memberchk(part(_, _, _, [_, _|_], _)-_, Parts0)
    ->  Goal = goal(Negatives, _, _),
        maplist(part_reach(Negatives), Parts0, Reaches),
        mask_shared(Reaches, Shared),
        maplist(useful_part(Shared), Parts0, Reaches, Parts)
    ;   Parts = Parts0
    ).

part_reach(Negatives, part(_, _, _, Choices, _)-_, Reach) :-
    pairs_keys(Choices, Floor),
    (   is_firm(Floor)
    ->  pairs_values(Choices, Masks),
        mask_union(Masks, Reach)
    ;   Reach = Negatives
    ).

useful_part(Shared, part(Index, Name, Kind, Choices, Column)-Doubted, Reach, Part-Doubted) :-
    Part = part(Index, Name, Kind, Useful, Column),
    pairs_keys(Choices, Floor),
    (   is_firm(Floor)
    ->  Needed is Reach /\ \Shared,
        include(excludes_all(Needed), Choices, Useful),
        Useful \== []
    ;   Useful = Choices
    ).

excludes_all(Needed, _-Excluded) :-
    Needed /\ \Excluded =:= 0.
