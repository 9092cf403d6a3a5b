"""The leaderboard, and every leaf with who said what."""

from html import escape

from PySide6.QtCore import QLineF, QRectF, Qt, QUrl
from PySide6.QtGui import QPainter, QPen, QTextDocument
from PySide6.QtWidgets import QHeaderView, QStyledItemDelegate, QStyleOptionViewItem, QTextBrowser

from leafgui.core.quiz.results import PAPER_SHARE, Results, Standing
from leafgui.gui.quiz.cards import thumbnail
from leafgui.gui.widgets import theme
from leafgui.gui.widgets.rows import Index
from leafgui.gui.widgets.table import ReadOnlyTable

_HEADER = ("", "Player", "Right", "", "Score (likely range)", "Per leaf", "Against the machine")
_BAR_COLUMN, _COLUMN_GAP = 3, 4
_PICTURE_PX = 110


class Leaderboard(ReadOnlyTable):
    def __init__(self) -> None:
        super().__init__("Leaderboard")
        self.setProperty("role", "bare")
        self.standings: tuple[Standing, ...] = ()
        self.setSelectionMode(ReadOnlyTable.SelectionMode.SingleSelection)
        self.setItemDelegateForColumn(_BAR_COLUMN, _Bars(self))
        self.setFont(theme.styled(self.font(), size=theme.HEADING))
        self.verticalHeader().setDefaultSectionSize(2 * self.fontMetrics().height() + 6)
        self.horizontalHeader().setStretchLastSection(False)
        self.horizontalHeader().setDefaultAlignment(Qt.AlignmentFlag.AlignLeft)

    def show_results(self, results: Results) -> None:
        self.standings = results.standings
        self.show_rows(_HEADER, [_cells(standing) for standing in self.standings])
        columns = self.horizontalHeader()
        for place in range(len(_HEADER)):
            columns.resizeSection(place, columns.sectionSize(place) + _COLUMN_GAP)
        columns.setSectionResizeMode(_BAR_COLUMN, QHeaderView.ResizeMode.Stretch)

    def selected(self) -> Standing | None:
        return next((self.standings[index.row()] for index in self.selectedIndexes()), None)


def _cells(standing: Standing) -> list[str]:
    return [
        str(standing.place),
        standing.name,
        f"{standing.right}/{len(standing.answers)}",
        "",
        standing.score_words,
        standing.time_words,
        str(standing.duel or "").replace(" (", "\n("),
    ]


class _Bars(QStyledItemDelegate):
    """The share as a bar, its interval as a whisker, and the paper's students as a dashed line."""

    def __init__(self, board: Leaderboard) -> None:
        super().__init__(board)
        self._board = board

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        super().paint(painter, option, index)
        standing, cell = self._board.standings[index.row()], QRectF(option.rect)
        colours = theme.colours()
        track, ink = cell.adjusted(8, 10, -8, -10), colours.text
        low, high, share, paper = (
            track.left() + track.width() * each
            for each in (*standing.interval, standing.share, PAPER_SHARE)
        )
        painter.save()
        painter.fillRect(track, theme.faded(ink, 0.08))
        track.setRight(share)
        painter.fillRect(track, colours.disabled if standing.duel is None else colours.fill)
        y = track.center().y()
        painter.setPen(QPen(ink, 1.5))
        painter.drawLines(
            [QLineF(low, y, high, y), *(QLineF(x, y - 4, x, y + 4) for x in (low, high))]
        )
        painter.setPen(QPen(theme.faded(ink), 1, Qt.PenStyle.DashLine))
        painter.drawLine(QLineF(paper, cell.top(), paper, cell.bottom()))
        painter.restore()


class EveryLeaf(QTextBrowser):
    """Each leaf, and beside each answer a reference of the species that was named."""

    def __init__(self) -> None:
        super().__init__(openLinks=False)
        self.setAccessibleName("Every leaf, with who said what")
        self.setFont(theme.styled(self.font(), size=theme.HEADING))
        self._pictures: dict[str, bytes] = {}

    def show_results(self, results: Results) -> None:
        quiz = results.quiz
        self._pictures = {f"leaf{n}": each.picture for n, each in enumerate(quiz.questions)}
        self._pictures |= {f"species{n}": each[0] for n, each in enumerate(quiz.references)}
        self.document().clear()
        self.setHtml("<hr>".join(self._leaf(results, n) for n in range(len(quiz.questions))))

    def loadResource(self, kind: int, name: QUrl | str) -> object:
        image = thumbnail(self._pictures[QUrl(name).toString()])
        self.document().addResource(QTextDocument.ResourceType.ImageResource, name, image)
        return image

    def _leaf(self, results: Results, leaf: int) -> str:
        quiz, wrong = results.quiz, theme.colours().failure.name()
        lines = []
        for species, names in results.who_said(leaf):
            right = species == quiz.questions[leaf].truth
            name = f"<b>{'✓' if right else '✗'} <i>{escape(results.name_of(species))}</i></b>"
            reference = "" if species is None else _image(f"species{species}", _PICTURE_PX // 2)
            lines.append(
                f"<tr><td>{reference}</td><td valign=middle>"
                + (name if right else f"<font color={wrong}>{name}</font>")
                + f"<br>{escape(', '.join(names)) or 'nobody'}</td></tr>"
            )
        return (
            f"<table cellpadding=4><tr><td width=36><h3>{leaf + 1}</h3></td>"
            f"<td width={_PICTURE_PX + 24}>{_image(f'leaf{leaf}', _PICTURE_PX)}</td>"
            f"<td><table cellpadding=2>{''.join(lines)}</table></td></tr></table>"
        )


def _image(name: str, side_px: int) -> str:
    return f"<img src={name} width={side_px} height={side_px}>"
