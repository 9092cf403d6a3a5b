"""`leafgui quiz host`, as a process of its own on loopback."""

import csv
import subprocess
import sys
from contextlib import contextmanager

from leafgui.storage.quiz.saved import SavedQuiz
from tests.phones import PATIENCE_S, Pupil
from tests.quizzes import small_collection


class Terminal(subprocess.Popen):
    def read_until(self, words):
        return next(line for line in self.stdout if words in line)

    def type(self, line, expecting):
        print(line, file=self.stdin, flush=True)
        return self.read_until(expecting)


@contextmanager
def hosting(*arguments):
    command = [sys.executable, "-m", "leafgui", "quiz", "host", *map(str, arguments)]
    command += ["--listen", "127.0.0.1:0"]
    with Terminal(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as terminal:
        try:
            yield terminal, terminal.read_until("Join at").split()[-1]
        finally:
            terminal.kill()


def test_a_killed_host_resumes_and_is_played_to_the_end_by_typing(species, tmp_path):
    results = tmp_path / "results.csv"
    collection = small_collection(tmp_path / "trees", species)
    arguments = collection, "--leaves", 2, "--seconds", 600, "--results", results, "--per=answer"
    with hosting(*arguments) as (terminal, address):
        ann = Pupil(address, 1).join("Ann")
        Pupil(address, 2).join("Rude name")
        terminal.type("", "Leaf 1 of 2")
        [saved] = SavedQuiz.all()
        assert ann.answer(0, saved.read()[0].questions[0].truth) == 200
    with hosting(*arguments) as (terminal, resumed):
        assert resumed == address
        terminal.type("remove Rude name", "1 of 1 have answered")
        terminal.type("rename Ann 'Ann B'\nresume", "Enter: Reveal")
        terminal.type("", "The class said")
        assert ann.ask("view")[1]["news"]["title"] == "Right!"
        assert "1 of 1" in terminal.type("\n\nskip", "Ann B")
        print("quit", file=terminal.stdin, flush=True)
        assert terminal.wait(PATIENCE_S) == 0
    rows = csv.DictReader(results.read_text("utf-8-sig").splitlines())
    [hers] = (row for row in rows if row["player"] == "Ann B")
    assert float(hers["seconds"]) >= 0
