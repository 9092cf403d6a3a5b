import threading

import pytest

from leafgui.gui.jobs import Jobs


@pytest.fixture
def jobs(qtbot):
    jobs = Jobs()
    yield jobs
    jobs.close()


def park(jobs, purpose, on_done):
    """Holds the worker until the returned event is set."""
    started, release = threading.Event(), threading.Event()
    jobs.submit(purpose, lambda _: (started.set(), release.wait(30)), on_done)
    assert started.wait(30)
    return release


def test_only_the_latest_waiting_request_runs_and_is_answered(jobs, qtbot):
    ran, answers = [], []
    release = park(jobs, "view", answers.append)
    for number in range(5):
        jobs.submit("view", lambda _, n=number: ran.append(n) or n, answers.append)
    with qtbot.waitSignal(jobs.ended):
        release.set()
    assert ran == answers == [4]


def test_work_runs_off_the_gui_thread_and_answers_on_it(jobs, qtbot):
    threads = []
    with qtbot.waitSignal(jobs.ended):
        jobs.submit(
            "x",
            lambda _: threading.get_ident(),
            lambda t: threads.extend([t, threading.get_ident()]),
        )
    assert threads[0] != threads[1] == threading.get_ident()


def test_closing_drops_reads_but_never_writes(jobs):
    done = []

    def until_cancelled(task):
        while True:
            task.check()

    jobs.submit("long", until_cancelled, done.append)
    jobs.submit("read", lambda _: done.append("read"), done.append)
    for number in range(3):
        jobs.write(lambda _, n=number: done.append(n))
    jobs.close()
    assert done == [0, 1, 2]
