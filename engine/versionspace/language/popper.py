"""Popper's `bias.pl`, which is an answer-set program, as a language.

clingo evaluates its facts and rules, and the declarations are read from the answer. Its integrity
constraints speak of the clause being built, so they cannot be evaluated. The usual ones are
recognised and turned into rules that derive a limit, and the others are named as not honoured.
"""

import itertools
import re
from collections import defaultdict
from collections.abc import Iterator
from typing import Any

from versionspace.errors import InputError, SetupError
from versionspace.language.declarations import Argument, Declarations

_DEFAULTS = {"max_body": 10, "max_vars": 6}
_UNTYPED = "term"
_MOST_TYPINGS = 64
"""A relation without types, among others that have them, gets a mode for each choice of types."""

_OF_THE_CLAUSE = re.compile(
    r"\b(clause|clause_var|var_type|body_literal|head_literal|body_var|head_var|body_size|"
    r"clause_size|var_in_literal|var_member|var_pos|literal|recursive|recursive_clause)\b"
)
"""The predicates with which Popper describes a hypothesis."""

_ANY = r"(?:[A-Z]\w*|_)"
_MORE_THAN = r"(?P<bound>\w+) (?P<operator>!=|<|<=) #count \{ "
_EVERY_CLAUSE = re.compile(rf"clause\({_ANY}\)")
_VARIABLES_OF_TYPE = re.compile(
    rf"{_MORE_THAN}(?P<v>\w+): (?:clause_var\({_ANY},(?P=v)\), )?"
    rf"var_type\({_ANY},(?P=v),(?P<name>\w+)\)(?:, clause_var\({_ANY},(?P=v)\))? \}}"
)
_LITERALS_OF_RELATION = re.compile(
    rf"{_MORE_THAN}(?P<v>\w+): body_literal\({_ANY},(?P<name>\w+),\w+,(?P=v)\) \}}"
)
_RELATION_USED = re.compile(rf"body_literal\({_ANY},(?P<name>[a-z]\w*),\w+,{_ANY}\)")
_VARIABLE_UNUSED = re.compile(rf"not body_var\({_ANY},(?P<name>\d+)\)")

Facts = dict[str, list[list[Any]]]
"""The arguments of the derived atoms, by `name/arity`. A tuple is a list, and a name a string."""


def popper_language(text: str, path: str) -> str:
    """The text of the language file that says what this `bias.pl` says."""
    facts, unknown = _evaluated(text, path)
    target = _target(facts, path)
    declared = Declarations(path, target[0], [], not_honoured=unknown)
    _declare_modes(declared, facts, target)
    _declare_limits(declared, facts)
    _declare_fixed_arguments(declared, facts)
    if facts["enable_pi/0"]:
        unknown.append("enable_pi. No predicates are invented.")
    if facts["enable_negation/0"]:
        unknown.append("enable_negation. Clauses are definite.")
    return declared.text


def _evaluated(text: str, path: str) -> tuple[Facts, list[str]]:
    """What the program derives, and the constraints that were not recognised."""
    try:
        import clingo.ast
    except ImportError:
        raise SetupError(
            f"Reading {path} needs clingo, from an extra: pip install 'versionspace[popper]'"
        ) from None
    if found := re.search(r"#(script|include)\b", re.sub(r"%(?!\*).*", "", text)):
        raise InputError(f"{path} has {found[0]}, which is not run. State the bias in this file.")
    messages: list[str] = []
    statements: list[Any] = []
    unknown: list[str] = []

    def log(code: Any, message: str) -> None:
        if code == clingo.MessageCode.RuntimeError:
            messages.append(message)

    try:
        clingo.ast.parse_string(text, statements.append, logger=log)
        control = clingo.Control(logger=log)
        with clingo.ast.ProgramBuilder(control) as builder:
            for statement in statements:
                written = str(statement)
                if not _OF_THE_CLAUSE.search(written.partition(":-")[2]):
                    builder.add(statement)
                elif rule := _as_limit(statement):
                    clingo.ast.parse_string(rule, builder.add, logger=log)
                else:
                    unknown.append(written.removeprefix("#false "))
        control.add(_VARIABLE_TUPLES if "bad_body" in text else "")
        control.ground()
    except RuntimeError as error:
        cause = re.sub(r"<\w+>:(\d+)\S* (error: )?", r"line \1: ", (messages or [str(error)])[0])
        raise InputError(
            f"{path} is read as a bias.pl of Popper, and clingo says: {' '.join(cause.split())}. "
            "A tuple of one item needs a comma, as in type(red,(piece,))."
        ) from None
    facts: Facts = defaultdict(list)
    for symbol in sorted(atom.symbol for atom in control.symbolic_atoms if atom.is_fact):
        facts[f"{symbol.name}/{len(symbol.arguments)}"].append(list(map(_plain, symbol.arguments)))
    return facts, unknown


_VARIABLE_TUPLES = "vars(1,(0..5,)). vars(2,(0..5,0..5)). vars(3,(0..5,0..5,0..5)). " + (
    "vars(4,(0..5,0..5,0..5,0..5))."
)
"""Popper's `vars/2`, on which rules for `bad_body/2` draw. Variables are numbered from 0."""


def _plain(symbol: Any) -> Any:
    if symbol.type.name == "Number":
        return symbol.number
    if symbol.type.name == "Function" and not symbol.name:
        return [_plain(item) for item in symbol.arguments]
    return str(symbol).strip('"')


def _as_limit(statement: Any) -> str | None:
    """A rule that derives the limit which this constraint sets, if it has a usual form."""
    if not str(statement).startswith("#false :-"):
        return None
    body = [text for text in map(str, statement.body) if not _EVERY_CLAUSE.fullmatch(text)]
    tests = [text for text in body if _OF_THE_CLAUSE.search(text)]
    conditions = "; ".join(text for text in body if text not in tests) or "#true"
    if len(tests) != 1:
        return None
    for name, form in (("variables", _VARIABLES_OF_TYPE), ("literals", _LITERALS_OF_RELATION)):
        if found := form.fullmatch(tests[0]):
            most = found["bound"] + "-1" * (found["operator"] == "<=")
            least = most if found["operator"] == "!=" else 0
            return f"_{name}({found['name']},{least},{most}) :- {conditions}."
    if found := _RELATION_USED.fullmatch(tests[0]):
        return f"_literals({found['name']},0,0) :- {conditions}."
    if found := _VARIABLE_UNUSED.fullmatch(tests[0]):
        return f"_used({found['name']}) :- {conditions}."
    return None


def _target(facts: Facts, path: str) -> tuple[str, int]:
    heads = facts["head_pred/2"]
    if len(heads) != 1 or not isinstance(heads[0][1], int) or heads[0][1] < 1:
        raise InputError(
            f"{path} is read as a bias.pl of Popper, and needs one head_pred(NAME, ARITY) with "
            f"an arity of 1 or more; it has {len(heads) or 'none'}. Background knowledge goes "
            'with --facts, and a kind in a language file: kind NAME from "FILE".'
        )
    if not facts["body_pred/2"]:
        raise InputError(f"{path} has no body_pred(NAME, ARITY). Add one for each relation.")
    return str(heads[0][0]), heads[0][1]


def _declare_modes(declared: Declarations, facts: Facts, target: tuple[str, int]) -> None:
    banned = {name for name, _, most in facts["_literals/3"] if most == 0}
    relations = [(str(name), arity) for name, arity in facts["body_pred/2"] if name not in banned]
    if facts["enable_recursion/0"]:
        relations.append(target)
    else:
        relations = [relation for relation in relations if relation != target]
    for name, arity in relations:
        if not isinstance(arity, int) or arity < 1:
            declared.not_honoured.append(f"body_pred({name},{arity}). A relation needs arguments.")
    relations = [(name, arity) for name, arity in relations if isinstance(arity, int) and arity > 0]
    types, directions = (
        _tuples(facts, name, [target, *relations], declared.path) for name in ("type", "direction")
    )
    every = sorted({name for row in types.values() for name in row})
    typings = [len(every) ** arity for name, arity in relations if (name, arity) not in types]
    if types and (target not in types or max(typings, default=0) > _MOST_TYPINGS):
        declared.not_honoured.append("The types, because some predicates have none.")
        types = {}

    def modes(relation: tuple[str, int], default: str) -> Iterator[list[Argument]]:
        marks = [{"in": "+", "out": "-"}[d] for d in directions.get(relation, [])]
        choices = itertools.product(every if types else [_UNTYPED], repeat=relation[1])
        for chosen in [types[relation]] if relation in types else choices:
            yield list(zip(marks or [default] * relation[1], chosen, strict=True))

    [declared.arguments] = modes(target, "")
    declared.relations = [(r[0], mode) for r in relations for mode in modes(r, "-")]


def _tuples(
    facts: Facts, name: str, predicates: list[tuple[str, int]], path: str
) -> dict[tuple[str, int], list[str]]:
    """The types or directions of those predicates that have them."""
    stated = [(p, row if isinstance(row, list) else [row]) for p, row in facts[f"{name}/2"]]
    found = {(p, len(row)): list(map(str, row)) for p, row in stated}
    for predicate, arity in predicates:
        if (predicate, arity) not in found and any(p == predicate for p, _ in found):
            raise InputError(
                f"{path}: the {name} of {predicate}/{arity} does not have {arity} items. "
                "Make the two agree."
            )
        if name == "direction" and not set(found.get((predicate, arity), ())) <= {"in", "out"}:
            raise InputError(f"{path}: write each direction of {predicate} as in or out.")
    return {predicate: found[predicate] for predicate in predicates if predicate in found}


def _declare_limits(declared: Declarations, facts: Facts) -> None:
    def stated(name: str) -> int:
        value = facts[f"{name}/1"][-1][0] if facts[f"{name}/1"] else _DEFAULTS[name]
        if not isinstance(value, int) or value < 1:
            raise InputError(f"{declared.path}: {name} takes a whole number from 1, not {value}.")
        return value

    declared.limits = {"literals": stated("max_body"), "variables": stated("max_vars")}
    declared.limits["repeats"] = 1
    if facts["max_clauses/1"] and facts["enable_recursion/0"]:
        declared.limits["clauses"] = stated("max_clauses")
    if facts["non_datalog/0"]:
        used = {position for [position] in facts["_used/1"]}
        declared.optional = set(range(len(declared.arguments))) - used
    for [position] in facts["_used/1"]:
        if position >= len(declared.arguments):
            declared.not_honoured.append(f"That every clause has the variable {position}.")
    in_head = [name for _, name in declared.arguments]
    types = {name for _, mode in declared.relations for _, name in mode}
    for name, least, most in facts["_variables/3"]:
        if least > in_head.count(name):
            declared.not_honoured.append(f"That a clause has at least {least} of the type {name}.")
        if name in types:
            declared.variables_of[name] = min(int(most), declared.variables_of.get(name, int(most)))
    for name, least, most in facts["_literals/3"]:
        if least:
            declared.not_honoured.append(f"That a clause has at least {least} of {name}.")
        if any(name == relation for relation, _ in declared.relations):
            declared.literals_of[name] = min(int(most), declared.literals_of.get(name, int(most)))


def _declare_fixed_arguments(declared: Declarations, facts: Facts) -> None:
    """`bad_body/2` is honoured where it keeps a type to the one variable that the head has."""
    bad = {(name, tuple(row)) for name, row in facts["bad_body/2"] if isinstance(row, list)}
    explained = set()
    for variable, (_, of_type) in enumerate(declared.arguments):
        others = {
            (name, tuple(row))
            for name, mode in declared.relations
            for arity, row in facts["vars/2"]
            if arity == len(mode)
            and any(t == of_type and v != variable for (_, t), v in zip(mode, row, strict=True))
        }
        if others and others <= bad:
            declared.variables_of[of_type] = 1
            explained |= others
    arities = {(name, len(mode)) for name, mode in declared.relations}
    left = {name for name, row in bad - explained if (name, len(row)) in arities}
    declared.not_honoured += [f"bad_body/2 for {name}." for name in sorted(left)]
