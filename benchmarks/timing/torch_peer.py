"""The scikit-image script, with each leaf's crop put through DINOv2 in `transformers` as well.

Its arguments are the folder that holds the weights, and the pictures. It ranks no species.
"""

import sys
from collections.abc import Sequence

import numpy as np
import torch
from PIL import Image
from transformers import Dinov2Config, Dinov2Model

from benchmarks.timing.skimage_peer import leaves_in

_SIDE_PX = 224
_MEAN, _SPREAD = torch.tensor([[0.485, 0.456, 0.406], [0.229, 0.224, 0.225]])


def dinov2_small(folder: str) -> Dinov2Model:
    config = Dinov2Config(hidden_size=384, num_attention_heads=6, image_size=518)
    return Dinov2Model.from_pretrained(folder, config=config)


def pixel_values(squares: Sequence[np.ndarray]) -> torch.Tensor:
    return ((torch.from_numpy(np.stack(squares)) / 255 - _MEAN) / _SPREAD).permute(0, 3, 1, 2)


@torch.inference_mode()
def embed(model: Dinov2Model, squares: Sequence[np.ndarray]) -> torch.Tensor:
    return model(pixel_values=pixel_values(squares)).pooler_output


if __name__ == "__main__":
    model = dinov2_small(sys.argv[1])
    for path in sys.argv[2:]:
        crops, coefficients = zip(*leaves_in(path), strict=True)
        squares = [np.array(Image.fromarray(crop).resize((_SIDE_PX,) * 2)) for crop in crops]
        print(path, coefficients, embed(model, squares)[:, :4])
