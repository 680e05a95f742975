"""Atoms as columns, and the integer tables that grounding joins."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from townvoice.psl.joins import row_keys
from townvoice.psl.program import Floats, Integers

OBSERVED = -1


class Atoms:
    """One predicate's atoms: an array of integers or strings for each argument, and their truth values.

    All of them broadcast, so `Atoms(turns[:, None], ["comment", "other"], values=scores)` is a grid of turns
    by labels. Targets need no values, and their results come back in the same shape.
    """

    def __init__(self, *arguments: ArrayLike, values: ArrayLike = 1.0) -> None:
        self.arguments = tuple(np.asarray(argument) for argument in arguments)
        self.values = np.asarray(values, dtype=np.float64)
        self.shape = np.broadcast_shapes(self.values.shape, *(column.shape for column in self.arguments))
        if not arguments or any(a.size and a.dtype.kind not in "iuUOT" for a in self.arguments):
            raise ValueError("Atoms take arrays of integers or strings, and truth values as values=.")
        if not np.all((self.values > -1e-6) & (self.values < 1 + 1e-6)):
            raise ValueError("Truth values must be from 0 to 1.")


@dataclass(frozen=True)
class Table:
    name: str
    columns: Integers  # arguments by atoms
    values: Floats  # 0 for a target
    unknowns: Integers  # a target's place in the state, else OBSERVED
    has_targets: bool


class Database:
    """Every predicate's table. Integers are coded as even numbers and strings as odd ones."""

    def __init__(self, observed: Mapping[str, Atoms], targets: Mapping[str, Atoms]) -> None:
        self.tables: dict[str, Table] = {}
        self.places: dict[str, Integers] = {}  # where each target sits in the state, in the caller's shape
        self.size = 0
        self._codes: dict[str, int] = {}
        for name, atoms in targets.items():
            count = int(np.prod(atoms.shape))
            unknowns = np.arange(self.size, self.size + count)
            self.places[name] = unknowns.reshape(atoms.shape)
            self.size += count
            self._add(Table(name, self._encode(atoms), np.zeros(count), unknowns, has_targets=True))
        for name, atoms in observed.items():
            values = np.broadcast_to(atoms.values, atoms.shape).ravel().clip(0, 1)
            self._add(Table(name, self._encode(atoms), values, np.full(len(values), OBSERVED), False))
        self._strings = list(self._codes)

    def code(self, constant: str) -> list[int]:
        """Return the codes that a rule's constant may stand for: "7" is both a string and an integer."""
        codes = [self._codes[constant]] if constant in self._codes else []
        digits = constant.removeprefix("-")
        return [*codes, 2 * int(constant)] if digits.isdecimal() and len(digits) < 19 else codes

    def decode(self, code: int) -> int | str:
        return self._strings[code // 2] if code % 2 else int(code) // 2

    def flatten(self, arrays: Mapping[str, ArrayLike], missing: float) -> Floats:
        """Turn arrays in the shape of their targets into one vector, in the order of the state."""
        vector = np.full(self.size, missing, dtype=np.float64)
        for name, array in arrays.items():
            if name not in self.places:
                raise ValueError(f"{name} is not a target. The targets are {', '.join(self.places)}.")
            vector[self.places[name]] = array
        return vector

    def _encode(self, atoms: Atoms) -> Integers:
        columns = []
        for argument in atoms.arguments:
            if argument.dtype.kind in "iu":
                codes = 2 * argument.astype(np.int64)
            else:
                strings, inverse = np.unique(argument.astype(str), return_inverse=True)
                known = [self._codes.setdefault(text, 2 * len(self._codes) + 1) for text in strings.tolist()]
                codes = np.array(known, dtype=np.int64)[inverse].reshape(argument.shape)
            columns.append(np.broadcast_to(codes, atoms.shape).ravel())
        return np.stack(columns)

    def _add(self, table: Table) -> None:
        if earlier := self.tables.get(table.name.casefold()):
            table = Table(
                earlier.name,
                np.hstack([earlier.columns, table.columns]),
                np.concatenate([earlier.values, table.values]),
                np.concatenate([earlier.unknowns, table.unknowns]),
                earlier.has_targets,
            )
        keys = np.sort(row_keys(list(table.columns), len(table.values)))
        if np.any(keys[1:] == keys[:-1]):
            raise ValueError(f"{table.name} is given the same atom twice.")
        self.tables[table.name.casefold()] = table
