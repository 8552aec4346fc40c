"""Every way to test some variables with literals that are linked by variables of their own.

Such a test is a *feature*. `has_car(T, C), short(C), closed(C)` is a feature of `T`, of size 3. It
is one literal, the *opening*, which brings in `C`, and then a conjunction of smaller features of
`C`, or of `T` and `C`. So features are found recursively, each on the distinct values that its
variables take: those of `C` are tested once for each car, whatever else a clause says.

Features that hold for the same rows are one feature, and only the smallest is built upon. That
keeps the search small, and loses no clause that could be in a smallest program.
"""

from collections.abc import Iterator, Sequence
from functools import cache

from versionspace.budgets import BudgetSpent
from versionspace.clauses.bindings import Bindings, Groups, members, picked
from versionspace.clauses.conjunctions import Condition, Conditions, Conjunctions, Start
from versionspace.clauses.cuts import thresholds
from versionspace.clauses.relations import Literal, Relations
from versionspace.clauses.room import Room
from versionspace.columns import Rows
from versionspace.limits import PROGRAM_SEARCH_BYTES
from versionspace.row_sets import mask_of

_KEPT_JOIN_BYTES = PROGRAM_SEARCH_BYTES // 3
"""Joins are kept from one size to the next while the search holds less than this."""


class _Subject:
    """Distinct values of some variables, with their features as far as those are known."""

    def __init__(self, bindings: Bindings, found: Conditions) -> None:
        self.bindings, self.found = bindings, found
        self.by_size: list[list[Condition]] = [[]]
        self.openings: list[tuple[Literal, int]] | None = None
        """Each with the least size of a feature that begins with it."""
        self.joins: dict[Literal, list[_Join]] = {}


class Scope:
    """The variables of a head, or of a join, with the features of any of them as conditions."""

    def __init__(self, bindings: Bindings, room: Room, groups: Groups | None = None) -> None:
        self.bindings, self.conditions, self.groups = bindings, Conditions(room), groups
        self.of_use = bindings.every if bindings.negative.any() else bindings.unused_places
        """A feature is of use only if it mentions one of these variables."""
        self.subjects: dict[int, tuple[_Subject, Rows]] = {}
        """For each set of variables, their distinct values and the one at each bit."""
        self.sizes: dict[int, int] = {}
        """For each set of variables, the size up to which their features have been added."""


class _Join(Scope):
    def __init__(self, opening: Literal, joined: Bindings, room: Room, groups: Groups) -> None:
        super().__init__(joined, room, groups)
        self.opening = opening
        self.positive = mask_of(groups.spread(joined.positive, False))
        self.negative = mask_of(groups.spread(joined.negative, False))


class Features:
    """Finds features on demand, and remembers them for each distinct set of values."""

    def __init__(self, relations: Relations, most_cuts: float) -> None:
        self.relations, self.room, self.budget = relations, relations.room, relations.budget
        self.is_complete = True
        """False once a join was too large, or a number had more than `most_cuts` thresholds."""
        self._most_cuts = most_cuts
        self._reach = relations.most_arguments - 1
        """How many of a feature's variables one of its later literals can mention."""
        self._subjects: dict[object, _Subject] = {}
        self._bytes = 0
        self._is_spanned, self._may_have = cache(self._some_literal_spans), cache(self._could_have)

    def hold(self, size: int) -> None:
        """Count bytes that the search keeps. Too many end it, as the budget does."""
        self._bytes += size
        if self._bytes > PROGRAM_SEARCH_BYTES:
            raise BudgetSpent

    def add(self, scope: Scope, variables: int, size: int) -> None:
        """Add to the scope's conditions the features of this size of just these variables."""
        if scope.sizes.get(variables, 0) >= size:
            return
        bindings = scope.bindings
        if variables & scope.of_use and self._may_have(
            bindings.types, variables, size, bindings.left, bool(variables & bindings.awaited)
        ):
            places = bindings.in_order(variables)
            subject, rows = scope.subjects.get(variables) or self._subject(scope, variables, places)
            if features := self._features(subject, size):
                self.budget.spend(15 + len(features) * (2 + len(rows) // 600))
                held = picked([each.rows for each in features], len(subject.bindings), rows)
                for bits, each in zip(held, features, strict=True):
                    scope.conditions.add(
                        bits, size, each.cost, each.uses, variables, (each, places)
                    )
        scope.sizes[variables] = size

    def _could_have(
        self, every_type: tuple[str, ...], variables: int, size: int, left: int, awaits: bool
    ) -> bool:
        """False if the types of these variables rule out a feature of this size."""
        types = tuple(sorted(every_type[place] for place in members(variables)))
        if size == 1:
            return self._is_spanned(types, self.room.of_names(left))
        return (
            (awaits or self.room.has_variables(left))
            and len(types) <= size * self._reach + awaits
            and self.relations.literals_to_link(types) <= size
        )

    def _some_literal_spans(self, types: tuple[str, ...], left: int) -> bool:
        every, fits, of_names = (1 << len(types)) - 1, self.room.fits, self.room.of_names
        return types == ("real",) or (
            self.relations.may_span(types)
            and any(
                literal.touches == every and fits(of_names(literal.cost), left)
                for literal in self.relations.literals(types)
            )
        )

    def _subject(
        self, scope: Scope, variables: int, places: Sequence[int]
    ) -> tuple[_Subject, Rows]:
        self.budget.spend(30 + len(scope.bindings) // 15)
        projection = scope.bindings.projection(places)
        if (subject := self._subjects.get(projection.name)) is None:
            distinct = scope.bindings.projected(places, projection)
            subject = self._subjects[projection.name] = _Subject(distinct, Conditions(self.room))
            self.hold(2000 + len(distinct) * (8 * len(places) + 2))
        rows = projection.row_of
        if scope.groups:
            rows = scope.groups.spread(rows, len(subject.bindings))
        scope.subjects[variables] = subject, rows
        return subject, rows

    def _features(self, subject: _Subject, size: int) -> list[Condition]:
        while (next_size := len(subject.by_size)) <= size:
            if next_size == 1:
                self._add_literals(subject.bindings, subject.found)
            else:
                self._add_joins(subject, next_size)
            new = subject.found.kept[sum(map(len, subject.by_size)) :]
            subject.by_size.append(new)
            self.hold(len(new) * (700 + len(subject.bindings) // 8))
        return subject.by_size[size]

    def _is_possible(self, literal: Literal, bindings: Bindings) -> bool:
        return self.room.fits(literal.cost, bindings.left) and not literal.inputs & bindings.awaited

    def _add_literals(self, bindings: Bindings, found: Conditions) -> None:
        tests = [
            test
            for literal in self.relations.literals(bindings.types)
            if literal.touches == bindings.every and self._is_possible(literal, bindings)
            for test in self.relations.lookup(literal, bindings.columns).holding()
        ]
        if bindings.types == ("real",):
            numbers = self.relations.numbers(bindings.columns[0])
            cuts, are_all = thresholds(
                numbers, bindings.positive, bindings.negative, self._most_cuts
            )
            tests += cuts
            self.is_complete &= are_all
        positive, negative = mask_of(bindings.positive), mask_of(bindings.negative)
        self.budget.spend(10 + 4 * len(tests))
        for literal, flags in tests:
            if (rows := mask_of(flags)) & positive:
                uses = bindings.uses(literal) if bindings.unused else 0
                if uses or negative & ~rows:
                    found.add(rows, 1, literal.cost, uses, bindings.every, (literal, ()))

    def _add_joins(self, subject: _Subject, size: int) -> None:
        bindings = subject.bindings
        if subject.openings is None:
            openings = self._openings(bindings)
            subject.openings = [(each, self._least_size(bindings, each)) for each in openings]
        for opening in [each for each, least in subject.openings if least <= size]:
            joins = subject.joins.pop(opening, None)
            held = 0 if joins is None else sum(map(_bytes_of, joins))
            joins = list(self._joins(bindings, opening)) if joins is None else joins
            for join in joins:
                self._add_conjunctions(subject, join, size)
            self._bytes -= held
            if self._bytes + (held := sum(map(_bytes_of, joins))) < _KEPT_JOIN_BYTES:
                subject.joins[opening] = joins
                self._bytes += held
            else:
                # Features keep these conditions as their spellings, which need no rows.
                for condition in (each for join in joins for each in join.conditions.kept):
                    condition.rows = 0

    def _openings(self, bindings: Bindings) -> list[Literal]:
        """The literals with which a feature of several literals may begin.

        Each brings in a variable, or gives an output of the head, which others may then take.
        """
        relations = self.relations
        literals = [
            literal
            for literal in relations.literals(bindings.types)
            if (literal.new_types or literal.touches & bindings.awaited)
            and self._is_possible(literal, bindings)
            and (literal.touches or relations.may_need_values(literal.new_types))
        ]
        # A feature mentions every variable. If each literal on one of them could come first,
        # the feature may as well begin there. Of several, take the one with the smallest joins.
        work = {p: 0.0 for p, name in enumerate(bindings.types) if relations.can_begin_at(name)}
        for literal in literals if len(work) > 1 else ():
            rows = len(bindings) * relations.fan_out(literal, len(bindings.types))
            for place in work.keys() & members(literal.touches):
                work[place] += 2000 + rows
        first = min(work, key=work.__getitem__, default=None)
        return [each for each in literals if first is None or each.touches >> first & 1]

    def _least_size(self, bindings: Bindings, opening: Literal) -> int:
        """The later literals must link the opening's variables to those that it leaves out."""
        types, link = bindings.types, self.relations.literals_to_link
        given = [
            *opening.new_types,
            *(types[p] for p in members(opening.touches & bindings.awaited)),
        ]
        untouched = members(bindings.every & ~opening.touches)
        links = [min(link((new, types[place])) for new in given) for place in untouched]
        return 1 + max(1, *links, -(-len(untouched) // max(self._reach, 1)))

    def _joins(self, bindings: Bindings, opening: Literal) -> Iterator[_Join]:
        """One for each choice of the opening's constants."""
        matches = self.relations.lookup(opening, bindings.columns)
        count = int(matches.counts.sum())
        if count * 16 * (len(bindings.types) + 16) > PROGRAM_SEARCH_BYTES - self._bytes:
            self.is_complete = False
            return
        # The size of a feature bounds its literals, unless it may hold thresholds. Bindings
        # that keep no count of literals are more often the same.
        cost = opening.cost if self.relations.real_places else self.room.of_names(opening.cost)
        for literal, rows, values in matches.joined():
            self.budget.spend(70 + len(rows) // 15)
            if joined := bindings.joined(literal, rows, values, cost, self.relations.twin_types):
                yield _Join(literal, joined, self.room, Groups(rows, len(bindings)))

    def _add_conditions(self, join: _Join, before: Bindings, size: int) -> bool:
        """Add those that a conjunction of this size may need, and say if there can be one.

        Each mentions a variable that the opening gives. One of them must *link* the first variable
        that the opening leaves out, and the smallest link says how large the others can be.
        """
        opening, every = join.opening, join.bindings.every
        given = every & ~before.every | opening.touches & before.awaited
        untouched = before.every & ~opening.touches
        first, link = untouched & -untouched, size if untouched else 0
        subsets = [variables for variables in range(1, every + 1) if variables & given]
        self.budget.spend(5 + size * len(subsets))
        for own in range(1, size + 1):
            most = (size - own) * self._reach
            for variables in subsets:
                if variables & first and (untouched & ~variables).bit_count() <= most:
                    self.add(join, variables, own)
            link = min([link, *(c.size for c in join.conditions.kept if c.touches & first)])
            for smaller in range(1, min(own, size - link) + 1):
                most = (size - smaller) * self._reach
                for variables in subsets:
                    if not variables & first and (untouched & ~variables).bit_count() <= most:
                        self.add(join, variables, smaller)
        return bool(join.conditions.kept)

    def _add_conjunctions(self, subject: _Subject, join: _Join, size: int) -> None:
        """Add the features that are the opening and a conjunction on its join."""
        bindings, groups, every = subject.bindings, join.groups, subject.bindings.every
        untouched = every & ~join.opening.touches
        assert groups is not None
        if not self._add_conditions(join, bindings, size - 1):
            return
        search = Conjunctions(join.positive, join.negative, self._reach, self.room, self.budget)
        left = bindings.left - join.opening.cost
        start = Start(groups.ones, size - 1, left, join.bindings.unused, untouched)
        results, ones, ends = Conditions(self.room), groups.ones, groups.ends
        for rows, left, unused, chosen in search.of(join.conditions.kept, start):
            uses = bindings.unused & ~unused
            results.add((rows + ones) & ends, size, bindings.left - left, uses, every, chosen)
        if not results.kept:
            return
        negative = mask_of(bindings.negative)
        held = picked([each.rows for each in results.kept], len(groups.rows), groups.end_places)
        for rows, each in zip(held, results.kept, strict=True):
            for chosen in each.spellings if each.uses or negative & ~rows else ():
                subject.found.add(rows, size, each.cost, each.uses, every, (join.opening, chosen))
        self.budget.record(20 + len(results.kept) * (4 + len(groups.rows) // 1000))


def _bytes_of(join: _Join) -> int:
    arrays = len(join.bindings.columns) + len(join.subjects) + 2
    assert join.groups is not None
    bits = len(join.groups.rows)
    return 3000 + 8 * bits * arrays + len(join.conditions.kept) * (400 + bits // 8)


def bodies(
    conjunction: Sequence[Condition], variables: Sequence[int], first_new: int
) -> Iterator[tuple[list[Literal], int]]:
    """Each spelling of a conjunction as literals, with the number of the next new variable.

    A condition of a scope is spelled by features, each with the places of its variables. A feature
    is spelled by openings, each with a conjunction.
    """
    if not conjunction:
        yield [], first_new
        return
    condition, *others = conjunction
    for feature, places in condition.spellings:
        for opening, inner in feature.spellings:
            after = first_new + len(opening.new_types)
            names = [*(variables[place] for place in places), *range(first_new, after)]
            arguments = tuple(names[n] if n >= 0 else n for n in opening.arguments)
            for within, later in bodies(inner, names, after):
                for rest, last in bodies(others, variables, later):
                    yield [opening._replace(arguments=arguments), *within, *rest], last
