"""The one place that starts ONNX Runtime."""

import os

from leafgui.core.graph import Run


def start(graph: bytes, *, all_cores: bool = False) -> Run:
    """Threads may share what this returns. A call stays on its own thread, unless `all_cores`."""
    # Left to itself, it reports to its makers over the network. It reads this when imported.
    os.environ["ORT_DISABLE_TELEMETRY"] = "1"
    import onnxruntime

    onnxruntime.disable_telemetry_events()
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 0 if all_cores else 1
    # Idle threads would otherwise spin, and take the processor from the rest of the work.
    options.add_session_config_entry("session.intra_op.allow_spinning", "0")
    # Planning the memory of a whole run gains no speed, and holds hundreds of megabytes more.
    options.enable_mem_pattern = False
    session = onnxruntime.InferenceSession(graph, options, ["CPUExecutionProvider"])
    return lambda inputs: session.run(None, dict(inputs))
