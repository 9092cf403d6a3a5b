"""The leaderboard, the hard leaves, and every leaf with who said what."""

from html import escape

from PySide6.QtCore import QLineF, QRectF, Qt, QUrl
from PySide6.QtGui import QPainter, QPen, QTextDocument
from PySide6.QtWidgets import QHeaderView, QStyledItemDelegate, QStyleOptionViewItem, QTextBrowser

from leafgui.core.quiz.contest import Quiz
from leafgui.core.quiz.results import PAPER_SHARE, Difficulty, Results, Standing
from leafgui.gui.quiz.cards import thumbnail
from leafgui.gui.widgets import theme
from leafgui.gui.widgets.rows import Index
from leafgui.gui.widgets.table import ReadOnlyTable

_BAR_COLUMN, _COLUMN_GAP = 3, 4
_PICTURE_PX, _SMALL_PX = 110, 72


class Leaderboard(ReadOnlyTable):
    def __init__(self) -> None:
        super().__init__("Leaderboard")
        self.setProperty("role", "bare")
        self.standings: tuple[Standing, ...] = ()
        self.in_full = False
        """Whether the statistics show."""
        self.setSelectionMode(ReadOnlyTable.SelectionMode.SingleSelection)
        self.setItemDelegateForColumn(_BAR_COLUMN, _Bars(self))
        self.setFont(theme.styled(self.font(), size=theme.HEADING))
        self.verticalHeader().setDefaultSectionSize(2 * self.fontMetrics().height() + 6)
        self.horizontalHeader().setStretchLastSection(False)
        self.horizontalHeader().setDefaultAlignment(Qt.AlignmentFlag.AlignLeft)

    def show_results(self, results: Results, in_full: bool) -> None:
        self.standings, self.in_full = results.standings, in_full
        score = "Score (likely range)" if in_full else "Score"
        header = "", "Player", "Right", "", score, "Per leaf", f"Against {results.quiz.rival}"
        self.show_rows(header, [_cells(standing, in_full) for standing in self.standings])
        columns = self.horizontalHeader()
        for place in range(len(header)):
            columns.resizeSection(place, columns.sectionSize(place) + _COLUMN_GAP)
        columns.setSectionResizeMode(_BAR_COLUMN, QHeaderView.ResizeMode.Stretch)

    def selected(self) -> Standing | None:
        return next((self.standings[index.row()] for index in self.selectedIndexes()), None)


def _cells(standing: Standing, in_full: bool) -> list[str]:
    duel, group = standing.duel, standing.sheet.group
    against = "" if not duel else str(duel).replace(" (", "\n(") if in_full else duel.outcome
    return [
        str(standing.place),
        f"{standing.name}\n{group}" if group else standing.name,
        f"{standing.right}/{len(standing.answers)}",
        "",
        standing.score_words if in_full else f"{standing.share:.0%}",
        standing.time_words,
        against,
    ]


class _Bars(QStyledItemDelegate):
    """The share as a bar, and its interval as a whisker.

    A dashed line marks the students of Suk, Flusser and Novotný.
    """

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
        if self._board.in_full:
            y = track.center().y()
            painter.setPen(QPen(ink, 1.5))
            painter.drawLines(
                [QLineF(low, y, high, y), *(QLineF(x, y - 4, x, y + 4) for x in (low, high))]
            )
            painter.setPen(QPen(theme.faded(ink), 1, Qt.PenStyle.DashLine))
            painter.drawLine(QLineF(paper, cell.top(), paper, cell.bottom()))
        painter.restore()


class _LeafPage(QTextBrowser):
    """Text among a quiz's pictures."""

    def __init__(self, name: str) -> None:
        super().__init__(openLinks=False)
        self.setAccessibleName(name)
        self.setFont(theme.styled(self.font(), size=theme.HEADING))
        self._pictures: dict[str, bytes] = {}

    def _show(self, quiz: Quiz, html: str) -> None:
        self._pictures = {f"leaf{n}": each.picture for n, each in enumerate(quiz.questions)}
        self._pictures |= {f"species{n}": each[0] for n, each in enumerate(quiz.references)}
        self.document().clear()
        self.setHtml(html)

    def loadResource(self, kind: int, name: QUrl | str) -> object:
        image = thumbnail(self._pictures[QUrl(name).toString()])
        self.document().addResource(QTextDocument.ResourceType.ImageResource, name, image)
        return image


class HardLeaves(_LeafPage):
    def __init__(self) -> None:
        super().__init__("The leaves that were hard, for the players and for the machine")

    def show_results(self, results: Results) -> None:
        halves = "".join(
            f"<td width=50%><h3>{title}</h3>{''.join(map(self._entry, leaves)) or 'None.'}</td>"
            for title, leaves in results.hard_leaves.items()
        )
        self._show(results.quiz, f"<table width=100% cellpadding=4><tr>{halves}</tr></table>")

    def _entry(self, hard: Difficulty) -> str:
        return (
            f"<table cellpadding=4><tr><td>{_image(f'leaf{hard.leaf}', _SMALL_PX)}</td>"
            f"<td valign=middle><b>Leaf {hard.leaf + 1}: <i>{escape(hard.species)}</i></b>"
            f"<br><small>{hard.tally}</small></td></tr></table>"
        )


class EveryLeaf(_LeafPage):
    """Each leaf, and beside each answer a reference of the species that was named."""

    def __init__(self) -> None:
        super().__init__("Every leaf, with who said what")

    def show_results(self, results: Results) -> None:
        leaves = range(len(results.quiz.questions))
        self._show(results.quiz, "<hr>".join(self._leaf(results, n) for n in leaves))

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
        for machine, guess in zip(results.machines, quiz.questions[leaf].guesses, strict=True):
            if guess.reason:
                why = escape(f"{machine.name}: {guess.reason}")
                lines.append(f"<tr><td></td><td><small>{why}</small></td></tr>")
        return (
            f"<table cellpadding=4><tr><td width=36><h3>{leaf + 1}</h3></td>"
            f"<td width={_PICTURE_PX + 24}>{_image(f'leaf{leaf}', _PICTURE_PX)}</td>"
            f"<td><table cellpadding=2>{''.join(lines)}</table></td></tr></table>"
        )


def _image(name: str, side_px: int) -> str:
    return f"<img src={name} width={side_px} height={side_px}>"
