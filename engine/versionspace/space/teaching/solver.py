"""Solving a dispute with Z3: an instance to ask about, or the proof that there is none."""

from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction
from itertools import chain, groupby
from operator import itemgetter
from typing import Any

import numpy as np
import z3

from versionspace.language.model import Derived, fields_of
from versionspace.logic import Condition, Logic
from versionspace.row_sets import flags_of
from versionspace.space.teaching.choices import Choices
from versionspace.space.teaching.disputes import Dispute
from versionspace.space.teaching.variables import Formula, Quantity, Variables
from versionspace.terms import Term

_HALVINGS = 8


class Solver:
    """Solves the disputes of one language, each after `take`.

    The columns in `listed` take one of their choices. `texts` has, by attribute, the values that
    a kind which looks inside a text may get. `steps` bounds each call of Z3, and 0 is no bound.
    """

    def __init__(
        self,
        logic: Logic,
        listed: Mapping[str, Choices],
        texts: Mapping[int, Sequence[str]],
        steps: int,
    ) -> None:
        self.logic, self._texts, self._steps = logic, texts, steps
        self.has_given_up = False
        self._sources = [attribute.source for attribute in logic.language.attributes]
        derived = {i: s for i, s in enumerate(self._sources) if isinstance(s, Derived)}
        computed = {field for source in derived.values() for field in fields_of(source)}
        self._variables = variables = Variables(logic.language.fields, listed, computed)
        for index, source in derived.items():
            if index in texts:
                variables.facts.append(variables.among(variables.value(source), texts[index]))
            elif source.result.bounds:
                variables.value(source)  # This adds the fact that it stays within its range.
        self._known: dict[Condition, tuple[Term, Formula]] = {}
        self._asked: tuple[object, set[bytes]] = None, set()

    def take(self, dispute: Dispute) -> None:
        """Where a dispute only has further negatives, Z3 goes on with what it has learned."""
        shape, (old_shape, old_clauses) = (dispute.conditions, dispute.missed), self._asked
        clauses = {}
        if dispute.covered.name == "excluding":
            everyone, masks = dispute.covered.args
            rows = flags_of(masks, everyone.bit_length()).T
            clauses = dict(zip(map(bytes, np.packbits(rows, axis=1)), rows, strict=True))
        self._dispute, self.has_given_up = dispute, False
        if shape != old_shape or not old_clauses or old_clauses - clauses.keys():
            self._start(dispute)
            old_clauses = set()
        for key, row in clauses.items():
            if key not in old_clauses:
                self._z3.add(self._variables.any(self._meets[n] for n in np.flatnonzero(row)))
        self._asked = shape, set(clauses)

    def _start(self, dispute: Dispute) -> None:
        variables = self._variables
        self._define([each for each in dispute.conditions if each not in self._known])
        self._meets = [self._known[condition][1] for condition in dispute.conditions]
        if variables.has_arithmetic:
            self._z3 = z3.SimpleSolver(variables.context)
        else:
            self._z3 = z3.SolverFor("QF_FD", variables.context)
        self._z3.set(rlimit=self._steps)
        self._z3.add(variables.all(variables.facts))
        self._z3.add(variables.any(map(self._misses, dispute.missed)))
        if dispute.covered.name == "some":
            self._z3.add(variables.any(map(self._meets_all, dispute.covered.args[0])))

    def _define(self, conditions: Sequence[Condition]) -> None:
        """Give each condition its test, and a truth value that says whether it is met."""
        variables = self._variables
        by_attribute = groupby(conditions, key=itemgetter(0))
        asked = [(i, [c for _, c in own], self._texts.get(i, ())) for i, own in by_attribute]
        tests = self.logic.ask("questions/tests", "constraint_tests", asked)
        for condition, test in zip(conditions, chain.from_iterable(tests), strict=True):
            is_met = z3.FreshBool(ctx=variables.context)
            value = variables.value(self._sources[condition[0]])
            variables.facts.append(is_met == variables.passes(value, test))
            self._known[condition] = test, is_met

    def instances(self, seen: Sequence[str]) -> Iterator[dict[str, Any]]:
        """The solutions, each as near to S as the rest allow, unless the solver `has_given_up`."""
        variables, is_wanted = self._variables, z3.FreshBool(ctx=self._variables.context)
        while (result := self._check([is_wanted])) == z3.sat:
            model = self._nearest(self._z3.model(), is_wanted)
            yield variables.instance(model, seen)
            others = variables.any(term != model.eval(term, True) for term in variables.terms())
            self._z3.add(z3.Implies(is_wanted, others))
        self.has_given_up = result == z3.unknown

    def _meets_all(self, rule: Sequence[int]) -> Formula:
        return self._variables.all(self._meets[number] for number in rule)

    def _misses(self, rules: Sequence[Sequence[int]]) -> Formula:
        return self._variables.all(z3.Not(self._meets_all(rule)) for rule in rules)

    def _check(self, assumed: Sequence[Formula]) -> Any:
        result = self._z3.check(*assumed)
        # Z3 takes Ctrl-C for itself while it works.
        if result == z3.unknown and "interrupt" in self._z3.reason_unknown():
            raise KeyboardInterrupt
        return result

    def _better(self, kept: Sequence[Formula], wish: Formula) -> Any:
        """A solution that has all that is kept and the wish, or None."""
        variables = self._variables
        switch = z3.FreshBool(ctx=variables.context)
        self._z3.add(z3.Implies(switch, variables.all([*kept, wish])))
        model = self._z3.model() if self._check([switch]) == z3.sat else None
        self._z3.add(z3.Not(switch))
        return model

    def _nearest(self, model: Any, is_wanted: Formula) -> Any:
        """An instance that fails few conditions of S splits the space most evenly."""
        failed = sorted({n for rules in self._dispute.missed for rule in rules for n in rule})
        kept = [is_wanted]
        while True:
            is_met = [z3.is_true(model.eval(self._meets[number], True)) for number in failed]
            kept += [self._meets[n] for n, met in zip(failed, is_met, strict=True) if met]
            failed = [n for n, met in zip(failed, is_met, strict=True) if not met]
            wish = self._variables.any(self._meets[number] for number in failed)
            if (nearer := self._better(kept, wish)) is None:
                break
            model = nearer
        for wish in self._halfway(model, failed):
            if (moved := self._better(kept, wish)) is not None:
                return moved
        return model

    def _halfway(self, model: Any, failed: Sequence[int]) -> Iterator[Formula]:
        """Places for a number that fails its range: halfway to the next end, and then ever nearer.

        Z3 would step just outside the range, and so find an end in linear time.
        """
        conditions, constant = self._dispute.conditions, self._variables.constant
        for index, constraint in (conditions[number] for number in failed):
            value = self._variables.value(self._sources[index])
            if not (
                isinstance(value, Quantity) and (own := self._ends(value, (index, constraint)))
            ):
                continue
            side = 1 if z3.is_true(model.eval(value.term >= constant(max(own)), True)) else -1
            start = max(own) if side == 1 else min(own)
            ends = (
                end for each in conditions if each[0] == index for end in self._ends(value, each)
            )
            gaps = (gap for end in ends if (gap := side * (end - start)) > 0)
            reach = min(gaps, default=2 * max(abs(start), Fraction(1)))
            for halvings in range(1, _HALVINGS):
                step = side * reach / 2**halvings
                near, far = sorted([start + step, start + step * 3 / 2])
                yield z3.And(value.term >= constant(near), value.term <= constant(far))
            return

    def _ends(self, value: Quantity, condition: Condition) -> list[Fraction]:
        test = self._known[condition][0]
        ends = test.args if test.name == "within" else ()
        return [value.position(end.args[0]) for end in ends if isinstance(end, Term)]
