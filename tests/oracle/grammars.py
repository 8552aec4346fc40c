"""Context-free grammars by brute force. Nothing here uses the engine.

A form is a string in which a capital letter is a name and any other character is itself. The
first name is the start.
"""

from functools import cache
from itertools import product

from tests.oracle.kinds import Choice, Kind


class Grammar:
    def __init__(self, rules):
        self.rules, self.start = rules, next(iter(rules))
        self.derives, self._spans, self.above = map(cache, (self.derives, self._spans, self.above))

    @classmethod
    def random(cls, rng):
        """Often ambiguous, left-recursive or with empty alternatives, but never cyclic."""
        while True:
            names = "STU"[: rng.randint(1, 3)]
            lengths = [0, 1, 1, 2, 2, 2, 3] if rng.random() < 0.4 else [1, 1, 2, 2, 3]
            rules = {
                name: sorted(
                    {
                        "".join(rng.choices(names + "abab<", k=rng.choice(lengths)))
                        for _ in range(rng.randint(2, 3))
                    }
                )
                for name in names
            }
            grammar = cls(rules)
            if not grammar.is_cyclic and len(grammar.texts(4)) >= 3:
                return grammar

    @property
    def declaration(self):
        def written(form):
            return " ".join(s if s in self.rules else f'"{s}"' for s in form) or '""'

        rules = (f"{n} -> {' | '.join(map(written, forms))}" for n, forms in self.rules.items())
        return f"grammar {{ {', '.join(rules)} }}"

    @property
    def is_cyclic(self):
        return any(self.derives(form, name) for name, forms in self.rules.items() for form in forms)

    def to_json(self, form):
        escaped = {"<": "\\<"} | {name: f"<{name}>" for name in self.rules}
        return {"form": "".join(escaped.get(symbol, symbol) for symbol in form)}

    def texts(self, longest):
        alphabet = sorted(
            {s for forms in self.rules.values() for s in "".join(forms)} - {*self.rules}
        )
        every = ("".join(t) for n in range(1, longest + 1) for t in product(alphabet, repeat=n))
        return [text for text in every if self.derives(self.start, text)]

    def derives(self, general, specific):
        return len(specific) in _ends(self._spans(specific), general, 0)

    def _spans(self, form):
        """For each symbol and start, where what it derives can end."""
        spans = {(symbol, at): {at + 1} for at, symbol in enumerate(form)}
        while True:
            count = sum(map(len, spans.values()))
            for (name, alternatives), at in product(self.rules.items(), range(len(form) + 1)):
                for alternative in alternatives:
                    spans.setdefault((name, at), set()).update(_ends(spans, alternative, at))
            if count == sum(map(len, spans.values())):
                return spans

    def parents(self, form):
        reduced = (
            form[:at] + name + form[at + len(alternative) :]
            for name, alternatives in self.rules.items()
            for alternative in alternatives
            for at in range(len(form) + 1)
            if form.startswith(alternative, at)
        )
        return {parent for parent in reduced if self.derives(self.start, parent)}

    def above(self, form):
        """The form, and all that derive it and that the start derives."""
        return frozenset({form}.union(*map(self.above, self.parents(form))))

    def children(self, form):
        """The forms one step below that derive some text."""
        ending = set()
        for _ in self.rules:
            ending |= {
                n for n, forms in self.rules.items() if any(self._ends(f, ending) for f in forms)
            }
        return {
            form[:at] + alternative + form[at + 1 :]
            for at, symbol in enumerate(form)
            for alternative in self.rules.get(symbol, ())
            if self._ends(alternative, ending)
        }

    def _ends(self, form, ending):
        return all(symbol in ending or symbol not in self.rules for symbol in form)


def _ends(spans, form, start):
    ends = {start}
    for symbol in form:
        ends = {end for at in ends for end in spans.get((symbol, at), ())}
    return ends


def _finite_kind(rules):
    """A grammar that is not recursive, as a kind of the contract suite."""
    grammar = Grammar(rules)
    texts = grammar.texts(4)
    forms = sorted(set().union(*map(grammar.above, texts)) - {grammar.start})
    choices = [
        Choice(
            grammar.to_json(form),
            frozenset(text for text in texts if grammar.derives(form, text))
            | {("below", other) for other in forms if grammar.derives(form, other)},
        )
        for form in forms
    ]
    return Kind(grammar.declaration, texts, lambda seen: choices)


def plain_grammar(rng):
    return _finite_kind({"S": ["TU", "c"], "T": ["a", "b"], "U": ["", "<", "cT"]})


def ambiguous_grammar(rng):
    return _finite_kind({"S": ["TU", "Ub"], "T": ["a", "ab"], "U": ["a", "b", "bb"]})
