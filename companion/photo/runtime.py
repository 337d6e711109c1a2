"""The nets, loaded to run on one core and to keep nothing."""

import os
from functools import cache
from importlib.resources import files

# Or onnxruntime reports its use to its makers. Only this, set before it loads, stops all of it.
os.environ["ORT_DISABLE_TELEMETRY"] = "1"

import onnxruntime


@cache
def net(name: str) -> onnxruntime.InferenceSession:
    options = onnxruntime.SessionOptions()
    # The other cores are for the tables, and the memory is given back after each photo.
    options.intra_op_num_threads = 1
    options.enable_cpu_mem_arena = options.enable_mem_pattern = False
    weights = files("companion.photo").joinpath("nets", f"{name}.onnx").read_bytes()
    return onnxruntime.InferenceSession(weights, options, providers=["CPUExecutionProvider"])
