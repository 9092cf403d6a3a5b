from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from threading import Barrier

from leafgui.core.cached import cached_property


@dataclass(frozen=True)
class Meeting:
    barrier: Barrier

    @cached_property
    def place(self):
        return self.barrier.wait(timeout=10)


def test_two_instances_are_worked_out_at_once_and_only_once():
    barrier = Barrier(2)
    both = Meeting(barrier), Meeting(barrier)
    with ThreadPoolExecutor(2) as pool:
        places = list(pool.map(lambda each: each.place, both))
    assert sorted(places) == [0, 1]
    assert [each.place for each in both] == places
