"""Current-best search: the method that candidate elimination replaced.

It keeps one hypothesis. On a mistake it tries the smallest changes that mend it and still fit every
earlier example, and when there is none it goes back to an earlier choice.

    python examples/current_best.py examples/enjoysport.vsl examples/enjoysport.csv
"""

import csv
import sys

from versionspace import Hypothesis, Language


def repairs(hypothesis, seen, instances):
    """The nearest hypotheses that fit all the examples seen, of which the last is new."""
    instance, positive = seen[-1]
    if positive:
        changed = hypothesis.generalize(instance)
    else:
        changed = hypothesis.specialize(instance, among=instances)
    return [h for h in changed if all(h.covers(x) == sign for x, sign in seen)]


def current_best(language, examples, say=print):
    """A hypothesis that fits all the `(instance, positive)` pairs, or None if it finds none."""
    instances = [instance for instance, _ in examples]
    choices = [(0, Hypothesis.anything(language))]
    tried = set()
    reached = 0
    while choices:
        number, hypothesis = choices.pop()
        if (number, hypothesis) in tried:
            continue
        tried.add((number, hypothesis))
        if number < reached:
            say(f"{reached}: stuck, so back to example {number}")
        if number:
            say(f"{number}: {hypothesis}")
        mistakes = (
            n
            for n, (x, sign) in enumerate(examples, 1)
            if n > number and hypothesis.covers(x) != sign
        )
        reached = next(mistakes, None)
        if reached is None:
            return hypothesis
        choices += [(reached, h) for h in repairs(hypothesis, examples[:reached], instances)][::-1]
    return None


def main(language_path, table_path):
    language = Language.from_file(language_path)
    with open(table_path, encoding="utf-8", newline="") as table:
        examples = [
            (row, row[language.label] == language.positive) for row in csv.DictReader(table)
        ]
    found = current_best(language, examples)
    print("No hypothesis found." if found is None else f"Found: {found}")


if __name__ == "__main__":
    main(*sys.argv[1:])
