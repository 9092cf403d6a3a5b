"""The optional models, for a folder app that carries them."""

from pathlib import Path

from leafgui.cli.console import Console
from leafgui.core.models import MODELS
from leafgui.storage import models

LICENCE = Path(__file__).with_name("Apache-2.0.txt")
_CREDITS = {
    "facebook/dinov2-small": (
        'DINOv2, by Oquab and others (2023), "DINOv2: Learning Robust Visual Features without'
        ' Supervision", arXiv:2304.07193.'
    ),
    "facebook/sam2.1-hiera-tiny": (
        'SAM 2.1, by Ravi and others (2024), "SAM 2: Segment Anything in Images and Videos",'
        " arXiv:2408.00714."
    ),
}
_NOTICE = """\
Leafgui's {model.title} is {model.repository}

{credit}
Copyright (c) Meta Platforms, Inc. and affiliates.
The weights are those of https://huggingface.co/{model.repository}/tree/{model.revision}
They are passed on unchanged, under the Apache License, version 2.0, which follows.

{licence}"""


def gather(folder: Path) -> None:
    """Give each model a folder in `folder`, with its files, checked by hash, and its notice."""
    with Console() as console:
        for model in MODELS.values():
            into = folder / model.key
            if models.is_installed(model):
                models.install_from(model, models.folder_of(model), console.task, into)
            else:
                models.download(model, console.task, into)
            credit, licence = _CREDITS[model.repository], LICENCE.read_text("utf-8")
            notice = _NOTICE.format(model=model, credit=credit, licence=licence)
            (into / "NOTICE.txt").write_text(notice, "utf-8")
