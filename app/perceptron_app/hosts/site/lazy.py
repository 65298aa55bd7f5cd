"""In the browser, unpacks a module's archive when the module is first imported."""

import sys
from collections.abc import Callable, Sequence
from importlib.machinery import ModuleSpec, PathFinder


class DownloadError(ImportError):
    """The package could not be fetched. Importing it again tries again."""


class _Finder:
    def __init__(self, archives: dict[str, str], unpack: Callable[[str], None]) -> None:
        self._archives, self._unpack = archives, unpack

    def find_spec(
        self, name: str, path: Sequence[str] | None, target: object = None
    ) -> ModuleSpec | None:
        if name not in self._archives:
            return None
        try:
            self._unpack(self._archives[name])
        except MemoryError:
            raise
        except Exception as error:
            raise DownloadError(f"Could not download {name}: {error}", name=name) from error
        # Not PathFinder.invalidate_caches(), which takes its time importing importlib.metadata.
        sys.path_importer_cache.clear()
        return PathFinder.find_spec(name, path)


def install(archives: dict[str, str], unpack: Callable[[str], None]) -> None:
    """`archives` names the archive of each module; `unpack` puts one on the path."""
    sys.meta_path.append(_Finder(archives, unpack))  # last, so it is asked only for what is missing
