"""Turning a picture into a vector with a DINOv2 or CLIP model."""

import json
from collections.abc import Callable
from math import isqrt
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from provena_desktop.embedding.weights import NEEDS_TORCH, PREPARATION
from provena_desktop.model.errors import Refusal

Floats = NDArray[np.float32]

# Share of each side whose patches make up the vector. Higher values take in more of the subject in the middle.
_MARGIN = 0.2


class Encoder:
    """A loaded image model, which turns pictures into vectors."""

    def __init__(self, weights: Path) -> None:
        folder = weights.parent if (weights.parent / PREPARATION).exists() else weights.parent.parent
        try:
            preparation = json.loads((folder / PREPARATION).read_bytes())
            crop = preparation.get("crop_size") or preparation["size"]
            self.side = int(crop["height"] if isinstance(crop, dict) else crop)
            self._mean, self._deviation = (
                np.array(preparation[name], np.float32) for name in ("image_mean", "image_std")
            )
            self._run = _with_onnx(weights) if weights.suffix == ".onnx" else _with_torch(folder)
            self.encode(np.zeros((self.side, self.side, 3), np.uint8))
        except Refusal:
            raise
        except Exception as error:  # each runtime has its own
            raise Refusal("{0} cannot be used as a DINOv2 or CLIP model: {1}", weights, repr(error)) from error

    def encode(self, pixels: NDArray[np.uint8]) -> Floats:
        """Takes `side` by `side` RGB pixels, and gives a vector of length 1."""
        values = ((pixels / np.float32(255) - self._mean) / self._deviation).transpose(2, 0, 1)[None]
        output = self._run(np.ascontiguousarray(values, np.float32))[0]
        vector = _surroundings(output) if output.ndim == 2 else output
        return np.asarray(vector / max(float(np.linalg.norm(vector)), 1e-9), np.float32)


def _surroundings(tokens: Floats) -> Floats:
    """The mean of the outer patches. The class token describes the subject, which two scenes can share."""
    side = isqrt(len(tokens))
    is_outer, margin = np.ones((side, side), bool), round(side * _MARGIN)
    is_outer[margin:-margin, margin:-margin] = False
    return np.asarray(tokens[-side * side :][is_outer.ravel()].mean(axis=0))


def _with_onnx(weights: Path) -> Callable[[Floats], Any]:
    import onnxruntime

    onnxruntime.disable_telemetry_events()  # Windows' own tracing ignores $ORT_DISABLE_TELEMETRY
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1  # there is a worker for each core
    session = onnxruntime.InferenceSession(weights, options, providers=["CPUExecutionProvider"])
    return lambda values: session.run(None, {"pixel_values": values})[0]


def _with_torch(folder: Path) -> Callable[[Floats], Any]:
    try:
        import torch
        import transformers
    except ImportError as error:
        raise Refusal("This model has no ONNX weights. {0}", NEEDS_TORCH) from error

    torch.set_num_threads(1)
    transformers.logging.disable_progress_bar()
    model = transformers.AutoModel.from_pretrained(folder, local_files_only=True, trust_remote_code=False).eval()
    vision, projection = getattr(model, "vision_model", model), getattr(model, "visual_projection", None)

    def run(values: Floats) -> Any:
        with torch.inference_mode():
            output = vision(pixel_values=torch.from_numpy(values))
            return (projection(output.pooler_output) if projection else output.last_hidden_state).numpy()

    return run
