"""This process's latest results of whole stages, so that a fix repeats only those whose input it changed."""

from collections import OrderedDict
from collections.abc import Callable, Hashable
from dataclasses import dataclass, field
from threading import Lock
from typing import Any, TypeVar

Result = TypeVar("Result")

MOST_RESULTS = 24  # those of about four meetings


@dataclass
class _Run:
    """One stage on one input. Whoever asks while it is running waits for it, and does not repeat it."""

    model: object  # keeps the model alive, so that no other object can get the id in the key
    running: Lock = field(default_factory=Lock)
    result: Any = None


_runs: OrderedDict[Hashable, _Run] = OrderedDict()
_lock = Lock()


def recalled(stage: Callable[..., Result], *inputs: Hashable, **options: Any) -> Result:
    """Return `stage(*inputs, **options)`, reusing the result of a recent call with the same arguments.

    The option `model` is compared by identity. The option `previous` only saves time, so it is not compared.
    """
    model = options.get("model")
    compared = tuple((name, value) for name, value in options.items() if name not in ("model", "previous"))
    key = (stage, inputs, compared, id(model))
    with _lock:
        run = _runs[key] = _runs.pop(key, _Run(model))
        if len(_runs) > MOST_RESULTS:
            _runs.popitem(last=False)
    with run.running:
        if run.result is None:
            run.result = stage(*inputs, **options)
    result: Result = run.result
    return result
