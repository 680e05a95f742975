"""The most probable state, by accelerated projected gradient with a step size for each atom.

Squared hinges are smooth and need one descent. Linear hinges and hard rules other than simplices are
smoothed by the method of multipliers, which repeats the descent until the smoothing no longer matters.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from townvoice.psl.grounding import Model
from townvoice.psl.program import Floats
from townvoice.psl.simplices import Region
from townvoice.psl.substitution import Rows

TOLERANCE = 1e-5
_MOST_STEPS = 5000
_MOST_ROUNDS = 60
_STIFFNESS = 20.0  # of a smoothed hinge, against its weight
_BROKEN = 1e-2
_WORTH_SCIPY = 200_000  # entries at which its faster products repay the time to import it

Product = Callable[[Floats], Floats]


@dataclass(frozen=True)
class State:
    """`state["Kind"]` holds the values of that predicate's targets, in the shape they were given."""

    model: Model
    weights: Floats
    values: Floats

    def __getitem__(self, predicate: str) -> Floats:
        return self.values[self.model.database.places[predicate]]

    @property
    def objective(self) -> float:
        """The weighted sum of every ground rule's distance from satisfaction."""
        return self.model.objective(self.values, self.weights)


def infer(
    model: Model,
    *,
    weights: ArrayLike | None = None,
    pins: Mapping[str, ArrayLike] | None = None,
    start: State | None = None,
    tolerance: float = TOLERANCE,
) -> State:
    """Find the state that breaks the rules least.

    `pins` holds an array for a predicate, in the shape of its targets: a value to hold, or NaN for none.
    `start` is an earlier state of this model to continue from.
    """
    checked = model.program.checked(weights)
    solution = Solver(model, pins).solve(checked, start.values if start else None, tolerance)
    return State(model, checked, solution.values)


@dataclass(frozen=True)
class Solution:
    values: Floats
    forces: Floats  # the slope of each row's cost, in units of the largest weight
    curvatures: Floats  # and the slope of that


class Solver:
    """Finds a model's most probable state under one set of pins, for any weights."""

    def __init__(self, model: Model, pins: Mapping[str, ArrayLike] | None) -> None:
        self.model = model
        self.region = Region(model.simplices, model.database.flatten(pins or {}, np.nan))
        self._forward, self._backward = _products(model.rows, model.database.size)
        size = np.abs(model.rows.coefficient)
        self._reach = size * model.rows.sums(size)[model.rows.row]

    def solve(self, weights: Floats, start: Floats | None, tolerance: float) -> Solution:
        model, squared = self.model, self.model.squared
        values = self.region.project(np.full(model.database.size, 0.5) if start is None else start.copy())
        unit = weights.max(initial=0) or 1.0
        row_weights = model.row_weights(weights / unit, hard=1.0)
        stiffness = row_weights * np.where(squared, 2, _STIFFNESS)
        hard = np.arange(len(squared)) >= model.starts[len(weights)]
        caps = np.where(squared | hard, np.inf, row_weights)
        smooth = squared.all()
        multipliers, last_broken = np.zeros(len(squared)), np.inf
        for _ in range(_MOST_ROUNDS):
            offsets = stiffness * model.rows.constant + multipliers
            values = self._descend(values, stiffness, offsets, None if smooth else caps, tolerance)
            distances = self._forward(values) + model.rows.constant
            forces = np.clip(stiffness * distances + multipliers, 0, caps)
            curvatures = stiffness * ((forces > 0) & (forces < caps))
            updated = np.where(squared, 0, forces)
            if np.all(np.abs(updated - multipliers) <= 10 * tolerance * stiffness):
                break
            broken = distances[hard].max(initial=0)
            if broken > max(last_broken / 2, _BROKEN / 10):
                stiffness[hard] = np.minimum(2 * stiffness[hard], 1e6)
            multipliers, last_broken = updated, broken
        if distances[hard].max(initial=0) > _BROKEN:
            rule = model.rules[model.rule_of_row[hard][distances[hard].argmax()]]
            raise rule.error(
                "this cannot hold along with the data, pins and other constraints. Give it a weight."
            )
        return Solution(values, forces, curvatures)

    def _steps(self, stiffness: Floats) -> Floats:
        """Return each atom's step size: one over a diagonal bound on the Hessian.

        It is equal within a group, so that projection stays exact.
        """
        rows = self.model.rows
        bound = np.bincount(rows.column, self._reach * stiffness[rows.row], self.model.database.size) + 1e-30
        for block in self.region.blocks:
            bound[block.members] = bound[block.members].max(axis=0)
        return np.asarray(1 / bound, dtype=np.float64)

    def _descend(
        self, values: Floats, stiffness: Floats, offsets: Floats, caps: Floats | None, tolerance: float
    ) -> Floats:
        steps = self._steps(stiffness)
        ahead, run = values, 0
        for _ in range(_MOST_STEPS):
            forces = self._forward(ahead)
            forces *= stiffness
            forces += offsets
            np.clip(forces, 0, caps, out=forces)
            moved = self.region.project(ahead - steps * self._backward(forces))
            descent, travel = moved - ahead, moved - values
            if np.abs(descent).max(initial=0) < tolerance:
                return moved
            run = run + 1 if (descent / steps) @ travel > 0 else 0  # drop the momentum once it leads uphill
            values, ahead = moved, moved + run / (run + 3) * travel
        return values


def _products(rows: Rows, size: int) -> tuple[Product, Product]:
    """Return functions that multiply by the rows' matrix and by its transpose."""
    if len(rows.row) >= _WORTH_SCIPY:
        from scipy.sparse import csr_array

        indices = rows.row.astype(np.int32), rows.column.astype(np.int32)
        matrix = csr_array((rows.coefficient, indices), shape=(len(rows.constant), size))
        return matrix.dot, matrix.T.dot

    def forward(values: Floats) -> Floats:
        return rows.sums(rows.coefficient * values.take(rows.column))

    def backward(forces: Floats) -> Floats:
        return np.asarray(
            np.bincount(rows.column, rows.coefficient * forces.take(rows.row), size), np.float64
        )

    return forward, backward
