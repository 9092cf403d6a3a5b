"""Leafgui's tracer against the reference implementation, which needs torch and transformers."""

from pathlib import Path

import click
import cv2
import numpy as np
import torch
from safetensors.numpy import load_file
from transformers import Sam2Model

from leafgui.core.arrays import Array, Point
from leafgui.core.graph import standardised
from leafgui.core.models import TRACER_MODEL
from leafgui.core.picture import Picture
from leafgui.core.tracer.decoder import Role, decoder_graph
from leafgui.core.tracer.encoder import SIDE_PX, encoder_graph
from leafgui.core.tracer.network import Tracer
from leafgui.storage.images.loader import load_picture
from leafgui.storage.images.sources import PictureFile
from leafgui.storage.models import folder_of
from leafgui.storage.runtime import start

_CLICK = SIDE_PX // 2, SIDE_PX // 2


@click.command()
@click.argument("photo", type=click.Path(exists=True, dir_okay=False, path_type=Path))
def main(photo: Path) -> None:
    """Compare the three readings of a click on the middle of PHOTO."""
    picture = Picture(cv2.resize(load_picture(PictureFile(photo)).rgb, (SIDE_PX, SIDE_PX)))
    theirs = reference_logits(picture, _CLICK)
    weights = load_file(folder_of(TRACER_MODEL) / "model.safetensors")
    print("| Encoder | Largest difference in a logit | IoU of each reading |\n|---|---|---|")
    for name, eight_bit in (("32-bit", False), ("8-bit, as installed", True)):
        encode = start(encoder_graph(weights, eight_bit=eight_bit), all_cores=True)
        tracer = Tracer(encode, start(decoder_graph(weights)))
        ours = np.array([each.logits for each in tracer.guesses(picture, [(_CLICK, Role.ON)])[1:]])
        shared, either = (ours > 0) & (theirs > 0), (ours > 0) | (theirs > 0)
        ious = ", ".join(f"{iou:.3f}" for iou in shared.sum((1, 2)) / either.sum((1, 2)))
        print(f"| {name} | {np.abs(ours - theirs).max():.2g} | {ious} |")


def reference_logits(picture: Picture, point: Point) -> Array:
    """Of shape (3, 256, 256)."""
    model = Sam2Model.from_pretrained(TRACER_MODEL.repository, revision=TRACER_MODEL.revision)
    with torch.no_grad():
        output = model(
            pixel_values=torch.from_numpy(standardised(picture.rgb)).permute(2, 0, 1)[None],
            input_points=torch.tensor([[[point]]], dtype=torch.float32),
            input_labels=torch.tensor([[[Role.ON.value]]]),
        )
    return output.pred_masks[0, 0].numpy()


if __name__ == "__main__":
    main(prog_name="python -m benchmarks.tracer_reference")
