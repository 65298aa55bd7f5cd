"""Gives memory back after visitors leave. Nothing else would, on a server that has gone quiet."""

import asyncio
import ctypes
import gc
import platform

from streamlit.runtime import Runtime

_EVERY_SECONDS = 15


def count_sessions() -> int:
    """Listing them is also what makes Streamlit drop the expired ones."""
    return len(Runtime.instance()._session_mgr.list_sessions())


async def tidy_for_ever() -> None:
    before = 0
    while True:
        await asyncio.sleep(_EVERY_SECONDS)
        if (now := count_sessions()) < before:
            gc.collect()
            if platform.libc_ver()[0] == "glibc":  # it keeps freed memory unless asked
                ctypes.CDLL(None).malloc_trim(0)
        before = now
