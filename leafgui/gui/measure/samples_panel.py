"""Where each page's sample id comes from, and the table of dry masses."""

import re
from collections.abc import Mapping
from pathlib import Path

from PySide6.QtWidgets import QFileDialog, QLineEdit, QWidget

from leafgui.core.task import Task
from leafgui.gui.measure.state import MeasureState
from leafgui.gui.widgets import theme
from leafgui.gui.widgets.basic import (
    action,
    action_button,
    column,
    combo,
    icon_button,
    label,
    link,
    row,
)
from leafgui.gui.widgets.dialogs import ask
from leafgui.gui.widgets.section import ElidedLabel
from leafgui.workflows.measure.masses import Masses, MassQuestionError, read_masses
from leafgui.workflows.measure.samples import READY_RULES, SampleRule
from leafgui.workflows.pages.pages import Page
from leafgui.workflows.wording import counted

TABLE_SUFFIXES = (".csv", ".tsv", ".txt", ".xlsx", ".xlsm", ".xls")

_BY_PATTERN = "Pattern in the name…"


class SamplesPanel(QWidget):
    def __init__(self, state: MeasureState) -> None:
        super().__init__()
        self._state, self._context = state, state.context
        titles = [*READY_RULES, _BY_PATTERN]
        self.rule = combo("Sample id from", ((title, title) for title in titles))
        self.rule.activated.connect(self._choose_rule)
        self.pattern = QLineEdit(placeholderText="A regular expression, such as ^(plot\\d+)")
        self.pattern.setAccessibleName("Pattern")
        self.pattern.textEdited.connect(self._choose_rule)
        self.pattern.hide()
        self.typed = QLineEdit(clearButtonEnabled=True)
        self.typed.setAccessibleName("Sample id")
        self.typed.setToolTip("Type an id for the selected pictures, and press Enter")
        self.typed.editingFinished.connect(self._type)
        self.preview = ElidedLabel()
        self.add_masses = action(
            self, "Add dr&y masses…", self._ask_file, tip="A CSV or xlsx table of ids and masses"
        )
        self.add_button = action_button(self.add_masses, icon="scale-balance")
        self.masses = label(role="quiet")
        self.masses.setMinimumWidth(1)
        self.forget = icon_button("close", "Forget these masses", lambda: state.set_masses(None))
        self.unmatched = link("", self._list_unmatched)
        ids = row(label("Sample", bold=True, wrap=False), self.typed, spacing=theme.GAP)
        source = row(label("Id from", wrap=False), self.rule, spacing=theme.GAP)
        source.setStretch(1, 1)
        table = row(self.masses, self.forget)
        table.setStretch(0, 1)
        parts = ids, source, self.pattern, self.preview, self.add_button, table, self.unmatched
        self.setLayout(column(*parts, spacing=theme.TIGHT + 2))
        self._typing_for: list[Page] = []
        self.typed.textEdited.connect(self._start_typing)
        state.table_changed.connect(self._refresh)
        state.changed.connect(self._show_page)
        self._refresh()

    def load_masses(self, path: Path, answers: Mapping[str, str] = {}) -> None:
        def read(_: Task) -> Masses | MassQuestionError:
            try:
                return read_masses(path, answers)
            except MassQuestionError as question:
                return question

        def take(result: Masses | MassQuestionError) -> None:
            if isinstance(result, Masses):
                self._state.set_masses(result)
                for remark in result.remarks:
                    self._context.noticed.emit(remark)
            elif answer := self._ask(result):
                self.load_masses(path, {**answers, result.topic: answer})

        self._context.jobs.submit("masses", read, take)

    def _ask(self, question: MassQuestionError) -> str | None:
        """Nothing is chosen at first, so that Enter cannot make milligrams of grams."""
        answers = combo("Answer", ((each, each) for each in question.choices))
        answers.setCurrentIndex(-1)
        is_given = ask(self, "Dry masses", answers, advice=str(question))
        return answers.currentData() if is_given else None

    def _ask_file(self) -> None:
        page = self._state.page
        start = str(page.file.opened or page.file.path.parent) if page else ""
        kinds = f"Tables ({' '.join(f'*{suffix}' for suffix in TABLE_SUFFIXES)});;All files (*)"
        if name := QFileDialog.getOpenFileName(self, "Add dry masses", start, kinds)[0]:
            self.load_masses(Path(name))

    def _choose_rule(self) -> None:
        ready = READY_RULES.get(self.rule.currentData())
        self.pattern.setVisible(ready is None)
        try:
            self._state.set_rule(ready or SampleRule("name", re.compile(self.pattern.text())))
        except re.error as error:
            self.preview.setText(f"Not a pattern yet: {error.msg}")

    def _start_typing(self) -> None:
        """A click on another picture ends the typing, and must not give that one the id."""
        pictures = self._context.pictures
        self._typing_for = pictures.selected or list(filter(None, [pictures.current]))

    def _type(self) -> None:
        if pages := self._typing_for:
            self._typing_for = []
            self._state.type_sample(pages, self.typed.text().strip())

    def _list_unmatched(self) -> None:
        notes = self._state.table.study.notes()
        self._context.noticed.emit("\n".join([f"{self.unmatched.text()}.", *notes]))

    def _refresh(self) -> None:
        study = self._state.table.study
        if not (self._state.rule and self.pattern.isVisibleTo(self)):
            self._show_rule(self._state.rule or study.rule)
        ids = study.ids.values()
        strays = sum(not each for each in ids)
        preview = (
            f"{counted(len(ids) - strays, 'page')} in {counted(len({*ids} - {None}), 'sample')}"
        )
        self.preview.setText(preview + (f"; {strays:,} with no id" if strays else ""))
        masses, (unweighed, spare) = study.masses, study.unmatched
        if (self.add_button if masses else self.forget).hasFocus():
            self.setFocus()  # Or hiding the button would hand the keys to the list of workspaces.
        self.add_button.setVisible(masses is None)
        for each in (self.masses, self.forget):
            each.setVisible(masses is not None)
        if masses:
            matched = f"{len(masses.rows) - len(spare):,} of {counted(len(masses.rows), 'row')}"
            self.masses.setText(f"Dry masses from {masses.path.name}: {matched} matched.")
        counts = {"sample": len(unweighed), "row": len(spare)}
        lone = " and ".join(counted(count, what) for what, count in counts.items() if count)
        self.unmatched.setText(f"{lone} unmatched")
        self.unmatched.setVisible(bool(lone))
        self._show_page()

    def _show_rule(self, rule: SampleRule) -> None:
        ready = list(READY_RULES.values())
        self.rule.setCurrentIndex([*ready, rule].index(rule))
        self.pattern.setVisible(rule not in ready)
        if rule.pattern and rule not in ready:
            self.pattern.setText(rule.pattern.pattern)

    def _show_page(self) -> None:
        """Each rule shows the id that it would give this page."""
        page = self._state.page
        measured = self._state.batch.so_far(page) if page else None
        for place, (title, rule) in enumerate(READY_RULES.items()):
            found = measured and rule.found_on(measured)
            self.rule.setItemText(place, f"{title}: {found}" if found else title)
        self.rule.view().setMinimumWidth(self.rule.view().sizeHintForColumn(0) + theme.WIDE)
        found = measured and self._state.table.study.rule.found_on(measured)
        self.typed.setPlaceholderText(found or "Type an id")
        self.typed.setEnabled(self._context.pictures.loaded is not None)
        if not self._typing_for:
            self.typed.setText(self._context.worklog[page].sample)
