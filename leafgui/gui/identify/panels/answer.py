"""The head of the side panel: the name, how sure it is, and why."""

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QIcon, QImage, QPixmap
from PySide6.QtWidgets import QToolButton, QWidget

from leafgui.core.species import FLORAS
from leafgui.gui.identify.state import IdentifyState
from leafgui.gui.widgets import theme
from leafgui.gui.widgets.basic import STRETCH, column, combo, label, plain_tip, row
from leafgui.gui.widgets.section import ElidedLabel
from leafgui.gui.widgets.surfaces import Badge
from leafgui.gui.widgets.theme import Tone
from leafgui.workflows.identify.answer_words import advice, remarks
from leafgui.workflows.identify.headline import Headline, headline_of
from leafgui.workflows.pages.notes import page_doubts

_SHAPE_PX = 44
_TONES = {True: Tone.SUCCESS, False: Tone.DOUBT, None: Tone.PLAIN}


class AnswerPanel(QWidget):
    def __init__(self, state: IdentifyState) -> None:
        super().__init__()
        self._state = state
        self.headline = Headline("")
        self.subject, self.sureness = ElidedLabel(), Badge()
        self.subject.setFont(theme.styled(self.font(), size=theme.SMALL))
        self.flora = combo(
            "Flora",
            [(None, "Any flora"), *FLORAS.items()],
            "Flora: favour the species that grow here, wild or planted",
        )
        self.flora.setMinimumContentsLength(max(map(len, FLORAS.values())) - 4)
        self.flora.activated.connect(lambda: state.set_search(flora=self.flora.currentData()))
        self.title, self.figure = label(role="title"), label(role="title", wrap=False)
        self.figure.setAlignment(Qt.AlignmentFlag.AlignTop)
        self.latin, self.family = label(italic=True, wrap=False), ElidedLabel()
        self.shape = QToolButton(autoRaise=True)
        self.shape.setCheckable(True)
        self.shape.setIconSize(QSize(_SHAPE_PX, _SHAPE_PX))
        self.shape.setAccessibleName("Lay this species’ outline over the leaf")
        self.shape.setToolTip(self.shape.accessibleName())
        self.why = ElidedLabel()
        self.advice, self.flags = label(role="quiet", size=theme.SMALL), label(role="doubt")
        for each in (self.title, self.latin):
            each.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        first, second = row(self.title, self.figure), row(self.latin, self.family)
        first.setStretch(0, 1)
        second.setStretch(1, 1)
        names = row(
            self.shape, column(STRETCH, first, second, STRETCH, spacing=0), spacing=theme.GAP
        )
        above = row(self.sureness, self.subject, self.flora, spacing=theme.TIGHT)
        above.setStretch(1, 1)
        self.setLayout(column(above, names, self.why, self.advice, self.flags, spacing=2))
        state.changed.connect(self._refresh)
        self._refresh()

    def show_why(self, line: str) -> None:
        self.why.setText(line)
        self.why.setToolTip(plain_tip(line))

    def show_shape(self, image: QImage | None) -> None:
        self.shape.setIcon(QIcon(QPixmap.fromImage(image)) if image else QIcon())

    def _refresh(self) -> None:
        self.headline, line = self._words()
        headline, tone = self.headline, _TONES[self.headline.sure]
        self.title.setFont(
            theme.styled(self.title.font(), bold=True, italic=headline.title_is_latin)
        )
        self.sureness.show_text(headline.sureness, tone)
        self.shape.setVisible(headline.is_best_match)
        # It keeps its line while the reasons are worked out, so that nothing jumps.
        has_reasons = headline.is_best_match or headline.sure is False
        self.why.setVisible(has_reasons and self._state.shown.leaf is not None)
        self.subject.setText(self._subject())
        self.flora.setCurrentIndex(max(0, self.flora.findData(self._state.search.flora)))
        texts = {
            self.title: headline.title,
            self.figure: headline.figure,
            self.latin: headline.latin,
            self.family: headline.family,
            self.advice: line,
            self.flags: self._flags(),
        }
        for widget, text in texts.items():
            widget.setText(text)
            widget.setVisible(bool(text))

    def _subject(self) -> str:
        shown = self._state.shown
        if len(shown.together) > 1:
            return f"{len(shown.together)} leaves pooled"
        if shown.leaf:
            return f"Leaf {shown.selected + 1} of {len(shown.leaves)}"
        return "Whole photo" if self._state.listed else ""

    def _flags(self) -> str:
        shown = self._state.shown
        doubts = {
            "outline": "; ".join(shown.leaf.flags) if shown.leaf else "",
            "page": page_doubts(shown.analysis) if shown.analysis else "",
        }
        return "\n".join(f"Check the {what}: {words}." for what, words in doubts.items() if words)

    def _words(self) -> tuple[Headline, str]:
        state, shown = self._state, self._state.shown
        if not (shown.answer and state.identifier and (shown.leaf or state.listed)):
            title, line = self._why_no_answer()
            return Headline(title), line
        names = {shown.names[number] for number in shown.chosen}
        headline = headline_of(shown.answer, names.pop() if len(names) == 1 else None)
        said = remarks(shown.answer.matches[0], state.identifier) if headline.is_best_match else []
        lead = f"Matches {', '.join(said)}. " if said else ""
        return headline, lead + advice(shown.answer, state.identifier)

    def _why_no_answer(self) -> tuple[str, str]:
        state, shown = self._state, self._state.shown
        if state.page is None:
            return "No picture yet", "Open one, and its likeliest species appear here."
        if error := state.context.pictures.errors.get(state.page):
            return "This picture failed", error
        if shown.analysis is None:
            return "Looking for leaves…", ""
        if shown.leaf is None:
            return "No leaf found", "If there is one, click it if it is grey, or use the Box tool."
        if shown.to_gather:
            return "Pooling…", ""
        return ("No answer", state.problem) if state.problem else ("Matching…", "")
