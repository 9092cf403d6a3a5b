"""The manual, which ships with Leafgui so that help needs no network."""

from collections.abc import Iterator

from PySide6.QtCore import QEvent, QSignalBlocker, Qt, QUrl
from PySide6.QtGui import (
    QKeySequence,
    QPixmap,
    QResizeEvent,
    QShortcut,
    QTextBlock,
    QTextCursor,
    QTextDocument,
    QTextFormat,
    QTextLength,
    QTextTable,
)
from PySide6.QtWidgets import (
    QDialog,
    QListWidget,
    QListWidgetItem,
    QTextBrowser,
    QTextEdit,
    QWidget,
)

from leafgui.gui.widgets import theme
from leafgui.gui.widgets.basic import (
    STRETCH,
    button,
    column,
    divider,
    holding,
    icon_button,
    label,
    plain_tip,
    row,
    search_box,
)
from leafgui.storage.manual import CONTENTS, anchor, manual_sections, search_manual
from leafgui.storage.resources import manual_page
from leafgui.workflows.wording import counted

_ADDRESS = Qt.ItemDataRole.UserRole
_SIDE_PX = 270
_LINE_PERCENT = 125
_PICTURE = "\N{OBJECT REPLACEMENT CHARACTER}"


class ManualText(QTextBrowser):
    """Adds what Qt's Markdown lacks: anchors, room round the text, and pictures that fit."""

    def __init__(self) -> None:
        super().__init__(openExternalLinks=True)
        self.setAccessibleName("Manual")
        self.setProperty("role", "bare")
        self.setFont(theme.styled(self.font(), size=theme.HEADING))
        self.document().setDocumentMargin(theme.WIDE)
        # A bar that came and went would change the pictures' width, and so the need for it.
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)
        self.sourceChanged.connect(self._dress)
        self.sourceChanged.connect(self._fit_pictures)

    def doSetSource(
        self,
        name: QUrl | str,
        kind: QTextDocument.ResourceType = QTextDocument.ResourceType.UnknownResource,
    ) -> None:
        self.document().setLayoutEnabled(False)  # Or it is laid out both bare and dressed.
        super().doSetSource(name, kind)
        self.document().setLayoutEnabled(True)
        self._scroll_to(QUrl(name).fragment())

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() == QEvent.Type.PaletteChange and self.source().isValid():
            self.reload()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._fit_pictures()

    def highlight(self, words: list[str]) -> None:
        marks = []
        for word in words:
            found = QTextCursor(self.document())
            while not (found := self.document().find(word, found)).isNull():
                mark = QTextEdit.ExtraSelection()
                mark.cursor = found
                mark.format.setBackground(theme.colours().accent_wash)
                marks.append(mark)
        self.setExtraSelections(marks)

    def _scroll_to(self, fragment: str) -> None:
        layout = self.document().documentLayout()
        for block in self._blocks():
            if block.blockFormat().headingLevel() > 1 and anchor(block.text()) == fragment:
                layout.blockBoundingRect(self.document().lastBlock())  # Lays out the whole page.
                top = layout.blockBoundingRect(block).top()
                self.verticalScrollBar().setValue(round(top) - theme.MARGIN)
                return

    def _dress(self) -> None:
        editing = QTextCursor(self.document())
        editing.beginEditBlock()
        for block in self._blocks():
            cursor, form = QTextCursor(block), block.blockFormat()
            form.setLineHeight(_LINE_PERCENT, form.LineHeightTypes.ProportionalHeight.value)
            if form.headingLevel():
                form.setTopMargin(theme.WIDE if block.position() else 0)
                form.setBottomMargin(theme.GAP)
            elif form.hasProperty(QTextFormat.Property.BlockCodeFence):
                form.setNonBreakableLines(False)
            elif block.text() == _PICTURE:
                form.setLineHeight(0, form.LineHeightTypes.SingleHeight.value)
                form.setBottomMargin(theme.MARGIN)
            cursor.setBlockFormat(form)
        for frame in self.document().rootFrame().childFrames():
            if isinstance(frame, QTextTable):
                _dress_table(frame)
        editing.endEditBlock()

    def _fit_pictures(self) -> None:
        """Qt's own scaling drops pixels, which leaves a screenshot's words unreadable."""
        document, density = self.document(), self.devicePixelRatio()
        width_px = int((self.viewport().width() - 2 * theme.WIDE) * density)
        for block in self._blocks():
            if block.text() == _PICTURE:
                name = block.begin().fragment().charFormat().toImageFormat().name()
                address = document.baseUrl().resolved(QUrl(name))
                picture = QPixmap(address.toLocalFile()).scaledToWidth(
                    width_px, Qt.TransformationMode.SmoothTransformation
                )
                picture.setDevicePixelRatio(density)
                document.addResource(document.ResourceType.ImageResource, address, picture)
                document.markContentsDirty(block.position(), block.length())

    def _blocks(self) -> Iterator[QTextBlock]:
        return map(self.document().findBlockByNumber, range(self.document().blockCount()))


class Manual(QDialog):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.setWindowTitle("The Leafgui manual")
        self.resize(1000, 620)
        self.text = ManualText()
        self.search = search_box("Search the manual")
        self.found = QListWidget()
        self.found.setWordWrap(True)
        self.found.setAccessibleName("Pages and sections")
        self.found.setProperty("role", "index")
        self.found.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self._count = label(role="caption")
        self.search.textChanged.connect(self._list)
        self.found.currentItemChanged.connect(self._open)
        self.found.itemClicked.connect(self._open)
        self.text.sourceChanged.connect(self._follow, Qt.ConnectionType.QueuedConnection)
        QShortcut(QKeySequence.StandardKey.Find, self).activated.connect(self.search.setFocus)
        self._lay_out()
        self._list()

    def read(self, address: str) -> None:
        """A page's file name, perhaps followed by `#` and the anchor of a section."""
        self.search.clear()
        self.show()
        self._go_to(address)
        self.activateWindow()
        self.search.setFocus()

    def _go_to(self, address: str) -> None:
        page, _, section = address.partition("#")
        source = QUrl.fromLocalFile(manual_page(page))
        source.setFragment(section)
        self.text.setSource(source, QTextDocument.ResourceType.MarkdownResource)

    def _list(self, query: str = "") -> None:
        query = query.strip()
        self.found.clear()
        sections = search_manual(query) if query else manual_sections()
        for section in sections:
            is_page = section.title == section.page_title
            if query or is_page:
                item = QListWidgetItem(self.found)
                item.setText(
                    section.title if is_page else f"{section.page_title} > {section.title}"
                )
                item.setToolTip(plain_tip(section.excerpt(query)))
                item.setData(_ADDRESS, section.address)
        self._count.setText(f"{counted(len(sections), 'section')} found" if query else "Pages")
        if query:
            self.found.setCurrentRow(0)
        self._follow()

    def _open(self, item: QListWidgetItem | None) -> None:
        if item:
            self._go_to(item.data(_ADDRESS))

    def _follow(self) -> None:
        words = self.search.text().split()
        self.text.highlight([word for word in words if len(word) > 1])
        if not words:
            page = f"{self.text.source().fileName()}#"
            items = map(self.found.item, range(self.found.count()))
            place = next((n for n, i in enumerate(items) if i.data(_ADDRESS).startswith(page)), -1)
            with QSignalBlocker(self.found):
                self.found.setCurrentRow(place)

    def _lay_out(self) -> None:
        back = icon_button("arrow-left", "Back", self.text.backward)
        back.setEnabled(False)
        self.text.backwardAvailable.connect(back.setEnabled)
        contents = icon_button("home-outline", "Contents", lambda: self.read(CONTENTS))
        close = button("Close", self.accept)
        close.setAutoDefault(False)  # Enter in the search box must not close the manual.
        side = holding(
            column(self.search, self._count, self.found, margin=theme.MARGIN, spacing=theme.GAP)
        )
        side.setFixedWidth(_SIDE_PX)
        foot = row(back, contents, STRETCH, close, margin=theme.GAP)
        self.setLayout(column(row(side, self.text, spacing=0), divider(), foot, spacing=0))


def _dress_table(table: QTextTable) -> None:
    form = table.format()
    form.setBorderCollapse(True)
    form.setBorder(1)
    form.setBorderStyle(form.BorderStyle.BorderStyle_Solid)
    form.setBorderBrush(theme.colours().line)
    form.setCellPadding(theme.TIGHT + 2)
    form.setTopMargin(theme.GAP)
    form.setBottomMargin(theme.GAP)
    form.setWidth(QTextLength(QTextLength.Type.PercentageLength, 100))
    table.setFormat(form)
