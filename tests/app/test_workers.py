"""However heavy some visitors are, the others' work gets done."""

import os
import time
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path

import pytest
from talk import Talk

from perceptron_app.hosts.streamlit import workers
from perceptron_app.hosts.streamlit.workers import Scheduler
from perceptron_app.scene.links import read_link
from perceptron_core import InputError
from perceptron_core.support.deadline import OutOfTime, checkpoint, deadline


def spinner():
    """Work that lasts until a file exists. It is nested, so that it is pickled whole."""

    def spin(folder: Path):
        (folder / str(os.getpid())).touch()
        while not (folder / "stop").exists():
            checkpoint()
        return os.getpid()

    return spin


def test_quick_work_stays_in_the_process_and_big_work_never_does():
    assert Scheduler()(os.getpid) == os.getpid()
    assert Scheduler()(os.getpid, big=True) != os.getpid()


def test_eight_endless_visitors_share_two_workers_and_starve_nobody(tmp_path, monkeypatch):
    monkeypatch.setattr(workers, "SHORT", 0.05)
    monkeypatch.setattr(workers, "MOMENT", 0.01)
    with ThreadPoolExecutor(9) as visitors:
        try:
            heavy = [visitors.submit(Scheduler(), partial(spinner(), tmp_path)) for _ in range(8)]
            while not workers._long_turn.locked() and not any(each.done() for each in heavy):
                time.sleep(0.01)
            for big in (False, True):
                assert visitors.submit(Scheduler(), partial(abs, -3), big).result(120) == 3
            assert not any(each.done() for each in heavy)
        finally:
            (tmp_path / "stop").touch()
    assert len({each.result() for each in heavy}) <= workers.WORKERS
    assert len(list(tmp_path.glob("[0-9]*"))) <= workers.WORKERS + 1


def test_even_the_long_turn_ends(tmp_path, monkeypatch):
    for name in ("MOMENT", "SHORT", "LONG"):
        monkeypatch.setattr(workers, name, 0.01)
    with pytest.raises(InputError, match="too long"):
        Scheduler()(partial(spinner(), tmp_path))


def test_a_short_run_with_a_long_margin_search_is_not_taken_for_light():
    page = Talk("preset=book").visitor.page
    scene = read_link("preset=many&size=2000&kernel=rbf&max_updates=0").scene
    with pytest.raises(OutOfTime), deadline(0):
        page._replace(scene=scene).payload()


def test_a_worker_that_dies_on_the_first_load_leaves_the_points_and_a_reason():
    scheduler, dying = Scheduler(), [True]

    def compute(work, big=False):
        if work.func.__name__ == "payload" and dying:
            return scheduler(partial(os._exit, dying.pop()), True)
        return scheduler(work, True)

    talk = Talk(compute=compute)
    assert (talk.payload["run"], len(talk.payload["points"]["y"])) == (None, 3)
    assert "short of memory" in talk.notice
    talk.send("go on")
    assert len(talk.payload["run"]["picks"]) == 7
