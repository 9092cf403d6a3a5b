"""The one place that starts ONNX Runtime."""

import os

from leafgui.core.appearance.graph import Run


def start(graph: bytes) -> Run:
    """Threads may share what this returns. Each call runs on the thread that makes it."""
    # Left to itself, it reports to its makers over the network. It reads this when imported.
    os.environ["ORT_DISABLE_TELEMETRY"] = "1"
    import onnxruntime

    onnxruntime.disable_telemetry_events()
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    # Without this, eight-bit sums overflow on processors that lack the VNNI instructions.
    options.add_session_config_entry("session.x64quantprecision", "1")
    session = onnxruntime.InferenceSession(graph, options, ["CPUExecutionProvider"])
    return lambda inputs: session.run(None, dict(inputs))
