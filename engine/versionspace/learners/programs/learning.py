"""Learning a program for a relational target."""

import math
from dataclasses import replace

import numpy as np

from versionspace.budgets import Budget, Progress, steps_of
from versionspace.learners.programs.exact import ExactSearch
from versionspace.learners.programs.noisy import ShortestDescription
from versionspace.learners.programs.problem import Problem, Program
from versionspace.learners.programs.recursion import RecursiveProgram, recursive_programs
from versionspace.limits import EXACT_PROGRAM_STEPS, NOISY_PROGRAM_STEPS
from versionspace.phrases import listing
from versionspace.reading import Examples

_EXACT_CUTS, _NOISY_CUTS = 256, 16
"""The thresholds that are tried on each side of a number."""

_FEW_ERRORS = 20
_LITERALS_PER_ERROR = 3
"""A few errors are not taken for noise if, on average, fewer literals than this put each right."""

_SMALL_PROGRAM = 10
"""Where no clause pays, a program of up to this size that fits is taken, if it has no constant."""

_NO_CLAUSE = (
    "The search found no clause that tells more than chance would. versionspace learn says "
    "whether a limit is in the way, and --exact also takes clauses for one example."
)


def learn_program(
    examples: Examples,
    exact: bool,
    max_rules: int | None,
    max_conditions: int | None,
    budget: float | None,
    progress: Progress | None,
) -> Program:
    """The arguments are those of `learn_rules`."""
    language = examples.language.without_program()
    if max_conditions is not None:
        language = language.with_limit("literals", int(max_conditions))
    limits = [most for most in (max_rules, language.limit("rules")) if most is not None]
    problem = Problem(
        replace(examples, language=language),
        Budget(steps_of(budget, EXACT_PROGRAM_STEPS if exact else NOISY_PROGRAM_STEPS), progress),
        min(limits, default=math.inf),
        _EXACT_CUTS if exact else _NOISY_CUTS,
    )
    program = ExactSearch(problem).run() if exact else _briefest(problem, budget is not None)
    program.notes += _memorized(program)
    if failing := sorted(problem.relations.failing):
        program.notes.append(
            f"{listing(failing)} raised an error on some arguments, and was taken to fail there."
        )
    return program


def _briefest(problem: Problem, has_own_budget: bool) -> Program:
    """The program with the fewest literals and errors together that the search finds."""
    plain = ShortestDescription(problem.clauses, problem.most_clauses, problem.is_usable)
    recursive: RecursiveProgram | None = None
    length = problem.positives
    with problem.stoppable():
        for size in range(1, length):
            if size >= length or (plain.is_done and size > problem.largest_recursive):
                break
            if size <= problem.largest_recursive:
                shape = problem.positives, problem.recursive_clauses, size
                for found in recursive_programs(problem.relations, *shape, None):
                    if size + problem.errors(found.rows) < length:
                        recursive, length = found, size + problem.errors(found.rows)
            plain.grow()
            length = min(length, plain.length)
    plain.finish()
    if recursive and recursive.size + problem.errors(recursive.rows) <= plain.length:
        program = problem.of_recursive(recursive)
    else:
        program = problem.of_clauses(plain.best)
    # The default budget is part of the method, and most searches end with it.
    if problem.is_interrupted or (has_own_budget and problem.stopped_by):
        stop = f"The search was stopped by {problem.stopped_by}. This is the best program so far."
        return replace(program, notes=[stop])
    if 0 < program.errors <= _FEW_ERRORS:
        program = _without_errors(problem, program, plain.lacks_features) or program
    if not program.clauses and problem.positives and problem.most_clauses:
        program.notes.append(_NO_CLAUSE)
    return program


def _without_errors(problem: Problem, noisy: Program, is_hopeless: bool) -> Program | None:
    """A program that fits and is not much longer. Few examples never pay for one by themselves."""
    budget = problem.budget
    budget.steps = budget.spent + max(0 if is_hopeless else budget.left, budget.steps // 10)
    bound = noisy.size + noisy.constants + _LITERALS_PER_ERROR * noisy.errors - 1
    plain_bound = max(bound, 0 if noisy.clauses else _SMALL_PROGRAM)
    exact = ExactSearch(problem).run(plain_bound)
    if exact.errors or exact.size + exact.constants > (bound if exact.constants else plain_bound):
        return None
    return replace(exact, optimal=None, equally_small=None, notes=[])


def _memorized(program: Program) -> list[str]:
    if program.first_clauses is None:
        return []
    taken = np.bincount(program.first_clauses, minlength=len(program.clauses) + 1)[:-1]
    single = [str(number) for number in np.flatnonzero(taken == 1) + 1]
    if not single:
        return []
    subject = f"Rule {single[0]} takes" if len(single) == 1 else f"Rules {', '.join(single)} take"
    return [f"{subject} a single example. That memorizes it, and is no evidence of a rule."]
