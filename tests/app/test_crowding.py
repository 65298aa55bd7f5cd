"""What the server does for a class while others ask for much."""

import asyncio
import time
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from threading import Event
from types import SimpleNamespace

import pytest
from streamlit.runtime import Runtime, RuntimeConfig
from streamlit.runtime.memory_media_file_storage import MemoryMediaFileStorage
from streamlit.runtime.memory_uploaded_file_manager import MemoryUploadedFileManager

from perceptron_app.hosts.streamlit import internals, workers
from perceptron_core.support.deadline import checkpoint


def test_quick_work_does_not_wait_for_work_of_a_moment(monkeypatch):
    monkeypatch.setattr(workers, "MOMENT", 600)
    begun, stop = Event(), Event()

    def spin():
        begun.set()
        while not stop.is_set():
            checkpoint()
            time.sleep(0)

    with ThreadPoolExecutor(2) as visitors:
        try:
            slow = visitors.submit(workers.Scheduler(), spin)
            begun.wait()
            assert visitors.submit(workers.Scheduler(), partial(abs, -3)).result(60) == 3
            assert not slow.done()
        finally:
            stop.set()


@pytest.mark.parametrize(("crowded_from", "closed"), [(0, ["just left"]), (1e15, [])])
def test_a_departed_visitor_is_waited_for_unless_memory_is_short(monkeypatch, crowded_from, closed):
    parts = RuntimeConfig("page.py", MemoryMediaFileStorage("/"), MemoryUploadedFileManager("/"))
    monkeypatch.setattr(Runtime, "_instance", None)
    storage, shut, looks = Runtime(parts)._session_mgr._session_storage, [], iter(range(2))
    session = SimpleNamespace(id="just left", shutdown=partial(shut.append, "just left"))
    session._session_state, session._fragment_storage = {"scene": "big"}, {"player": "big"}
    storage.save(SimpleNamespace(session=session))

    async def sleep(_):
        if next(looks, None) is None:
            raise TimeoutError

    monkeypatch.setattr(internals, "_CROWDED_BYTES", crowded_from)
    monkeypatch.setattr(internals, "asyncio", SimpleNamespace(sleep=sleep))
    with pytest.raises(TimeoutError):
        asyncio.run(internals.give_memory_back())
    assert shut == closed
    assert [len(session._session_state), len(session._fragment_storage)] == [1 - len(closed)] * 2
