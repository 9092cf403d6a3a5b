"""A player's way through a quiz, with going back and putting off."""

from dataclasses import dataclass, replace

from leafgui.core.quiz.contest import AnswerSheet, Quiz


@dataclass(frozen=True)
class QuizTurn:
    """`route` is every leaf, the answered ones first, and `place` is the one in view."""

    route: tuple[int, ...]
    place: int
    put_off: frozenset[int] = frozenset()

    @classmethod
    def resumed(cls, quiz: Quiz, sheet: AnswerSheet) -> "QuizTurn":
        answered = [pick.leaf for pick in sheet.picks]
        return cls(tuple(dict.fromkeys([*answered, *quiz.order(sheet.token)])), len(answered))

    @property
    def leaf(self) -> int:
        return self.route[self.place]

    @property
    def is_last(self) -> bool:
        return self.place == len(self.route) - 1

    @property
    def can_put_off(self) -> bool:
        return not self.is_last and self.leaf not in self.put_off

    def stepped(self, by: int) -> "QuizTurn":
        return replace(self, place=self.place + by)

    def skipped(self) -> "QuizTurn":
        """The leaf in view goes to the end."""
        route = (*self.route[: self.place], *self.route[self.place + 1 :], self.leaf)
        return replace(self, route=route, put_off=self.put_off | {self.leaf})
