"""Runs the TFLite models, in whichever of the two runtimes is installed."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache, lru_cache
from importlib.resources import files
from pathlib import Path
from threading import Lock
from typing import Any

import numpy as np

from referee.vision.geometry import Floats, Image

try:
    from tflite_runtime.interpreter import Interpreter
except ImportError:
    from ai_edge_litert.interpreter import Interpreter

_HUSH = Lock()


def as_input(pictures: Image) -> Floats:
    return np.asarray((pictures.astype(np.float32) - 114) * np.float32(1 / 58))


@contextmanager
def _hushed() -> Iterator[None]:
    """Both runtimes announce their delegate on standard error, and neither can be told not to."""
    with _HUSH, Path(os.devnull).open("w") as nowhere:
        usual = os.dup(2)
        os.dup2(nowhere.fileno(), 2)
        try:
            yield
        finally:
            os.dup2(usual, 2)
            os.close(usual)


class Network:
    """A convolutional model that takes a batch of any size and shape."""

    def __init__(self, content: bytes) -> None:
        self._content = content
        self._lock = Lock()
        # Reshaping an interpreter costs more than running it, so each recent shape keeps its own.
        self._interpreter = lru_cache(maxsize=8)(self._build)

    def _build(self, shape: tuple[int, ...]) -> tuple[Any, int]:
        interpreter = Interpreter(model_content=self._content, num_threads=1)
        interpreter.resize_tensor_input(0, shape)
        with _hushed():
            interpreter.allocate_tensors()
        return interpreter, interpreter.get_output_details()[0]["index"]

    def __call__(self, batch: Floats) -> Floats:
        with self._lock:
            interpreter, output = self._interpreter(batch.shape)
            interpreter.set_tensor(0, batch)
            interpreter.invoke()
            return np.asarray(interpreter.get_tensor(output))


@cache
def network(name: str) -> Network:
    return Network((files("referee.models") / f"{name}.tflite").read_bytes())
