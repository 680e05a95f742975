"""This process's latest results of whole stages, so that a fix repeats only those whose input it changed."""

from collections import OrderedDict
from collections.abc import Callable, Hashable
from threading import Lock
from typing import Any, TypeVar

Result = TypeVar("Result")

MOST_RESULTS = 24  # those of about four meetings

_results: OrderedDict[Hashable, tuple[Any, object]] = OrderedDict()
_lock = Lock()


def recalled(stage: Callable[..., Result], *inputs: Hashable, **options: Any) -> Result:
    """Return `stage(*inputs, **options)`, calling it only if it has not lately been given the same.

    The option `model` is told from another by its identity, and `previous`, which only saves time, is not
    compared at all.
    """
    model = options.get("model")
    compared = tuple((name, value) for name, value in options.items() if name not in ("model", "previous"))
    key = (stage, inputs, compared, id(model))
    with _lock:
        entry = _results.pop(key, None)
    # The entry holds on to the model, so that no other can come to have its id.
    entry = entry or (stage(*inputs, **options), model)
    with _lock:
        _results[key] = entry
        if len(_results) > MOST_RESULTS:
            _results.popitem(last=False)
    result: Result = entry[0]
    return result
