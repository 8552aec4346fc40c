"""The smallest programs of small languages, by trying them all. Nothing here is from the engine.

A clause is a head and a tuple of literals. The head is a tuple of variables, and a literal a name
and a tuple of variables, which are numbers, or of constants, which are texts. Relations are sets
of tuples of texts.
"""

import itertools
import subprocess
from dataclasses import dataclass, field

TARGET = "t"


@dataclass
class Task:
    """`target` and the places of `modes` are as a language file writes them, such as `+node`."""

    target: tuple
    modes: list
    facts: dict
    positives: list
    negatives: list
    literals: int
    variables: int
    repeats: bool = True
    clauses: int = 2
    optional: tuple = ()
    limits_of: dict = field(default_factory=dict)

    @property
    def text(self):
        head = [place + "?" * (n in self.optional) for n, place in enumerate(self.target)]
        lines = [f"target t({', '.join(head)})"]
        lines += [f"relation {name}({', '.join(places)})" for name, places in self.modes]
        lines += [f"limit {n} {getattr(self, n)}" for n in ("literals", "variables", "clauses")]
        lines += [f"limit {sort} {n} of {name}" for (sort, name), n in self.limits_of.items()]
        return "\n".join(lines + ["limit repeats 1"] * (not self.repeats))

    @property
    def background(self):
        names = {name: len(places) for name, places in self.modes if name != TARGET}
        declared = [f":- dynamic {name}/{arity}." for name, arity in names.items()]
        facts = [f"{atom(name, row)}." for name in names for row in sorted(self.facts[name])]
        return "\n".join(declared + facts)

    @property
    def examples(self):
        signed = [(self.positives, True), (self.negatives, False)]
        return [(atom(TARGET, row), sign) for rows, sign in signed for row in rows]

    def every_clause(self):
        """Each clause once, in an order that keeps to the modes."""
        types, found = [place.lstrip("+-") for place in self.target], {}
        for head in itertools.product(range(len(types)), repeat=len(types)):
            if all(
                v <= n and head[v] == v and types[v] == types[n] for n, v in enumerate(head)
            ) and (self.repeats or len(set(head)) == len(head)):
                bound = {v for v, place in zip(head, self.target, strict=True) if place[0] != "-"}
                self._extend(head, (), types, bound, found, set())
        return list(found.values())

    def _extend(self, head, body, types, bound, found, seen):
        key = _canonical(head, body, len(types))
        if key in seen or not self._is_within_limits(body, types):
            return
        seen.add(key)
        used = {v for _, arguments in body for v in arguments}
        if set(head) <= bound and all(
            v in used or n in self.optional or head.count(v) > 1 for n, v in enumerate(head)
        ):
            found[key] = head, body
        for name, places in self.modes if len(body) < self.literals else ():
            for arguments, more in self._arguments(name, places, 0, head, types, bound):
                variables = [a for a in arguments if isinstance(a, int)]
                if (name, arguments) not in body and (
                    self.repeats or len(set(variables)) == len(variables)
                ):
                    longer = (*body, (name, arguments))
                    self._extend(head, longer, more, bound | set(variables), found, seen)

    def _is_within_limits(self, body, types):
        counted = {"variables": types, "literals": [name for name, _ in body]}
        return len(types) <= self.variables and all(
            counted[sort].count(name) <= most for (sort, name), most in self.limits_of.items()
        )

    def _arguments(self, name, places, n, head, types, bound):
        if n == len(places):
            yield (), types
            return
        sign, kind = places[n][0], places[n][1:]
        usable = [v for v, t in enumerate(types) if t == kind and (v >= len(head) or v in head)]
        choices = [(v, types) for v in usable if sign == "-" or v in bound]
        choices += [(len(types), [*types, kind])] * (sign == "-")
        if sign == "#":
            choices = [(value, types) for value in sorted({row[n] for row in self.facts[name]})]
        for first, more in choices:
            for rest, last in self._arguments(name, places, n + 1, head, more, bound):
                yield (first, *rest), last

    def smallest(self):
        """The least size of a program that fits, and how many have it without recursion."""
        clauses = self.every_clause()
        calling = [c for c in clauses if any(name == TARGET for name, _ in c[1])]
        bases = [c for c in clauses if c not in calling and not self.proved([c], self.negatives)]
        size, count = self._smallest_cover(bases)
        programs = [
            (*some, *others)
            for n in range(1, self.clauses)
            for m in range(1, self.clauses - n + 1)
            if calling
            for some in itertools.combinations(bases, n)
            for others in itertools.combinations(calling, m)
        ]
        for program in sorted(programs, key=size_of):
            if size is not None and size_of(program) > size:
                break
            if self._fits(program):
                return size_of(program), None
        return size, count

    def _smallest_cover(self, clauses):
        covers = [(size_of([c]), self.proved([c], self.positives)) for c in clauses]
        best = {frozenset(): (0, 1)}
        for size, rows in covers:
            for covered, (total, count) in list(best.items()):
                least, ways = best.get(covered | rows, (None, 0))
                if least is None or total + size < least:
                    best[covered | rows] = total + size, count
                elif total + size == least:
                    best[covered | rows] = least, ways + count
        return best.get(frozenset(self.positives), (None, 0))

    def proved(self, program, rows):
        return frozenset(row for row in rows if list(self._solve(program, row, 0)))

    def _fits(self, program):
        program = [(head, self.calls_last(head, body)) for head, body in program]
        try:
            return all(self.proved(program, [row]) for row in self.positives) and not self.proved(
                program, self.negatives
            )
        except RecursionError:
            return False

    def calls_last(self, head, body):
        """The order that is most likely to end: a call is made only when nothing else can be."""
        bound = {v for v, place in zip(head, self.target, strict=True) if place[0] != "-"}
        waiting, ordered = sorted(body, key=lambda literal: literal[0] == TARGET), []
        while waiting:
            ready = next(literal for literal in waiting if self._is_ready(literal, bound))
            waiting.remove(ready)
            ordered.append(ready)
            bound |= set(ready[1])
        return ordered

    def _is_ready(self, literal, bound):
        return any(
            all(place[0] != "+" or v in bound for place, v in zip(places, literal[1], strict=True))
            for name, places in self.modes
            if name == literal[0]
        )

    def _solve(self, program, row, depth):
        """The answers to a call, in which None is an open argument."""
        if depth > 12:
            raise RecursionError
        for head, body in program:
            given = [(v, value) for v, value in zip(head, row, strict=True) if value is not None]
            if (start := _matched({}, given)) is not None:
                for binding in self._proofs(program, body, start, depth):
                    yield tuple(binding.get(v) for v in head)

    def _proofs(self, program, body, binding, depth):
        if not body:
            yield binding
            return
        (name, arguments), *rest = body
        call = tuple(binding.get(a) for a in arguments)
        for row in self._solve(program, call, depth + 1) if name == TARGET else self.facts[name]:
            if (longer := _matched(binding, zip(arguments, row, strict=True))) is not None:
                yield from self._proofs(program, rest, longer, depth)


def _matched(binding, pairs):
    binding = dict(binding)
    for argument, value in pairs:
        if (
            argument if isinstance(argument, str) else binding.setdefault(argument, value)
        ) != value:
            return None
    return binding


def _canonical(head, body, count):
    namings = itertools.permutations(range(len(head), count))
    spellings = (
        sorted((name, *[str(new.get(a, a)) for a in arguments]) for name, arguments in body)
        for new in (dict(zip(range(len(head), count), each, strict=True)) for each in namings)
    )
    return head, tuple(min(spellings))


def size_of(program):
    return sum(1 + len(body) for _, body in program)


def atom(name, row):
    return f"{name}({', '.join(row)})"


def proved_in_swipl(background, program, atoms):
    """For each atom, whether plain `swipl` proves it. Every proof must end."""
    goal = f"forall(member(A, [{','.join(atoms)}]), (findall(x,A,[]) -> write(0) ; write(1)))"
    source = f":- style_check(-discontiguous).\n{background}\n{program}\nmain :- {goal}.\n"
    main = "load_files(p, [stream(user_input)]), call_with_inference_limit(main, 50 000 000, _)"
    command = ["swipl", "-f", "none", "-q", "--on-error=status", "-g", main, "-t", "halt"]
    done = subprocess.run(command, input=source, text=True, capture_output=True, check=True)
    return [bit == "1" for bit in done.stdout.replace("|: ", "").strip()]
