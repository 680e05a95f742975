"""Weights that bring the most probable state close to the truth.

The loss is the squared error of the inferred state itself. Near the optimum the state solves a sparse
linear system, so one factorisation gives its derivative by every weight, and Levenberg–Marquardt steps on
the logarithms of the weights need no learning rate and few rounds.
"""

from collections.abc import Mapping
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from townvoice.psl.grounding import Model
from townvoice.psl.inference import Solution, Solver
from townvoice.psl.program import LARGEST_NUMBER, Floats

_TOLERANCE = 1e-4
_LONGEST_STEP = 1.0  # in log weight; further out the set of broken rules is no longer the same
_FURTHEST = float(np.log(100))  # weights further apart make inference slow and less exact
_TRIES = 3
_SMALLEST_GAIN = 2e-4
_AT_BOUND = 1e-9
_RIDGE = 1e-5


def learn(
    model: Model,
    truth: Mapping[str, ArrayLike],
    *,
    start: ArrayLike | None = None,
    pull: float = 0.3,
    importance: Mapping[str, ArrayLike] | None = None,
    pins: Mapping[str, ArrayLike] | None = None,
    rounds: int = 20,
) -> Floats:
    """Minimise `sum(importance * (inferred - truth) ** 2) + pull * sum(log(weights / start) ** 2)`.

    `truth` and `importance` hold an array for a predicate, in the shape of its targets; NaN is unlabelled.
    The error is a sum, so the more labels there are, the less `start` (the program's weights) matters.
    A weight stays within a factor of 100 of its start, so one that starts at zero stays off.
    """
    initial = model.program.checked(start)
    labels = model.database.flatten(truth, np.nan)
    emphasis = np.where(np.isnan(labels), 0, model.database.flatten(importance or {}, 1.0))
    if not (pull >= 0 and np.all(emphasis >= 0)) or np.any((labels < 0) | (labels > 1)):
        raise ValueError("Truth is from 0 to 1, or NaN. Pull and importance are zero or more.")
    labels = np.nan_to_num(labels)
    solver = Solver(model, pins)

    def weights(shift: Floats) -> Floats:
        return np.minimum(initial * np.exp(shift), LARGEST_NUMBER)

    def attempt(shift: Floats, near: Floats | None) -> tuple[Solution, float]:
        solution = solver.solve(weights(shift), near, _TOLERANCE)
        return solution, float(emphasis @ (solution.values - labels) ** 2 + pull * shift @ shift)

    shift = np.zeros(len(initial))
    solution, loss = attempt(shift, None)
    damping, identity = 1e-2, np.eye(len(initial))
    for _ in range(rounds if loss and model.counts @ initial else 0):
        basis, slopes = _sensitivity(solver, solution)
        gradient = slopes.T @ (basis.T @ (emphasis * (solution.values - labels))) + pull * shift
        curvature = slopes.T @ ((basis.T.multiply(emphasis) @ basis) @ slopes) + pull * identity
        for _ in range(_TRIES):
            step = _step(shift, gradient, curvature + damping * loss * identity)
            # Descent is slow along what only light rules decide, so start it from the predicted state.
            trial, trial_loss = attempt(shift + step, solution.values + basis @ (slopes @ step))
            if trial_loss < loss:
                break
            damping *= 8
        else:
            break
        gain = loss - trial_loss
        shift, solution, loss, damping = shift + step, trial, trial_loss, damping / 3
        if gain < _SMALLEST_GAIN * loss:
            break
    return weights(shift)


def _step(shift: Floats, gradient: Floats, curvature: Floats) -> Floats:
    """Return Newton's step for the weights that are not pressed against the limit."""
    free = (np.abs(shift) < _FURTHEST - _AT_BOUND) | (gradient * shift > 0)
    step = np.zeros(len(shift))
    step[free] = -np.linalg.solve(curvature[np.ix_(free, free)], gradient[free])
    reached = np.clip(shift + step.clip(-_LONGEST_STEP, _LONGEST_STEP), -_FURTHEST, _FURTHEST)
    return np.asarray(reached - shift)


def _sensitivity(solver: Solver, solution: Solution) -> tuple[Any, Floats]:
    """Return the directions in which the state can move, and how far it does per unit of log weight."""
    from scipy.sparse import csr_array, diags_array
    from scipy.sparse.linalg import splu

    model, rows = solver.model, solver.model.rows
    count, basis = len(model.program.rules), _free_directions(solver, solution.values)
    if not basis.shape[1]:
        return basis, np.zeros((0, count))
    active = solution.forces > 0
    felt, rule = rows.only(active), model.rule_of_row[active]
    matrix = csr_array((felt.coefficient, (felt.row, felt.column)), shape=(len(rule), basis.shape[0])) @ basis
    forces, curvatures = solution.forces[active], solution.curvatures[active]
    hessian = matrix.T.multiply(curvatures) @ matrix
    # The ridge holds still what no broken rule decides.
    hessian += diags_array(np.full(basis.shape[1], _RIDGE * (hessian.diagonal().mean() or 1.0)))
    # A rule that is held at its kink presses no harder for a larger weight.
    scaling = np.flatnonzero(model.squared[active] | (curvatures == 0))
    pushes = csr_array((forces[scaling], (scaling, rule[scaling])), shape=(len(rule), count))
    factors = splu(
        hessian.tocsc(), permc_spec="MMD_AT_PLUS_A", diag_pivot_thresh=0, options={"SymmetricMode": True}
    )
    return basis, -factors.solve((matrix.T @ pushes).toarray(order="F"))


def _free_directions(solver: Solver, values: Floats) -> Any:
    """Return a column for each atom off its bounds. In a group, the largest member gives what it takes."""
    from scipy.sparse import csr_array

    grouped = solver.model.simplices.grouped
    free = (values > _AT_BOUND) & (grouped | (values < 1 - _AT_BOUND))
    free[solver.region.pinned] = False
    giver = np.arange(len(values))
    for block in solver.region.blocks:
        largest = (values * free)[block.members].argmax(axis=0)
        giver[block.members] = block.members[largest, np.arange(len(largest))]
        free[giver[block.members[0]]] = False
    takers = np.flatnonzero(free)
    columns, paired = np.arange(len(takers)), grouped[takers]
    entries = np.concatenate([np.ones(len(takers)), -np.ones(paired.sum())])
    places = np.concatenate([takers, giver[takers[paired]]]), np.concatenate([columns, columns[paired]])
    return csr_array((entries, places), shape=(len(values), len(takers)))
