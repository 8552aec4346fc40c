:- module(vs_vetted_allowed,
          [ allowed/2,                  % +Name/Arity, -Source
            plain_builtin/1,            % +Name/Arity
            goal_arguments/2,           % +Name/Arity, -Pairs
            pure_function/1             % +Name/Arity
          ]).

/** <module> What users' clauses may call

Nothing here reads or writes a stream, changes the database or a flag, or
depends on the time or on chance.
*/

%!  allowed(+Indicator, -Source) is semidet.
%
%   Source is `inline` for a built-in that cannot raise an error, `system` for
%   another built-in, `guarded` for one that runs through guarded/1, or
%   library(Name).

allowed(Indicator, Source) :-
    predicates(Source, Indicators),
    memberchk(Indicator, Indicators),
    !.

predicates(inline,
           [ (',')/2, (;)/2, (->)/2, (*->)/2, (\+)/1, !/0, true/0, fail/0, false/0, repeat/0,
             (=)/2, (\=)/2, (==)/2, (\==)/2, (@<)/2, (@>)/2, (@=<)/2, (@>=)/2, (=@=)/2, (\=@=)/2,
             var/1, nonvar/1, atom/1, number/1, atomic/1, compound/1, callable/1, integer/1,
             float/1, rational/1, string/1, is_list/1, ground/1, call/_, once/1, ignore/1, not/1,
             forall/2
           ]).
predicates(guarded,
           [ (is)/2, (<)/2, (>)/2, (=<)/2, (>=)/2, (=:=)/2, (=\=)/2, atom_concat/3,
             string_concat/3, atomic_list_concat/2, atomic_list_concat/3, atomics_to_string/2,
             term_to_atom/2, term_string/2, atom_to_term/3, normalize_space/2, format/3, throw/1
           ]).
predicates(system,
           [ findall/3, findall/4, bagof/3, setof/3, catch/3, compare/3, (?=)/2, functor/3,
             arg/3, (=..)/2, compound_name_arity/3, compound_name_arguments/3, copy_term/2,
             term_variables/2, subsumes_term/2, unify_with_occurs_check/2, between/3, succ/2,
             plus/3, divmod/4, length/2, memberchk/2, sort/2, sort/4, msort/2, keysort/2,
             atom_codes/2, atom_chars/2, char_code/2, atom_length/2, atom_number/2,
             number_codes/2, number_chars/2, atom_string/2, number_string/2, name/2, sub_atom/5,
             sub_atom_icasechk/3, upcase_atom/2, downcase_atom/2, char_type/2, code_type/2,
             string_chars/2, string_codes/2, string_code/3, string_to_atom/2, string_length/2,
             string_lower/2, string_upper/2, sub_string/5, split_string/4, text_to_string/2,
             wildcard_match/2, term_hash/2, numbervars/3
           ]).
predicates(library(lists),
           [ member/2, append/2, append/3, prefix/2, select/3, select/4, selectchk/3, nextto/3,
             delete/3, nth0/3, nth0/4, nth1/3, nth1/4, last/2, same_length/2, reverse/2,
             permutation/2, flatten/2, clumped/2, max_member/2, min_member/2, sum_list/2,
             max_list/2, min_list/2, numlist/3, is_set/1, list_to_set/2,
             intersection/3, union/3, subset/2, subtract/3, proper_length/2, max_member/3,
             min_member/3
           ]).
predicates(library(apply),
           [ maplist/2, maplist/3, maplist/4, maplist/5, foldl/4, foldl/5, foldl/6, include/3,
             exclude/3, partition/4, partition/5, convlist/3, scanl/4
           ]).
predicates(library(ordsets),
           [ is_ordset/1, list_to_ord_set/2, ord_add_element/3, ord_del_element/3,
             ord_selectchk/3, ord_memberchk/2, ord_subset/2, ord_empty/1, ord_disjoint/2,
             ord_intersect/2, ord_intersection/2, ord_intersection/3, ord_subtract/3,
             ord_union/2, ord_union/3, ord_union/4, ord_symdiff/3, ord_intersect/3, ord_seteq/2
           ]).
predicates(library(pairs),
           [ pairs_keys_values/3, pairs_keys/2, pairs_values/2, group_pairs_by_key/2,
             transpose_pairs/2, map_list_to_pairs/3
           ]).
predicates(library(assoc),
           [ empty_assoc/1, get_assoc/3, put_assoc/4, list_to_assoc/2, assoc_to_list/2,
             assoc_to_keys/2, assoc_to_values/2, gen_assoc/3, max_assoc/3, min_assoc/3,
             del_assoc/4, del_min_assoc/4, del_max_assoc/4, ord_list_to_assoc/2, is_assoc/1
           ]).
predicates(library(dcg/basics),
           [ string/3, string_without/4, white/2, whites/2, blank/2, blanks/2, nonblank/3,
             nonblanks/3, blanks_to_nl/2, alpha_to_lower/3, digit/3, digits/3, integer/3, float/3,
             number/3, xdigit/3, xdigits/3, xinteger/3, eos/2, remainder/3
           ]).
predicates(library(clpfd),
           [ (#=)/2, (#\=)/2, (#<)/2, (#>)/2, (#=<)/2, (#>=)/2, (#\)/1, (#\)/2, (#/\)/2, (#\/)/2,
             (#==>)/2, (#<==)/2, (#<==>)/2, (in)/2, (ins)/2, label/1, labeling/2, indomain/1,
             all_different/1, all_distinct/1, sum/3, scalar_product/4, tuples_in/2, element/3,
             global_cardinality/2, lex_chain/1, chain/2, circuit/1, zcompare/3, transpose/2,
             fd_var/1, fd_inf/2, fd_sup/2, fd_size/2, fd_dom/2
           ]).
predicates(library(ugraphs),
           [ vertices_edges_to_ugraph/3, vertices/2, edges/2, add_vertices/3, del_vertices/3,
             add_edges/3, del_edges/3, transpose_ugraph/2, neighbours/3, neighbors/3,
             reachable/3, top_sort/2, transitive_closure/2, ugraph_union/3
           ]).
predicates(library(rbtrees),
           [ rb_new/1, rb_empty/1, rb_lookup/3, rb_insert/4, rb_insert_new/4, rb_update/4,
             rb_delete/3, rb_in/3, rb_keys/2, rb_size/2, rb_min/3, rb_max/3, rb_visit/2,
             list_to_rbtree/2
           ]).
predicates(library(heaps),
           [ empty_heap/1, add_to_heap/4, get_from_heap/4, min_of_heap/3, heap_size/2,
             heap_to_list/2, list_to_heap/2
           ]).
predicates(library(aggregate),
           [aggregate/3, aggregate/4, aggregate_all/3, aggregate_all/4, foreach/2]).
predicates(library(date), [day_of_the_week/2]).
predicates(library(error), [must_be/2, is_of_type/2]).
predicates(library(dif), [dif/2]).
predicates(library(occurs), [sub_term/2, sub_var/2, occurrences_of_term/3]).
predicates(library(solution_sequences),
           [distinct/1, distinct/2, limit/2, offset/2, order_by/2, call_nth/2]).
predicates(library(sort), [predsort/3]).
predicates(library(varnumbers), [varnumbers/2]).
predicates(library(terms), [term_subsumer/3, subsumes_chk/2, variant/2]).
predicates(library(yall), [(>>)/2, (>>)/3, (>>)/4, (>>)/5, (>>)/6]).

%!  plain_builtin(+Indicator) is semidet.
%
%   The predicate, such as succ/2 or last/2, is safe to call on any terms as it is:
%   it needs no guard, calls no goal, and loads on demand.

plain_builtin(Indicator) :-
    allowed(Indicator, Source),
    memberchk(Source, [system, library(lists)]),
    goal_arguments(Indicator, []).

%!  goal_arguments(+Indicator, -Pairs:list(pair)) is det.
%
%   Pairs are Position-Extra for each argument that the allowed predicate
%   calls, with Extra more arguments. Extra is `^` where the goal may be
%   quantified. Lambdas are left to the caller.

goal_arguments(Name/Arity, Pairs) :-
    (   calls(Name, Arity, Found)
    ->  Pairs = Found
    ;   Pairs = []
    ).

calls(',', 2, [1-0, 2-0]).
calls(;, 2, [1-0, 2-0]).
calls(->, 2, [1-0, 2-0]).
calls(*->, 2, [1-0, 2-0]).
calls(forall, 2, [1-0, 2-0]).
calls(\+, 1, [1-0]).
calls(not, 1, [1-0]).
calls(once, 1, [1-0]).
calls(ignore, 1, [1-0]).
calls(catch, 3, [1-0, 3-0]).
calls(findall, _, [2-0]).
calls(bagof, 3, [2-(^)]).
calls(setof, 3, [2-(^)]).
calls(aggregate, Arity, [Position-(^)]) :-
    Position is Arity-1.
calls(aggregate_all, 3, [2-0]).
calls(aggregate_all, 4, [3-(^)]).
calls(distinct, Arity, [Arity-0]).
calls(limit, 2, [2-0]).
calls(offset, 2, [2-0]).
calls(order_by, 2, [2-0]).
calls(call_nth, 2, [1-0]).
calls(foreach, 2, [1-0, 2-0]).
calls(include, 3, [1-1]).
calls(exclude, 3, [1-1]).
calls(partition, 4, [1-1]).
calls(partition, 5, [1-2]).
calls(convlist, 3, [1-2]).
calls(map_list_to_pairs, 3, [1-2]).
calls(max_member, 3, [1-2]).
calls(min_member, 3, [1-2]).
calls(predsort, 3, [1-3]).
calls(Name, Arity, [1-Extra]) :-
    memberchk(Name, [call, maplist, foldl, scanl]),
    Extra is Arity-1.

%!  pure_function(+Indicator) is semidet.

pure_function(Indicator) :-
    memberchk(Indicator,
              [ (+)/2, (-)/2, (*)/2, (/)/2, (//)/2, (mod)/2, (rem)/2, (div)/2, (-)/1, (+)/1, abs/1,
                min/2, max/2, (**)/2, (^)/2, (>>)/2, (<<)/2, (/\)/2, (\/)/2, (xor)/2, (\)/1, sign/1,
                gcd/2, lcm/2, msb/1, lsb/1, popcount/1, getbit/2, succ/1, truncate/1, integer/1,
                float/1, round/1, ceiling/1, floor/1, float_integer_part/1,
                float_fractional_part/1, copysign/2, nexttoward/2, sqrt/1, exp/1, log/1, log/2,
                log2/1, log10/1, sin/1, cos/1, tan/1, asin/1, acos/1, atan/1, atan/2, atan2/2,
                sinh/1, cosh/1, tanh/1, pi/0, e/0, inf/0, nan/0, epsilon/0, (rdiv)/2,
                numerator/1, denominator/1, rationalize/1, trunc/1
              ]).
