import shutil

from leafgui.gui.widgets.export_dialog import ExportChoice
from tests.cli.commands.test_exports import table


def test_the_window_tells_what_it_passes_over_and_guards_the_rest(window, settle, oak, tmp_path):
    for name in ("a.png", "b.png", "c.nef", "notes.csv"):
        shutil.copy(oak, tmp_path / name)
    window.open_paths([tmp_path])
    settle()
    assert len(window.context.pictures.pages) == 2
    assert "(.nef)" in window.notices.text.text()
    assert "1 identical copy" in window.notices.text.text()
    window.identify.outputs.export_to(ExportChoice("csv", tmp_path / "notes.csv"))
    settle()
    assert "was not written by Leafgui" in window.notices.text.text()
    window.identify.outputs.export_to(ExportChoice("csv", tmp_path / "t.csv"))
    settle()
    assert [row["file"] for row in table(tmp_path / "t.csv")] == ["a.png", "b.png"]
