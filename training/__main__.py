"""`python -m training DATA` rewrites the weights of the networks that tell leaves from clutter."""

from pathlib import Path

import click
import cv2

from leafgui.core.segmentation import weights
from training.awkward import COMPOSERS
from training.examples import composed, leafless, photographed
from training.fitting import fit_judges
from training.networks import write_networks
from training.pages import compose


@click.command()
@click.argument("data", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.option("--pages", default=2000, show_default=True, help="How many pages to compose.")
@click.option("--seed", default=0, show_default=True)
def main(data: Path, pages: int, seed: int) -> None:
    """Train on the pictures in DATA, and on pages composed from their leaves."""
    cv2.setNumThreads(1)
    real = list(photographed(data))
    cutouts = [cutout for _, cutout in real if cutout is not None]
    lessons = [
        *(each for each, _ in real),
        *leafless(data),
        *composed(compose, cutouts, range(pages), seed),
    ]
    for composer in COMPOSERS:
        lessons += composed(composer, cutouts, range(pages, pages + pages // 16), seed)
    judges = fit_judges(lessons, seed)
    write_networks(weights, ALONE=judges.alone, IN_COMPANY=judges.in_company, NAMING=judges.naming)
    print(f"Learned from {len(lessons):,} pages.")


if __name__ == "__main__":
    main(prog_name="python -m training")
