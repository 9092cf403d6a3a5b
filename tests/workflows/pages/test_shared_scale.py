from leafgui.core.scale import DotSquare
from leafgui.storage.images.sources import PictureFile
from leafgui.workflows.pages.pages import Page
from leafgui.workflows.pages.shared_scale import ScaleEffect, SharedScale


def test_looking_for_dots_does_not_claim_to_have_found_them(tmp_path):
    fates = {Page(PictureFile(tmp_path / name)): ScaleEffect.GIVEN for name in ("a.png", "b.png")}
    report = SharedScale(DotSquare(100), source=None).report(fates)
    assert report.startswith("The scale will be looked for on 2 pictures.")
