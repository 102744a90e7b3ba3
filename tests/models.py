"""An image model small enough for any test: its vector is the picture at 8 by 8."""

import json

import onnx
import onnx.parser

_GRAPH = """
<ir_version: 8, opset_import: ["" : 17]>
tiny (float[1, 3, 32, 32] pixel_values) => (float[1, 192] image_embeds) {
    small = AveragePool <kernel_shape = [4, 4], strides = [4, 4]> (pixel_values)
    mean = GlobalAveragePool (small)
    pattern = Sub (small, mean)
    image_embeds = Flatten (pattern)
}
"""


def tiny_model(folder):
    folder.mkdir(parents=True)
    onnx.save(onnx.parser.parse_model(_GRAPH), folder / "model.onnx")
    preparation = {"crop_size": {"height": 32, "width": 32}, "image_mean": [0.5] * 3, "image_std": [0.5] * 3}
    (folder / "preprocessor_config.json").write_text(json.dumps(preparation))
    return folder
