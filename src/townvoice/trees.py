"""Boosted trees as plain arrays, so that using them needs NumPy alone."""

from dataclasses import dataclass, fields
from functools import cached_property
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

ROWS_AT_ONCE = 256  # so that their nodes stay in the processor's cache


@dataclass(frozen=True)
class Forest:
    """The nodes of all trees, in one list. A node's children are adjacent, and a leaf leads to itself."""

    roots: NDArray[np.int32]
    feature: NDArray[np.int32]
    threshold: NDArray[np.float32]
    missing_right: NDArray[np.bool_]
    left: NDArray[np.int32]
    value: NDArray[np.float32]

    @classmethod
    def from_lightgbm(cls, booster: Any) -> Self:
        """Convert a LightGBM booster that has one output and numeric features."""
        nodes = [tree["tree_structure"] for tree in booster.dump_model()["tree_info"]]
        roots = np.arange(len(nodes), dtype=np.int32)
        rows = []
        for at, node in enumerate(nodes):  # grows as it is walked
            if "leaf_value" in node:
                rows.append((0, np.inf, False, at, node["leaf_value"]))
                continue
            # LightGBM reads NaN as zero at a split that met none in training.
            right = not node["default_left"] if node["missing_type"] == "NaN" else node["threshold"] < 0
            rows.append((node["split_feature"], node["threshold"], right, len(nodes), 0.0))
            nodes += [node["left_child"], node["right_child"]]
        feature, threshold, missing_right, left, value = map(np.array, zip(*rows, strict=True))
        with np.errstate(over="ignore"):
            rounded = threshold.astype(np.float32)
        # Round down, so that a float32 input falls on the same side as it does of the exact threshold.
        rounded = np.where(rounded > threshold, np.nextafter(rounded, np.float32(-np.inf)), rounded)
        return cls(
            roots,
            feature.astype(np.int32),
            rounded,
            missing_right,
            left.astype(np.int32),
            value.astype(np.float32),
        )

    def arrays(self) -> dict[str, NDArray[Any]]:
        return {field.name: getattr(self, field.name) for field in fields(self)}

    def __add__(self, other: Self) -> "Forest":
        """Return one forest whose score is the sum of the two forests' scores."""
        shift = len(self.value)
        moved = other.arrays() | {"roots": other.roots + shift, "left": other.left + shift}
        joined: dict[str, Any] = {
            name: np.concatenate([own, moved[name]]) for name, own in self.arrays().items()
        }
        return Forest(**joined)

    @cached_property
    def _depths(self) -> NDArray[np.intp]:
        """How many splits each tree has on its longest path."""
        depths, tree, node = np.zeros(len(self.roots), np.intp), np.arange(len(self.roots)), self.roots
        while (splits := self.left[node] != node).any():
            tree, left = tree[splits], self.left[node[splits]]
            depths[tree] += 1
            tree, node = np.tile(tree, 2), np.concatenate([left, left + 1])
        return depths

    def predict(self, features: NDArray[Any]) -> NDArray[np.float64]:
        """Return the raw score for each row of features. For a classifier, that is the log odds."""
        # Every column is given twice, with NaN as the lowest value and as the highest. Each node reads the
        # copy that sends missing values its way.
        column = (self.feature + self.missing_right * features.shape[1]).astype(np.intp)
        left, largest = self.left.astype(np.intp), np.finfo(np.float32).max
        # With the deepest trees first, those that still have a step to take are always the first so many.
        roots = self.roots[np.argsort(-self._depths)].astype(np.intp)
        trees_by_step = [(self._depths > step).sum() for step in range(self._depths.max(initial=0))]
        scores = np.empty(len(features))
        for first in range(0, len(features), ROWS_AT_ONCE):
            block = features[first : first + ROWS_AT_ONCE].astype(np.float32).clip(-largest, largest)
            both = np.hstack([np.fmax(block, -largest), np.fmin(block, largest)])
            row_starts = np.arange(len(block)) * both.shape[1]
            nodes = np.repeat(roots[:, None], len(block), axis=1)
            for trees in trees_by_step:
                node = nodes[:trees]
                goes_right = both.take(column.take(node) + row_starts) > self.threshold.take(node)
                np.add(left.take(node), goes_right, out=node)
            scores[first : first + len(block)] = self.value.take(nodes).sum(axis=0, dtype=np.float64)
        return scores
