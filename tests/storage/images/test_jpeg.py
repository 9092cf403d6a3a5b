import numpy as np
import pytest
from PIL import Image

from leafgui.storage.images.loader import PictureError, load_picture
from leafgui.storage.images.sources import PictureFile

NOISE = Image.fromarray(np.random.default_rng(0).integers(0, 256, (101, 77, 3), np.uint8))


@pytest.mark.parametrize("mode", ["RGB", "L", "CMYK"])
@pytest.mark.parametrize(
    "options", [{}, {"progressive": True}, {"subsampling": 0}, {"subsampling": 1}]
)
def test_the_pixels_are_exactly_pillows_since_saved_work_is_found_by_them(tmp_path, mode, options):
    path = tmp_path / "noise.jpg"
    NOISE.convert(mode).save(path, **options)
    with Image.open(path) as image:
        assert np.array_equal(load_picture(PictureFile(path)).rgb, image.convert("RGB"))


@pytest.mark.parametrize("progressive", [False, True])
def test_one_that_is_cut_short_is_refused(tmp_path, progressive):
    path = tmp_path / "noise.jpg"
    NOISE.save(path, progressive=progressive)
    path.write_bytes(path.read_bytes()[:-300])
    with pytest.raises(PictureError, match=r"noise\.jpg"):
        load_picture(PictureFile(path))


@pytest.mark.parametrize("mode", ["RGB", "L"])
def test_one_that_has_lost_its_middle_is_refused(tmp_path, mode):
    path = tmp_path / "noise.jpg"
    NOISE.convert(mode).save(path)
    data = path.read_bytes()
    path.write_bytes(data[:1500] + data[-500:])
    with pytest.raises(PictureError, match="damaged"):
        load_picture(PictureFile(path))


@pytest.mark.parametrize("options", [{}, {"progressive": True}, {"restart_marker_rows": 1}])
def test_a_true_grey_is_not_taken_for_lost_data(tmp_path, options):
    page = Image.new("RGB", (200, 200), (128, 128, 128))
    page.paste(NOISE)
    page.save(tmp_path / "grey.jpg", **options)
    assert (load_picture(PictureFile(tmp_path / "grey.jpg")).rgb[-1] == 128).all()
