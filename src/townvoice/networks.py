"""Opens an ONNX network that reads text."""

from pathlib import Path
from typing import Any


def open_network(path: Path) -> Any:
    """Return an ONNX Runtime session that works on one thread, so that its caller can use the cores."""
    import onnxruntime

    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    # The fused operator is slower than its parts, by an eighth of the encoder's whole time.
    return onnxruntime.InferenceSession(
        path, options, ["CPUExecutionProvider"], disabled_optimizers=["SkipLayerNormFusion"]
    )
