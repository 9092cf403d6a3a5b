"""Pictures whose answers are known."""

import cv2
import numpy as np
from PIL import Image

from leafgui.core.analysis import analyse
from leafgui.core.drawn.pictures import leaf_picture
from leafgui.core.picture import Picture
from leafgui.core.work.recipe import Recipe

GREEN = (50, 110, 40)
KINDS = ("Acer palmatum", "Quercus robur", "Salix fragilis")


def paper(width=600, height=400, colour=(245, 245, 240)):
    return np.full((height, width, 3), colour, np.uint8)


def with_ellipse(rgb, centre=(300, 200), axes=(150, 70), angle=20, colour=GREEN):
    """Exactly the pixels whose centres lie inside, so that its area is pi a b."""
    y, x = np.indices(rgb.shape[:2])
    z = ((x - centre[0]) + 1j * (y - centre[1])) * np.exp(-1j * np.radians(angle))
    rgb = rgb.copy()
    rgb[(z.real / axes[0]) ** 2 + (z.imag / axes[1]) ** 2 <= 1] = colour
    return rgb


def with_leaf(rgb, centre=(300, 200), length=300, width=130, angle=0, colour=GREEN):
    """A lens: two arcs that meet in a tip and a base."""
    t = np.linspace(-1, 1, 200)
    side = t * length / 2 + 1j * (1 - t**2) * (1 - 0.2 * t) * width / 2
    z = np.concatenate([side, side[::-1].conj()]) * np.exp(1j * np.radians(angle))
    points = np.column_stack([z.real, z.imag]) + centre
    return cv2.fillPoly(rgb.copy(), [np.rint(points).astype(np.int32)], colour)


def save(rgb, path, **options):
    path.parent.mkdir(parents=True, exist_ok=True)
    Image.fromarray(rgb).save(path, **options)
    return path


def species_folder(folder, kinds=KINDS, seeds=range(4)):
    for kind in kinds:
        for seed in seeds:
            save(leaf_picture(kind, seed, 240), folder / kind / f"plant{seed // 2}-{seed}.png")
    return folder


def pressed_leaf(kind, seed=0, quarter_turns=0):
    """A drawn species with its stalk, as it is found in its picture."""
    rgb = np.ascontiguousarray(np.rot90(leaf_picture(kind, seed), quarter_turns))
    return analyse(Picture(rgb), Recipe()).leaves[0].pressed


BITE_CENTRE = 300, 110


def bitten_leaf():
    """A page with one leaf, from whose upper margin a half disc of radius 50 is gone."""
    rgb, (rows, columns) = with_leaf(paper(), (300, 200), 400, 180), np.indices(paper().shape[:2])
    bite = np.hypot(columns - BITE_CENTRE[0], rows - BITE_CENTRE[1]) < 50
    return np.where(bite[..., None], paper(), rgb)


def study_folder(folder):
    """Sample a has two pages and three leaves, and b has one of each. Its masses lie beside it."""
    small = with_ellipse(paper(), (120, 200), (80, 40), 90)
    save(with_ellipse(small, (400, 200), (150, 70)), folder / "scans" / "a_1.png")
    save(with_ellipse(paper(), axes=(100, 50)), folder / "scans" / "a_2.png")
    save(with_ellipse(paper(), axes=(120, 60)), folder / "scans" / "b_1.png")
    (folder / "masses.csv").write_text("sample;dry mass (g)\na;0,05\nb;0,02\nc;0,01\n")
    return folder / "scans"
