"""Which ground rules weigh most on an atom, for and against.

A ground rule's support for an atom is what it would cost with the atom false, less what it would cost with
the atom true. The atom's rivals in a sum constraint give way; everything else stays as inferred. Unlike a
gradient, this credits a rule that has got its way, and counts a rule for a rival as one against.
"""

from dataclasses import dataclass

import numpy as np

from townvoice.psl.inference import State
from townvoice.psl.joins import join
from townvoice.psl.program import Floats, Integers, Rule


@dataclass(frozen=True)
class Reason:
    rule: Rule
    support: float  # above zero for the atom, below zero against it
    bindings: dict[str, int | str]  # what each of the rule's variables stands for


@dataclass(frozen=True)
class Explanation:
    """Every ground rule's support for each of one predicate's targets, sorted by atom, then by support."""

    state: State
    places: Integers
    atoms: Integers
    rows: Integers
    supports: Floats

    def by_rule(self) -> Floats:
        """Return each weighted rule's summed support, shaped as the targets plus an axis of rules."""
        model, count = self.state.model, len(self.state.weights)
        first = self.places.flat[0] if self.places.size else 0
        cells = (self.atoms - first) * count + model.rule_of_row[self.rows]
        sums = np.bincount(cells, self.supports, self.places.size * count)
        return sums.astype(np.float64).reshape(*self.places.shape, count)

    def reasons(self, *index: int, top: int = 3) -> list[Reason]:
        """Return the `top` ground rules for the atom at `index`, then those against it, strongest first."""
        start, end = np.searchsorted(self.atoms, self.places[index] + np.arange(2))
        strongest_for = [entry for entry in range(start, end)[::-1][:top] if self.supports[entry] > 0]
        strongest_against = [entry for entry in range(start, end)[:top] if self.supports[entry] < 0]
        return [self._reason(entry) for entry in strongest_for + strongest_against]

    def _reason(self, entry: int) -> Reason:
        model, row = self.state.model, self.rows[entry]
        rule = int(model.starts.searchsorted(row, side="right")) - 1
        codes = {name: column[row - model.starts[rule]] for name, column in model.bindings[rule].items()}
        bindings = {name: model.database.decode(code) for name, code in codes.items()}
        return Reason(model.rules[rule], float(self.supports[entry]), bindings)


def explain(state: State, predicate: str) -> Explanation:
    """Weigh every ground rule on every target of `predicate`, all at once."""
    model, rows = state.model, state.model.rows
    places = model.database.places[predicate]
    atoms, moved, if_false, if_true = _flips(state, places.ravel())
    entry, flip = join({"atom": rows.column}, len(rows.column), {"atom": moved}, len(moved))
    pairs, pair = np.unique(atoms[flip] * len(rows.constant) + rows.row[entry], return_inverse=True)
    atom, row = np.divmod(pairs, max(len(rows.constant), 1))
    now, power = rows.at(state.values)[row], 1 + model.squared[row]

    def cost(values: Floats) -> Floats:
        change = rows.coefficient[entry] * (values - state.values[moved])[flip]
        return np.asarray(np.maximum(now + np.bincount(pair, change, len(pairs)), 0) ** power)

    supports = model.row_weights(state.weights)[row] * (cost(if_false) - cost(if_true))
    felt = np.flatnonzero(np.abs(supports) > 1e-9 * state.weights.max(initial=0))
    order = felt[np.lexsort((supports[felt], atom[felt]))]
    return Explanation(state, places, atom[order], row[order], supports[order])


def _flips(state: State, wanted: Integers) -> tuple[Integers, Integers, Floats, Floats]:
    """Return each wanted atom, each atom that moves with it, and that one's value if it is false or true."""
    simplices = state.model.simplices
    is_wanted = np.zeros(len(state.values), dtype=bool)
    is_wanted[wanted] = True
    alone = wanted[~simplices.grouped[wanted]]
    parts = [(alone, alone, np.zeros(len(alone)), np.ones(len(alone)))]
    for block in simplices.blocks:
        for position, member in enumerate(block.members):
            members, totals = block.members[:, is_wanted[member]], block.totals[is_wanted[member]]
            itself = (np.arange(len(members)) == position)[:, None]
            shares = np.where(itself, 0, state.values[members] + 1e-3)  # rivals all at zero share alike
            if_false = totals * shares / np.maximum(shares.sum(axis=0), 1e-12)
            atoms = np.tile(members[position], len(members))
            parts.append((atoms, members.ravel(), if_false.ravel(), (itself * totals).ravel()))
    atoms, moved, if_false, if_true = (np.concatenate(column) for column in zip(*parts, strict=True))
    return atoms, moved, if_false, if_true
