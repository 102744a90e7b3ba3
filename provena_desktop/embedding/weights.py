"""Finding an image model's files. Nothing is downloaded unless `download` is called."""

from importlib.util import find_spec
from pathlib import Path

from provena_desktop.model.errors import Refusal

DEFAULT_MODEL = "onnx-community/dinov2-small"
DEFAULT_MODEL_MEGABYTES = 90
HOW_TO_INSTALL = "pip install '.[related]'"

_SAME_MODEL_ADVICE = "The model facebook/dinov2-small is the same one, and needs: pip install '.[related-torch]'"
_ONNX_FILES = "onnx/vision_model.onnx", "onnx/model.onnx", "vision_model.onnx", "model.onnx"
_TORCH_FILE = "model.safetensors"
PREPARATION = "preprocessor_config.json"


def is_installed() -> bool:
    return all(find_spec(name) for name in ("huggingface_hub", "onnxruntime", "usearch"))


def require_installed() -> None:
    if not is_installed():
        raise Refusal(f"Related shots need an optional extra. In a clone of Provena Desktop, run: {HOW_TO_INSTALL}")


def find_weights(model: str) -> Path | None:
    """Of a folder, or of a model on the Hugging Face hub that has been downloaded. ONNX is preferred."""
    require_installed()
    from huggingface_hub import try_to_load_from_cache

    if (folder := Path(model)).is_absolute():
        found = [folder / name for name in (*_ONNX_FILES, _TORCH_FILE) if (folder / name).is_file()]
        if not found or not (folder / PREPARATION).is_file():
            raise Refusal(f"{model} must hold {PREPARATION}, and model.onnx or {_TORCH_FILE}.")
        return found[0]
    try:
        cached = (try_to_load_from_cache(model, name) for name in (*_ONNX_FILES, _TORCH_FILE))
        return next((Path(path) for path in cached if isinstance(path, str)), None)
    except ValueError as error:
        raise Refusal(f"{model} is neither a folder nor a model's name, such as {DEFAULT_MODEL}.") from error


def download(model: str) -> Path:
    """The weights come last, so that a model whose weights are here is whole."""
    from huggingface_hub import hf_hub_download

    cause: Exception | None = None
    for names in (PREPARATION,), ("config.json",), (*_ONNX_FILES, _TORCH_FILE):
        for name in names:
            try:
                path = hf_hub_download(model, name)
                break
            except Exception as error:  # of the hub, the network or the disk
                cause = error
        else:
            advice = f" {_SAME_MODEL_ADVICE}" if model == DEFAULT_MODEL else ""
            raise Refusal(f"The model {model} cannot be downloaded: {str(cause).splitlines()[0]}{advice}") from cause
    return Path(path)
