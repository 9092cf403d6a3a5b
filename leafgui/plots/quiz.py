"""A quiz's results on A4 paper: the leaderboard, and then every leaf with who said what."""

import textwrap
from collections.abc import Sequence
from typing import Any, BinaryIO

from matplotlib.backends.backend_pdf import PdfPages
from matplotlib.figure import Figure
from matplotlib.font_manager import FontProperties
from matplotlib.textpath import text_to_path

from leafgui.core.arrays import RGB
from leafgui.core.picture import MM_PER_INCH, shrink
from leafgui.core.quiz.results import PAPER_NOTE, PAPER_SHARE, TEST_NOTE, Results, Standing
from leafgui.plots.canvas import PlotColours, styled
from leafgui.plots.fonts import font_settings

# Lengths are in mm from the top left corner.
_WIDTH, _HEIGHT, _MARGIN = 210, 297, 15
_LINE, _ROW, _LEAF = 4.2, 7, 22
_BAR_LEFT, _BAR_WIDTH, _TIME_LEFT, _DUEL_LEFT = 55, 38, 124, 138
_LEAF_PX = 200
_HARDEST = 5
_SIZE_PT, _POINTS_PER_INCH = 8, 72
_LETTERS_A_LINE = 110
_PLAYER, _MACHINE, _FAINT, _WRONG = "#56b4e9", "#e69f00", "#555555", "#a84300"


class _Paper:
    """Pages that fill from the top."""

    def __init__(self) -> None:
        self.pages: list[Figure] = []
        self._turn()

    def need(self, height: float) -> bool:
        """Make room, and say whether that took a new page."""
        if full := self.y + height > _HEIGHT - _MARGIN:
            self._turn()
        return full

    def write(self, x: float, text: str, size: float = _SIZE_PT, **style: Any) -> None:
        self.axes.text(x, self.y, text, size=size, va="center", **style)

    def paragraph(
        self, text: str, x: float = _MARGIN, size: float = _SIZE_PT, **style: Any
    ) -> None:
        room = (_WIDTH - _MARGIN - x) / (_WIDTH - 2 * _MARGIN) * _SIZE_PT / size
        for line in textwrap.wrap(text, round(_LETTERS_A_LINE * room)):
            self.need(_LINE)
            self.write(x, line, size, **style)
            self.y += _LINE * size / _SIZE_PT

    def _turn(self) -> None:
        self.pages.append(Figure((_WIDTH / MM_PER_INCH, _HEIGHT / MM_PER_INCH)))
        self.axes = self.pages[-1].add_axes((0, 0, 1, 1), xlim=(0, _WIDTH), ylim=(_HEIGHT, 0))
        self.axes.set_axis_off()
        self.y: float = _MARGIN


def print_results(file: BinaryIO, results: Results, pictures: Sequence[RGB]) -> None:
    quiz = results.quiz
    names = [quiz.title, quiz.credit, *quiz.species, *(each.name for each in results.standings)]
    with (
        styled(PlotColours(), font_settings("".join(names))),
        PdfPages(file, metadata={"Title": f"Leaf quiz {quiz.id}"}) as pdf,
    ):
        for page in _pages(results, pictures):
            pdf.savefig(page)


def _pages(results: Results, pictures: Sequence[RGB]) -> list[Figure]:
    quiz, paper = results.quiz, _Paper()
    paper.paragraph(f"Leaf quiz {quiz.id}: {quiz.title}", size=15, weight="bold")
    paper.paragraph(f"{quiz.summary}. Against {quiz.opponents}.", color=_FAINT)
    paper.y += _LINE
    paper.paragraph(results.headline, size=11, weight="bold")
    paper.y += _LINE
    _headings(paper, quiz.rival)
    for standing in results.standings:
        if paper.need(_ROW):
            _headings(paper, quiz.rival)
        _standing(paper, standing)
    for test in results.group_tests:
        paper.paragraph(str(test), weight="bold")
    for note in (f"{PAPER_NOTE} The dashed line marks it.", TEST_NOTE, quiz.caveat, quiz.credit):
        paper.paragraph(note, color=_FAINT)
        paper.y += _LINE / 3
    paper.need(_HEIGHT)  # The leaderboard can go on the wall without the answers.
    for title, leaves in results.hard_leaves.items():
        paper.paragraph(title, size=9, weight="bold")
        for line in [*map(str, leaves[:_HARDEST])] or ["None."]:
            paper.paragraph(line)
        paper.y += _LINE
    for leaf, picture in enumerate(pictures):
        _leaf(paper, results, leaf, picture)
    return paper.pages


def _headings(paper: _Paper, rival: str) -> None:
    titles = {_MARGIN: "Player", _BAR_LEFT: "Right: score (likely range)", _TIME_LEFT: "Per leaf"}
    for x, title in (titles | {_DUEL_LEFT: f"Against {rival}"}).items():
        paper.write(x, title, 7, weight="bold")
    paper.y += _ROW


def _standing(paper: _Paper, standing: Standing) -> None:
    axes, y = paper.axes, paper.y
    weight, colour = ("normal", _PLAYER) if standing.duel else ("bold", _MACHINE)
    name = f"{standing.place}. {standing.name}"
    paper.write(_MARGIN, name, _size_to_fit(name, _BAR_LEFT - _MARGIN - 2), weight=weight)
    axes.barh(y, _BAR_WIDTH, 4, _BAR_LEFT, color="#eeeeee")
    axes.barh(y, _BAR_WIDTH * standing.share, 4, _BAR_LEFT, color=colour)
    ends = [_BAR_LEFT + _BAR_WIDTH * end for end in standing.interval]
    axes.plot(ends, [y, y], "|-", color="black", lw=0.8, ms=4)
    mark = _BAR_LEFT + _BAR_WIDTH * PAPER_SHARE
    axes.plot([mark, mark], [y - _ROW / 2, y + _ROW / 2], "--", color=_FAINT, lw=0.6)
    paper.write(_BAR_LEFT + _BAR_WIDTH + 2, f"{standing.right}: {standing.score_words}", 7)
    paper.write(_TIME_LEFT, standing.time_words, 7)
    paper.write(_DUEL_LEFT, str(standing.duel or ""), 7)
    paper.y += _ROW


def _size_to_fit(text: str, width: float) -> float:
    """The usual type size, or a smaller one."""
    font = FontProperties(size=_SIZE_PT)
    points, _, _ = text_to_path.get_text_width_height_descent(text, font, ismath=False)
    return _SIZE_PT * min(1.0, width / (points * MM_PER_INCH / _POINTS_PER_INCH))


def _leaf(paper: _Paper, results: Results, leaf: int, picture: RGB) -> None:
    quiz, said = results.quiz, results.who_said(leaf)
    paper.need(max(_LEAF, _LINE * (len(said) + 2)))
    top, page, x = paper.y - _LINE / 2, len(paper.pages), _MARGIN + _LEAF + 4
    place = (_MARGIN, _MARGIN + _LEAF, top + _LEAF, top)
    paper.axes.imshow(shrink(picture, _LEAF_PX), extent=place, aspect="auto", interpolation="none")
    truth = quiz.questions[leaf].truth
    paper.paragraph(f"Leaf {leaf + 1}: {quiz.species[truth]}", x, 9, weight="bold", style="italic")
    for species, names in said:
        who = ", ".join(names) or "nobody"
        if species == truth:
            paper.paragraph(f"✓ Right: {who}", x)
        else:
            paper.paragraph(f"✗ {results.name_of(species)}: {who}", x, color=_WRONG)
    if page == len(paper.pages):
        paper.y = max(paper.y, top + _LEAF)
    paper.y += _LINE
