"""Ground a program on its atoms, which gives a hinge-loss Markov random field."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass

import numpy as np

from townvoice.psl.atoms import Atoms, Database
from townvoice.psl.program import Flags, Floats, Integers, Program, Rule
from townvoice.psl.simplices import Simplices
from townvoice.psl.substitution import Rows, substitute


@dataclass(frozen=True)
class Model:
    """Ground rules, ready to be solved under any weights and pins. Each costs `weight * max(0, row) ** p`."""

    program: Program
    database: Database
    simplices: Simplices
    rows: Rows
    starts: Integers  # the first row of each of `rules`, then the number of rows
    bindings: tuple[dict[str, Integers], ...]  # for each of `rules`, its variables in each of its rows

    @property
    def rules(self) -> tuple[Rule, ...]:
        return self.program.rules + self.program.constraints

    @property
    def counts(self) -> Integers:
        """How many ground rules of each weighted rule can be broken at all."""
        return np.diff(self.starts)[: len(self.program.rules)]

    @property
    def rule_of_row(self) -> Integers:
        return np.repeat(np.arange(len(self.rules)), np.diff(self.starts))

    @property
    def squared(self) -> Flags:
        return np.repeat(np.array([rule.squared for rule in self.rules]), np.diff(self.starts))

    def row_weights(self, weights: Floats, hard: float = 0.0) -> Floats:
        return np.repeat(np.append(weights, [hard] * len(self.program.constraints)), np.diff(self.starts))

    def objective(self, values: Floats, weights: Floats) -> float:
        distance = np.maximum(self.rows.at(values), 0)
        return float(self.row_weights(weights) @ np.where(self.squared, distance**2, distance))


def ground(
    program: Program,
    observed: Mapping[str, Atoms],
    targets: Mapping[str, Atoms],
    *,
    absent: Collection[str] = (),
) -> Model:
    """Apply every rule to the atoms. An observed atom that is not listed is false.

    A ground rule that names an unlisted target is left out. A constant that no target has is taken for a
    typing mistake, unless it is among `absent`.
    """
    database = Database(observed, targets)
    simplices = Simplices(database.size)
    parts, bindings = [], []
    for rule in program.rules + program.constraints:
        rows, variables = substitute(rule, database, absent)
        hard = rule.weight is None
        if hard and rule.formula.equality and simplices.adopt(rule, rows):
            rows = rows.only(np.zeros(len(rows.constant), dtype=bool))
        if rule.formula.equality:
            rows = _stack([rows, Rows(rows.row, rows.column, -rows.coefficient, -rows.constant)])
            variables = {name: np.tile(column, 2) for name, column in variables.items()}
        keep = rows.constant + rows.sums(np.maximum(rows.coefficient, 0)) > 1e-12
        if not hard:  # a hard rule that the observations alone break stays, to be reported
            keep &= rows.sums(np.abs(rows.coefficient)) > 0
        parts.append(rows.only(keep))
        kept = np.flatnonzero(keep)
        bindings.append({name: column[kept] for name, column in variables.items()})
    starts = np.cumsum([0, *(len(part.constant) for part in parts)])
    return Model(program, database, simplices, _stack(parts), starts, tuple(bindings))


def _stack(parts: list[Rows]) -> Rows:
    starts = np.cumsum([0, *(len(part.constant) for part in parts)])
    return Rows(
        np.concatenate([part.row + start for part, start in zip(parts, starts, strict=False)]),
        np.concatenate([part.column for part in parts]),
        np.concatenate([part.coefficient for part in parts]),
        np.concatenate([part.constant for part in parts]),
    )
