"""Eight threads on the public API. For a long run: python -m tests.faults.threads 200000"""

import itertools
import json
import resource
import sys
from concurrent.futures import ThreadPoolExecutor
from random import Random

from versionspace import Language, VersionSpace

THREADS, NAMES, VALUES = 8, "abc", "xyz"
LANGUAGE = Language.parse("\n".join(f"attribute {n}: nominal {{ x, y, z }}" for n in NAMES))
INSTANCES = [dict(zip(NAMES, row, strict=True)) for row in itertools.product(VALUES, repeat=3)]
HYPOTHESES = [
    frozenset((name, value) for name, value in zip(NAMES, row, strict=True) if value)
    for row in itertools.product([None, *VALUES], repeat=3)
]


def covers(hypothesis, instance):
    return hypothesis <= instance.items()


def fitting(examples):
    return [h for h in HYPOTHESES if all(covers(h, x) == label for x, label in examples)]


def check(space, left, instance):
    """Four calls, each compared with the hypotheses that are left."""
    assert space.status == ("converged" if len(left) == 1 else "open")
    votes = frozenset(covers(h, instance) for h in left)
    verdict = "unknown" if len(votes) == 2 else "positive" if True in votes else "negative"
    assert space.classify(instance).verdict == verdict
    general = {h for h in left if not any(other < h for other in left)}
    listed = [frozenset(h.to_json().items()) for h in space.G]
    assert (len(listed), set(listed)) == (len(general), general)
    assert list(space.query("aggregate_all(count, hypothesis(_), N)")) == [{"N": len(left)}]
    return 4


def lesson(rng):
    """Examples of a concept, the first of them positive."""
    concept, instances = rng.choice(HYPOTHESES), rng.sample(INSTANCES, 5)
    first = instances[0] | dict(concept)
    return [(x, covers(concept, x)) for x in [first, *instances[1:]]]


def learn_alone(rng):
    space, examples, calls = VersionSpace(LANGUAGE), lesson(rng), 0
    for count, example in enumerate(examples, 1):
        space.add(*example)
        calls += 1 + check(space, fitting(examples[:count]), rng.choice(INSTANCES))
    return calls


def learn_together(pool, rng):
    """All threads add to one space, and then all read it. A lost example would show."""
    space, examples = VersionSpace(LANGUAGE), lesson(rng) * THREADS
    list(pool.map(lambda example: (space.add(*example), space.status), examples))
    assert len(space.examples) == len(examples)
    left = fitting(examples)
    asked = rng.sample(INSTANCES, THREADS)
    return 2 * len(examples) + sum(pool.map(lambda x: check(space, left, x), asked))


def peak_megabytes():
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    return peak / (1e6 if sys.platform == "darwin" else 1e3)


def main(wanted):
    sys.setswitchinterval(1e-5)
    rng, calls, warm = Random(0), 0, None
    with ThreadPoolExecutor(THREADS) as pool:
        while calls < wanted:
            calls += sum(pool.map(learn_alone, [Random(rng.random()) for _ in range(THREADS)]))
            calls += learn_together(pool, rng)
            if warm is None and calls > wanted / 4:
                warm = peak_megabytes()
    print(json.dumps({"calls": calls, "growth in MB": peak_megabytes() - warm}))


if __name__ == "__main__":
    main(int(sys.argv[1]))
