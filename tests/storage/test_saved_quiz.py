from leafgui.storage.quiz.saved import SavedQuiz
from tests.quizzes import made_up, played


def test_answers_are_saved_again_if_their_file_is_lost():
    quiz = made_up(2)
    saved, sheet = SavedQuiz.create(quiz), played(quiz)
    (saved.folder / "sheets.json").unlink()
    saved.write_sheets(quiz, [sheet])
    assert saved.read()[1] == (sheet,)
