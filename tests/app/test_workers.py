"""However heavy some visitors are, the others' work gets done."""

import os
import time
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path

import psutil
import pytest
from talk import Talk

from perceptron_app.hosts.streamlit import workers
from perceptron_app.hosts.streamlit.workers import Scheduler
from perceptron_app.scene.links import read_link
from perceptron_core import InputError
from perceptron_core.support.deadline import checkpoint


class Left(Exception):
    pass


def endless(folder: Path):
    """Work that lasts until the folder has a file "stop". Each process signs its number there."""

    def work():  # nested, so that it is pickled whole
        (folder / str(os.getpid())).touch()
        while not (folder / "stop").exists():
            checkpoint()
            time.sleep(0)
        return os.getpid()

    return work


def workers_in(folder: Path):
    return {int(path.name) for path in folder.glob("[0-9]*")} - {os.getpid()}


def test_quick_work_stays_in_the_process_and_big_work_never_does():
    assert Scheduler().run(os.getpid) == os.getpid()
    assert Scheduler().run(os.getpid, big=True) != os.getpid()


def test_endless_visitors_share_the_workers_and_hold_up_no_quick_work(tmp_path):
    crowd = workers.WORKERS + 2
    with ThreadPoolExecutor(crowd) as visitors:
        try:
            heavy = [visitors.submit(Scheduler().run, endless(tmp_path)) for _ in range(crowd)]
            while len(workers_in(tmp_path)) < workers.WORKERS:
                assert not any(each.done() for each in heavy)
                time.sleep(0.01)
            assert Scheduler().run(partial(abs, -3)) == 3
            assert not any(each.done() for each in heavy)
        finally:
            (tmp_path / "stop").touch()
    assert len({each.result() for each in heavy} - {os.getpid()}) == workers.WORKERS


def test_a_departed_visitors_work_is_killed_and_its_worker_serves_again(tmp_path):
    def stop_if_gone():
        if workers_in(tmp_path):
            raise Left

    with pytest.raises(Left):
        Scheduler().run(endless(tmp_path), stop_if_gone=stop_if_gone)
    (worker,) = workers_in(tmp_path)
    assert not psutil.pid_exists(worker)
    assert Scheduler().run(partial(abs, -3), big=True) == 3


def test_what_was_slow_last_time_is_not_tried_in_the_process_again(tmp_path):
    def work():
        (tmp_path / str(os.getpid())).touch()
        began = time.thread_time()
        while time.thread_time() < began + 2 * workers.MOMENT:
            checkpoint()

    scheduler, signed_here = Scheduler(), tmp_path / str(os.getpid())
    scheduler.run(work)
    signed_here.unlink()
    scheduler.run(work)
    assert not signed_here.exists()


def test_even_a_workers_time_ends(tmp_path, monkeypatch):
    monkeypatch.setattr(workers, "LONGEST", 0.01)
    with pytest.raises(InputError, match="too long"):
        Scheduler().run(endless(tmp_path))


@pytest.mark.parametrize(
    ("link", "is_heavy"),
    [("preset=book", False), ("preset=many&size=2000&kernel=rbf&max_updates=0", True)],
)
def test_a_run_with_no_updates_but_a_long_margin_search_goes_to_a_worker(link, is_heavy):
    page = Talk().visitor.page._replace(scene=read_link(link).scene)

    def work():
        page.payload()
        return os.getpid()

    assert (Scheduler().run(work) != os.getpid()) == is_heavy


def test_a_worker_that_dies_on_the_first_load_leaves_the_points_and_a_reason():
    scheduler, dying = Scheduler(), [True]

    def compute(work, big=False):
        if work.func.__name__ == "payload" and dying:
            return scheduler.run(partial(os._exit, dying.pop()), big=True)
        return scheduler.run(work, big=True)

    talk = Talk(compute=compute)
    assert (talk.payload["run"], len(talk.payload["points"]["y"])) == (None, 3)
    assert "short of memory" in talk.notice
    talk.send("go on")
    assert len(talk.payload["run"]["picks"]) == 7
