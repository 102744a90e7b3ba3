"""Finding an image model's files. Nothing is downloaded unless `download` is called."""

import re
from collections.abc import Sequence
from importlib.util import find_spec
from pathlib import Path

from provena_desktop.model.errors import Refusal
from provena_desktop.model.messages import Message

DEFAULT_MODEL = "facebook/dinov2-small"
DEFAULT_MODEL_MEGABYTES = 90
HOW_TO_INSTALL = "pip install '.[related]'"
NEEDS_TORCH = Message(
    "Weights for PyTorch need an optional extra. In a clone of Provena Desktop, run: {0}", HOW_TO_INSTALL
)

_ONNX_EXPORT = "onnx-community/dinov2-small"  # of the default; earlier versions defaulted to it
_ONNX_FILES = "onnx/vision_model.onnx", "onnx/model.onnx", "vision_model.onnx", "model.onnx"
_TORCH_FILE = "model.safetensors"
PREPARATION = "preprocessor_config.json"


def is_installed() -> bool:
    return all(find_spec(name) for name in ("huggingface_hub", "onnxruntime", "usearch"))


def require_installed() -> None:
    if not is_installed():
        raise Refusal("Related shots need an optional extra. In a clone of Provena Desktop, run: {0}", HOW_TO_INSTALL)


def _has_torch() -> bool:
    return all(find_spec(name) for name in ("torch", "transformers"))


def default_model() -> str:
    """The model to use if none is chosen: the default, or its ONNX export if only that is ready to run."""
    is_ready = find_weights(DEFAULT_MODEL) and _has_torch()
    return _ONNX_EXPORT if not is_ready and find_weights(_ONNX_EXPORT) else DEFAULT_MODEL


def require_runnable(model: str) -> None:
    """Refuses the default model if PyTorch is missing. Only the hub knows what weights other models have."""
    if model == DEFAULT_MODEL and not _has_torch():
        raise Refusal("The model {0} cannot run here. {1}", model, NEEDS_TORCH)


def find_weights(model: str) -> Path | None:
    """The weights file in a folder, or of a downloaded Hugging Face model, or else None. ONNX is preferred."""
    require_installed()
    from huggingface_hub import try_to_load_from_cache

    if (folder := Path(model)).is_absolute():
        found = [folder / name for name in (*_ONNX_FILES, _TORCH_FILE) if (folder / name).is_file()]
        if not found or not (folder / PREPARATION).is_file():
            raise Refusal("{0} must hold {1}, and model.onnx or {2}.", model, PREPARATION, _TORCH_FILE)
        return found[0]
    try:
        cached = (try_to_load_from_cache(model, name) for name in (*_ONNX_FILES, _TORCH_FILE))
        return next((Path(path) for path in cached if isinstance(path, str)), None)
    except ValueError as error:
        raise Refusal("{0} is neither a folder nor a model's name, such as {1}.", model, DEFAULT_MODEL) from error


def download(model: str) -> Path:
    """Downloads a model and returns its weights file. That comes last, so a model whose weights are here is whole."""
    for name in PREPARATION, "config.json":
        _download_first(model, [name])
    return _download_first(model, [*_ONNX_FILES, _TORCH_FILE] if _has_torch() else _ONNX_FILES)


def _download_first(model: str, names: Sequence[str]) -> Path:
    from huggingface_hub import hf_hub_download

    failed: dict[str, list[str]] = {}
    for name in names:
        try:
            return Path(hf_hub_download(model, name))
        except Exception as error:  # of the hub, the network or the disk
            failed.setdefault(_cause(error).replace(f"/{name}", "/…"), []).append(name)
    said: str = " ".join(f"{', '.join(files)}: {cause.rstrip('.')}." for cause, files in failed.items())
    if model == _ONNX_EXPORT:
        said = Message("{0} It is an export of {1}, which you can choose instead.", said, DEFAULT_MODEL)
    if names == _ONNX_FILES:
        said = Message("{0} Only ONNX weights were tried. {1}", said, NEEDS_TORCH)
    raise Refusal("The model {0} cannot be downloaded. {1}", model, said)


def _cause(error: BaseException) -> str:
    from huggingface_hub.errors import EntryNotFoundError, LocalEntryNotFoundError

    if isinstance(error, LocalEntryNotFoundError):
        error = error.__cause__ or error  # its own text blames the connection, whatever happened
    elif isinstance(error, EntryNotFoundError):
        return "no such file"
    # Each request has an ID of its own, which would make one cause look like several.
    text = re.sub(r"\((Request|Amz CF) ID: [^)]*\)", "", str(error))
    return " ".join(text.partition("For more information check")[0].split()) or type(error).__name__
