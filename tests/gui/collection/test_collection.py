import pytest
from PySide6.QtCore import QMimeData, Qt, QUrl
from PySide6.QtWidgets import QLabel

from leafgui.gui.collection.name_review import NameReview
from leafgui.gui.widgets.export_dialog import ExportChoice
from leafgui.storage.collection.collection import Collection
from leafgui.storage.guide import read_guide
from tests.drawings import paper, save, with_leaf


@pytest.fixture
def workspace(window, species, tmp_path, settle):
    workspace = window.go_to("Collection")
    window.desk.commands.collection.add(species, tmp_path / "mine")
    settle()
    return workspace


@pytest.fixture
def select(workspace, settle):
    def choose(place):
        workspace.grid.setCurrentIndex(workspace.grid.model().index(place))
        settle()

    return choose


@pytest.fixture
def undo(window, settle):
    def step():
        window.context.undo.undo()
        settle()

    return step


def counts(workspace):
    return dict(workspace.state.shown.counts)


def drop(workspace, path):
    data = QMimeData()
    data.setUrls([QUrl.fromLocalFile(path)])
    assert workspace.take_drop(data)


@pytest.mark.parametrize(
    ("choice", "names"),
    [
        ("correct", ["Acer palmatum", "Quercus suber"]),
        ("keep", ["2. Quercus suber", "11. Acer palmaturu"]),
        ("edit", ["2. Quercus suber", "Acer japonicum"]),
        ("cancel", []),
    ],
)
def test_correct_names_are_offered_before_anything_is_added(
    window, tmp_path, settle, choice, names
):
    for length, name in ((200, "2. Quercus suber"), (220, "11. Acer palmaturu")):
        save(with_leaf(paper(), (300, 200), length, 100), tmp_path / "in" / name / "a.png")
    workspace = window.go_to("Collection")
    workspace.sources.add(tmp_path / "in", tmp_path / "mine")
    settle()
    review = window.findChild(NameReview)
    assert not (tmp_path / "mine").exists()
    if choice == "edit":
        review.table.item(0, 0).setCheckState(Qt.CheckState.Unchecked)
        review.table.item(1, 1).setText("Acer japonicum")
    {"keep": review.keep.click, "cancel": review.reject}.get(choice, review.correct.click)()
    settle()
    assert list(counts(workspace)) == names


def test_a_change_to_many_offers_to_undo_itself_and_nothing_else(window, workspace, settle):
    notices, before = [], counts(workspace)
    window.context.notified.connect(notices.append)
    workspace.grid.selectAll()
    workspace.edits.delete.trigger()
    settle()
    assert counts(workspace) == {}
    for _ in range(2):
        notices[-1].action[1]()
        settle()
        assert counts(workspace) == before


def test_merging_is_undone_and_redone(window, workspace, settle, undo):
    before = counts(workspace)
    workspace.species_list.setCurrentItem(workspace.species_list.topLevelItem(2))
    workspace.edits.rename_to("Quercus robur")
    settle()
    assert [specimen.species for specimen in workspace.grid.specimens] == ["Quercus robur"] * 8
    undo()
    assert counts(workspace) == before
    window.context.undo.redo()
    settle()
    assert counts(workspace) == {"Quercus robur": 8, "Salix fragilis": 4}


def test_delete_moves_on_to_the_next_and_is_undone(workspace, select, settle, undo):
    select(1)
    workspace.edits.delete.trigger()
    settle()
    assert [specimen.id for specimen in workspace.grid.selected()] == [3]
    assert workspace.status == "11 specimens of 3 species, and 1 deleted"
    undo()
    assert len(workspace.grid.specimens) == 12


def test_a_note_is_saved_for_the_specimen_it_was_typed_on(workspace, select, qtbot, settle):
    select(0)
    workspace.details.lines["place"].setText("Třeboň")
    select(5)
    assert workspace.details.lines["place"].text() == ""
    qtbot.keyClicks(workspace.search, "maple trebon")
    settle()
    assert [specimen.id for specimen in workspace.grid.specimens] == [1]


def test_typing_is_saved_when_the_window_closes(window, workspace, select, qtbot):
    select(0)
    qtbot.keyClicks(workspace.details.notes, "half a thought")
    window.close()
    assert Collection(window.context.collection).specimens()[0].notes == "half a thought"


def test_one_field_is_given_to_all_that_are_selected(window, workspace, qtbot, settle):
    before = counts(workspace)
    workspace.grid.selectAll()
    settle()
    qtbot.keyClicks(workspace.details.lines["collector"], "Ada")
    qtbot.keyClick(workspace.details.lines["collector"], Qt.Key.Key_Return)
    settle()
    assert [specimen.collector for specimen in workspace.grid.selected()] == ["Ada"] * 12
    assert counts(workspace) == before


def test_a_moved_specimen_is_doubted_and_its_name_stays_text(workspace, select, settle):
    select(0)
    for name in ("<b>", "Salix fragilis"):
        workspace.edits.move_to(name)
        settle()
    assert "<b>" in workspace.details.history.text()
    labels = [label for label in workspace.findChildren(QLabel) if "<b>" in label.text()]
    assert {label.textFormat() for label in labels} == {Qt.TextFormat.PlainText}
    workspace.state.show_misnamed()
    settle()
    assert [specimen.id for specimen in workspace.grid.specimens] == [1]


def test_dropped_pictures_and_tables_are_undone(workspace, oak, tmp_path, settle, undo):
    (tmp_path / "Quercus_rubra_1.png").write_bytes(oak.read_bytes())
    (tmp_path / "names.csv").write_text("id,species\n13,Quercus alba\n")
    for name in ("Quercus_rubra_1.png", "names.csv"):
        drop(workspace, tmp_path / name)
        settle()
    assert counts(workspace)["Quercus alba"] == 1
    undo()
    assert counts(workspace)["Quercus rubra"] == 1
    undo()
    assert len(workspace.grid.specimens) == 12


def test_the_command_line_and_the_window_share_a_collection(
    window, workspace, select, oak, tmp_path, leafgui, settle
):
    select(0)
    (tmp_path / "Quercus_rubra_1.png").write_bytes(oak.read_bytes())
    leafgui("collection", "add", window.context.collection, tmp_path / "Quercus_rubra_1.png")
    workspace.edits.move_to("Maple")
    settle()
    assert (counts(workspace)["Maple"], counts(workspace)["Quercus rubra"]) == (1, 1)


def test_a_failed_edit_is_reported_and_is_not_in_the_history(window, workspace, select, qtbot):
    select(0)
    (window.context.collection / "collection.sqlite").unlink()
    with qtbot.waitSignal(window.context.failed) as notice:
        workspace.edits.delete.trigger()
    assert "not a Leafgui collection" in notice.args[0]
    assert workspace.history().count() == 0


def test_it_is_shared_and_exported(window, workspace, tmp_path, settle):
    folder, exchange = window.context.collection, workspace.exchange
    exchange.share_guide(folder, tmp_path / "mine.leafguide")
    exchange.share_zip(folder, tmp_path / "mine.zip")
    exchange.export(folder, ExportChoice("csv", tmp_path / "mine.csv"))
    settle()
    assert len(read_guide(tmp_path / "mine.leafguide").forms) == 3
    assert "Quercus robur" in (tmp_path / "mine.csv").read_text(encoding="utf-8-sig")
    window.desk.commands.collection.add(tmp_path / "mine.zip", tmp_path / "theirs")
    settle()
    assert workspace.state.contents.collection.folder.name == "theirs"
    assert len(workspace.grid.specimens) == 12
