"""Rules as data. Logical or arithmetic, each is a linear expression that should not be above zero."""

from dataclasses import dataclass, field, replace
from typing import Literal

import numpy as np
from numpy.typing import ArrayLike, NDArray

from townvoice.errors import TownVoiceError

Floats = NDArray[np.float64]
Integers = NDArray[np.int64]
Flags = NDArray[np.bool_]

LARGEST_NUMBER = 1e12


@dataclass(frozen=True)
class Argument:
    name: str
    kind: Literal["variable", "summed", "constant"]


@dataclass(frozen=True)
class Term:
    predicate: str
    arguments: tuple[Argument, ...]
    coefficient: float = 1.0

    @property
    def variables(self) -> set[str]:
        return {argument.name for argument in self.arguments if argument.kind == "variable"}

    @property
    def summed(self) -> bool:
        return any(argument.kind == "summed" for argument in self.arguments)


@dataclass(frozen=True)
class Comparison:
    left: Argument
    right: Argument
    equal: bool


@dataclass(frozen=True)
class Formula:
    """A linear expression, broken by as much as `terms + constant` is above zero.

    An equality is also broken by as much as it is below.
    """

    terms: tuple[Term, ...]
    constant: float
    logical: bool = False
    equality: bool = False
    comparisons: tuple[Comparison, ...] = ()


@dataclass(frozen=True)
class Rule:
    formula: Formula = field(repr=False)
    weight: float | None  # None for a hard constraint
    squared: bool
    text: str  # as written, without its weight
    description: str  # its comment; empty if it has none
    source: str
    line: int

    def error(self, cause: str) -> TownVoiceError:
        return TownVoiceError(f"{self.source}, line {self.line}: {cause}")


@dataclass(frozen=True)
class Program:
    rules: tuple[Rule, ...]  # the weighted rules, in the order of `weights`
    constraints: tuple[Rule, ...]
    surroundings: tuple[str, ...]  # the file's text before, between and after the weights

    @property
    def weights(self) -> Floats:
        return np.array([rule.weight for rule in self.rules], dtype=np.float64)

    @property
    def text(self) -> str:
        """The rules file with the current weights, its comments and layout untouched."""
        weights = [repr(rule.weight) for rule in self.rules]
        return "".join(a + b for a, b in zip(self.surroundings, [*weights, ""], strict=True))

    def with_weights(self, weights: ArrayLike) -> "Program":
        """Return the same rules with other weights, rounded to six digits as `text` writes them."""
        pairs = zip(self.rules, self.checked(weights), strict=True)
        return replace(self, rules=tuple(replace(rule, weight=float(f"{w:.6g}")) for rule, w in pairs))

    def checked(self, weights: ArrayLike | None) -> Floats:
        """Return the given weights after checking them, or the program's own if there are none."""
        array = self.weights if weights is None else np.asarray(weights, dtype=np.float64)
        if array.shape != (len(self.rules),) or not np.all((array >= 0) & (array <= LARGEST_NUMBER)):
            raise ValueError(f"Expected {len(self.rules)} weights from 0 to {LARGEST_NUMBER:g}.")
        return np.abs(array)  # -0.0 would be written with its sign
