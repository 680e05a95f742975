"""Find one rule's ground rules: every way to put constants for its variables."""

from collections.abc import Collection
from dataclasses import dataclass

import numpy as np

from townvoice.psl.atoms import OBSERVED, Database, Table
from townvoice.psl.joins import MOST_ROWS, JoinTooLargeError, join, row_keys
from townvoice.psl.program import Comparison, Flags, Floats, Integers, Rule, Term


@dataclass(frozen=True)
class Rows:
    """Linear expressions over the targets: a sparse matrix, entry by entry, and a constant for each row."""

    row: Integers
    column: Integers
    coefficient: Floats
    constant: Floats

    def sums(self, entries: Floats) -> Floats:
        return np.bincount(self.row, entries, len(self.constant)).astype(np.float64, copy=False)

    def at(self, values: Floats) -> Floats:
        return self.constant + self.sums(self.coefficient * values[self.column])

    def only(self, keep: Flags) -> "Rows":
        kept = keep[self.row]
        row = (np.cumsum(keep) - 1)[self.row[kept]]
        return Rows(row, self.column[kept], self.coefficient[kept], self.constant[keep])


@dataclass(frozen=True)
class _Match:
    """The atoms that fit a term."""

    term: Term
    table: Table
    atoms: Integers
    bindings: dict[str, Integers]
    required: bool  # without one of these there is no ground rule; the others count as 0 when missing


def substitute(rule: Rule, database: Database, absent: Collection[str]) -> tuple[Rows, dict[str, Integers]]:
    """Return the rule's linear expression for each substitution, and the value of each variable in it."""
    _refuse_unquoted_constants(rule, database, absent)
    matches = [_match(rule, term, database, absent) for term in rule.formula.terms]
    bound = {name for match in matches if match.required for name in match.bindings}
    if loose := sorted({name for match in matches for name in match.bindings} - bound):
        raise rule.error(
            f"nothing says what {loose[0]} ranges over. Use it in a condition that is not negated, "
            "or put it in quotes if it is a constant."
        )
    try:
        bindings, length = _bind(rule, [match for match in matches if match.required], database)
        pairs = [join(bindings, length, match.bindings, len(match.atoms)) for match in matches]
    except JoinTooLargeError:
        raise rule.error(
            f"the rule applies in more than {MOST_ROWS:,} ways. Link its atoms by shared variables."
        ) from None
    constant = np.full(length, rule.formula.constant)
    rows, columns, coefficients = [], [], []
    for match, (row, place) in zip(matches, pairs, strict=True):
        atoms = match.atoms[place]
        constant += match.term.coefficient * np.bincount(row, match.table.values[atoms], length)
        unknowns = match.table.unknowns[atoms]
        target = unknowns != OBSERVED
        rows.append(row[target])
        columns.append(unknowns[target])
        coefficients.append(np.full(len(rows[-1]), match.term.coefficient))
    return Rows(
        np.concatenate(rows), np.concatenate(columns), np.concatenate(coefficients), constant
    ), bindings


def _match(rule: Rule, term: Term, database: Database, absent: Collection[str]) -> _Match:
    table = _table(rule, term, database)
    premise = rule.formula.logical and term.coefficient > 0
    # A premise that is known to be false satisfies the rule, so it need not be joined.
    keep = table.values > 0 if premise and not table.has_targets else np.ones(len(table.values), dtype=bool)
    bindings: dict[str, Integers] = {}
    for argument, column in zip(term.arguments, table.columns, strict=True):
        if argument.kind == "constant":
            fits = _is_any(column, database.code(argument.name))
            if table.has_targets and len(column) and not fits.any() and argument.name not in absent:
                choices = ", ".join(f'"{database.decode(code)}"' for code in np.unique(column)[:10])
                raise rule.error(f'{table.name} has no "{argument.name}" there. It has {choices}.')
            keep &= fits
        elif argument.name in bindings:
            keep &= column == bindings[argument.name]
        elif argument.kind == "variable":
            bindings[argument.name] = column
    atoms = np.flatnonzero(keep)
    required = table.has_targets or premise or not rule.formula.logical
    return _Match(term, table, atoms, {name: column[atoms] for name, column in bindings.items()}, required)


def _table(rule: Rule, term: Term, database: Database) -> Table:
    table = database.tables.get(term.predicate.casefold())
    if table is None:
        known = ", ".join(sorted(table.name for table in database.tables.values()))
        raise rule.error(f"there is no predicate {term.predicate}. The predicates are {known}.")
    if len(term.arguments) != len(table.columns):
        raise rule.error(f"{table.name} takes {len(table.columns)} argument(s), not {len(term.arguments)}.")
    return table


def _refuse_unquoted_constants(rule: Rule, database: Database, absent: Collection[str]) -> None:
    """Refuse a rule such as `Long(U) -> Kind(U, comment)`, where a constant lacks its quotes."""
    arguments = [argument for term in rule.formula.terms for argument in term.arguments]
    for term in rule.formula.terms:
        table = _table(rule, term, database)
        for argument, column in zip(term.arguments, table.columns, strict=True):
            lone = argument.kind == "variable" and len(argument.name) > 1 and arguments.count(argument) == 1
            for name in (argument.name, argument.name.lower()) if lone else ():
                if name in absent or _is_any(column, database.code(name)).any():
                    raise rule.error(f'without quotes, {argument.name} is a variable. Write "{name}".')


def _is_any(column: Integers, codes: list[int]) -> Flags:
    fits = np.zeros(len(column), dtype=bool)
    for code in codes:
        fits |= column == code
    return fits


def _bind(rule: Rule, matches: list[_Match], database: Database) -> tuple[dict[str, Integers], int]:
    bindings: dict[str, Integers] = {}
    length = 1
    while matches:
        # Linked atoms before unlinked ones, which would multiply; then filters; then the smallest table.
        costs = [
            (not m.term.variables & set(bindings), bool(m.term.variables - set(bindings)), len(m.atoms))
            for m in matches
        ]
        match = matches.pop(costs.index(min(costs)))
        offered, count = match.bindings, len(match.atoms)
        if match.term.summed:
            first = np.unique(row_keys(list(offered.values()), count), return_index=True)[1]
            offered, count = {name: column[first] for name, column in offered.items()}, len(first)
        for name in offered.keys() & bindings.keys() if length and count else ():
            if (offered[name][0] - bindings[name][0]) % 2:
                raise rule.error(f"{name} is a number in one atom and a name in another. Check their order.")
        left, right = join(bindings, length, offered, count)
        bindings = {name: column[left] for name, column in bindings.items()} | {
            name: column[right] for name, column in offered.items() if name not in bindings
        }
        length = len(left)
    keep = np.ones(length, dtype=bool)
    for comparison in rule.formula.comparisons:
        keep &= _same(comparison, bindings, database) == comparison.equal
    return {name: column[keep] for name, column in bindings.items()}, int(keep.sum())


def _same(comparison: Comparison, bindings: dict[str, Integers], database: Database) -> Flags:
    variable, other = sorted((comparison.left, comparison.right), key=lambda side: side.kind == "constant")
    if other.kind == "constant":
        return _is_any(bindings[variable.name], database.code(other.name))
    return np.asarray(bindings[variable.name] == bindings[other.name])
