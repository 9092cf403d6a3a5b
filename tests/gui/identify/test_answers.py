"""The flora, the folded guesses, the offer of the model, and finding a species."""

import csv
from threading import Event

import pytest
from PySide6.QtCore import Qt

from leafgui.core.drawn.pictures import leaf_picture
from leafgui.core.recognition.verdict import Answer, Match, Verdict
from leafgui.gui.context import AppContext
from leafgui.gui.identify import state as state_module
from leafgui.gui.identify.state import IdentifyState
from leafgui.gui.panels.method import MethodSection
from leafgui.gui.widgets.export_dialog import ExportChoice
from leafgui.storage import models
from leafgui.storage.guide import built_in_guide
from leafgui.workflows.identify import describer, invitation
from leafgui.workflows.identify.identify import Identifier
from tests.drawings import save
from tests.gui.identify.test_identify import choose


@pytest.fixture
def answered(window, oak, settle, monkeypatch):
    """Opens the oak, gives it this answer, and returns the panel of matches."""

    def show(verdict, *chances, genus=None):
        names = "Quercus robur", "Quercus petraea", "Acer campestre"
        matches = tuple(Match(n, 1, 0, chance) for n, chance in zip(names, chances, strict=True))
        answer = Answer(matches, verdict, genus)
        monkeypatch.setattr(state_module, "answer_together", lambda *_: answer)
        window.open_paths([oak])
        settle()
        return window.identify.matches

    return show


@pytest.fixture
def downloads(monkeypatch):
    """A download only changes the fingerprint of the searches that are opened after it."""
    done = Event()

    class Joined(Identifier):
        def __init__(self, *given):
            super().__init__(*given)
            self.fingerprint += "with the model" * done.is_set()

    monkeypatch.setattr(models, "download", lambda *_: done.set())
    monkeypatch.setattr(invitation, "is_installed", lambda _: done.is_set())
    monkeypatch.setattr(state_module, "Identifier", Joined)


def test_the_flora_is_remembered_and_reaches_exports(window, state, settle, tmp_path):
    flora = window.identify.answer.flora
    assert (flora.currentText(), flora.isVisible()) == ("Any flora", True)
    flora.setCurrentText("North America")
    flora.activated.emit(flora.currentIndex())
    settle()
    window.identify.outputs.export_to(ExportChoice("csv", tmp_path / "t.csv", False))
    settle()
    (row,) = csv.DictReader((tmp_path / "t.csv").read_text("utf-8-sig").splitlines())
    assert row["region"] == "north-america"
    later = AppContext(window)
    assert IdentifyState(later, later).search.flora == "north-america"
    later.jobs.close()


def test_an_unknown_leaf_cannot_be_named_from_its_folded_list(window, answered, qtbot):
    panel, state = answered(Verdict.UNKNOWN, 0.1, 0.1, 0.1), window.identify.state
    qtbot.keyClick(window, "1")
    window.identify.naming.accept.click()
    assert (panel.list.isVisible(), state.shown.names) == (False, (None,))
    panel.guesses.click()
    assert panel.list.isVisible()
    qtbot.keyClick(window, "2")
    assert state.shown.names == ("Quercus petraea",)


def test_a_sure_genus_is_the_headline_and_slight_guesses_are_folded(window, answered):
    panel = answered(Verdict.UNSURE, 0.5, 0.4, 0.001, genus="Quercus")
    answer = window.identify.answer
    assert (answer.title.text(), answer.sureness.text()) == ("An oak", "Species unsure")
    assert not panel.list.isRowHidden(0)
    assert (panel.model.rowCount(), panel.guesses.text()) == (2, "Show 1 unlikely guess")


def test_the_panel_leads_with_the_name_and_its_shape_lays_it_on_the_leaf(window, answered, settle):
    matches, answer = answered(Verdict.MATCH, 0.9, 0.05, 0.02), window.identify.answer
    said = answer.title, answer.latin, answer.family, answer.figure
    assert [each.text() for each in said] == ["English oak", "Quercus robur", "Fagaceae", "90%"]
    why = answer.why.text()
    assert "lobes" in why
    assert matches.list.isRowHidden(0)
    answer.shape.click()
    settle()
    assert window.identify.reasons.names.text().startswith("English oak")
    matches.list.setCurrentIndex(matches.model.index(2))
    settle()
    assert (answer.shape.isChecked(), answer.why.text()) == (False, why)


@pytest.mark.parametrize("chances", [(0.5, 0.2, 0.1), (0.5, 0.2, 0.001)])
def test_nothing_important_is_below_the_fold_of_a_small_screen(window, answered, qtbot, chances):
    window.resize(1280, 680)
    answered(Verdict.UNSURE, *chances)
    identify = window.identify
    parts = identify.naming, identify.scale, identify.appearance_offer.card, identify.details.tabs
    for part in (identify.answer, *parts, identify.method):
        qtbot.waitUntil(lambda part=part: part.visibleRegion().boundingRect() == part.rect())
    assert window.height() == 680


def test_method_sums_up_its_choices_and_remembers_being_open(window, state, settle):
    method, descriptor = window.identify.method, window.identify.search.descriptor
    assert (method.summary.text(), descriptor.isVisible()) == ("Automatic · Combined", False)
    method.header.click()
    assert descriptor.isVisible()
    choose(descriptor, "fourier")
    choose(window.identify.segmentation.method, "region-growing")
    assert method.summary.text() == "Region growing · Fourier descriptors"
    assert MethodSection(window.context.preferences).is_open()
    settle()


def test_not_now_is_remembered_and_leaves_a_way_back(window, state):
    offer = window.identify.appearance_offer
    assert offer.download.isVisible()
    offer.decline.click()
    assert (offer.card.isVisible(), offer.reminder.isVisible()) == (False, True)
    assert AppContext(window).recall("declined_appearance")
    offer.reminder.click()
    assert offer.download.isVisible()


def test_the_model_is_not_offered_for_a_grey_leaf(window, settle, tmp_path):
    window.open_paths([save(leaf_picture("Quercus robur")[..., 1], tmp_path / "grey.png")])
    settle()
    assert window.identify.state.shown.answer
    assert not window.identify.appearance_offer.isVisible()


@pytest.mark.parametrize("by_button", [True, False])
def test_a_new_model_changes_no_answer_until_the_user_moves(
    window, state, downloads, settle, tmp_path, by_button
):
    offer, answer, seen = window.identify.appearance_offer, state.shown.answer, []
    state.name("Mine")
    state.changed.connect(lambda: seen.append(state.shown.answer))
    offer.download.click()
    settle()
    assert seen
    assert all(each is answer for each in seen)
    assert offer.use.isVisible()
    if by_button:
        offer.use.click()
    else:
        window.open_paths([save(leaf_picture("Acer campestre"), tmp_path / "maple.png")])
    settle()
    assert state.fingerprint.endswith("with the model")
    assert not offer.isVisible()
    assert state.shown.names == ("Mine" if by_button else None,)


def test_outlines_and_measurements_do_not_wait_for_the_model(window, oak, until, monkeypatch):
    state, loaded = window.identify.state, Event()
    monkeypatch.setattr(describer, "installed_network", lambda _: loaded.wait(60) and None)
    state.set_search(top=4)
    window.open_paths([oak])
    until(state.changed, lambda: state.shown.leaf)
    assert state.identifier is None
    size = window.identify.measurements.size_line
    assert size.isVisible()
    assert size.text().endswith(f"{state.shown.leaf.tissue.area_px:,} px²")
    loaded.set()


def test_a_typed_english_name_completes_to_the_latin_one(window, state, qtbot):
    field = window.identify.naming.name
    field.setFocus()
    qtbot.keyClicks(field, "englsh oak")
    popup = field.completer().popup()
    assert popup.model().index(0, 0).data() == "Quercus robur (English oak)"
    qtbot.keyClick(popup, Qt.Key.Key_Down)
    qtbot.keyClick(popup, Qt.Key.Key_Return)
    assert state.shown.names == ("Quercus robur",)


def test_the_browser_has_a_row_for_each_species_and_describes_the_best(window, settle):
    browser = window.desk.commands.browse()
    settle()
    assert browser.model.rowCount() == len({form.species for form in built_in_guide().forms})
    browser.search.setText("quercus robor")
    assert browser.card.english.text() == "English oak"
    assert browser.card.facts["Family"].text() == "Fagaceae"
    browser.leaf_type.setCurrentText("compound")
    assert (browser.model.rowCount(), browser.card.latin.text()) == (0, "")
