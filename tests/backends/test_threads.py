"""The number of threads follows the cores that are free. `benchmarks/busy.py` times the gain."""

import itertools

import pytest

from harmtrack.backends import threads
from tests.backends.reference import REQUESTS, load, responses

pytestmark = pytest.mark.model


@pytest.fixture
def machine(monkeypatch):
    """Call it with the cores that others take, second by second, of a machine that has four."""
    import torch

    def with_load(taken):
        used = itertools.accumulate(taken, initial=0)
        readings = (threads._Reading(at, 4, others) for at, others in enumerate(used))
        monkeypatch.setattr(threads, "_reading", lambda: next(readings))

    for name in threads._CHOSEN_BY:
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setattr(threads, "_WINDOW", -float("inf"))
    monkeypatch.setattr(threads, "quota", lambda: 8)
    before = torch.get_num_threads()
    torch.set_num_threads(4)
    yield with_load
    torch.set_num_threads(before)


def counts(steps):
    import torch

    return [torch.get_num_threads() for _ in threads.fitted(range(steps))], torch.get_num_threads()


def test_threads_leave_the_cores_that_others_take_and_come_back(machine):
    machine([0.1, 0.7, 2, 9, 0])
    assert counts(5) == ([4, 3, 2, 1, 4], 4)


def test_a_containers_quota_is_a_limit_and_the_users_choice_wins(machine, monkeypatch):
    monkeypatch.setattr(threads, "quota", lambda: 1.5)
    machine([0])
    assert counts(1) == ([1], 4)
    monkeypatch.setenv("OMP_NUM_THREADS", "4")
    assert counts(1) == ([4], 4)


@pytest.mark.parametrize(
    ("files", "cores"),
    [
        ({"cpu.max": "150000 100000\n"}, 1.5),
        ({"cpu.max": "max 100000\n"}, float("inf")),
        ({"cpu.cfs_quota_us": "200000\n", "cpu.cfs_period_us": "100000\n"}, 2),
        ({"cpu.cfs_quota_us": "-1\n", "cpu.cfs_period_us": "100000\n"}, float("inf")),
    ],
)
def test_the_quota_of_either_kind_of_control_group(tmp_path, files, cores):
    for name, text in files.items():
        (tmp_path / name).write_text(text)
    assert threads.quota([tmp_path]) == cores


def test_responses_do_not_depend_on_the_threads(machine, tiny_model):
    machine(itertools.repeat(0))
    engine = load(tiny_model)
    steady = responses(engine, REQUESTS)
    machine(itertools.cycle([3, 0, 2]))
    assert responses(engine, REQUESTS) == steady
