import shutil
import sys
from pathlib import Path

import pytest
from driver import Visitor
from playwright.sync_api import expect

from benchmarks.harness import Server, build_site, chromium, static_server

expect.set_options(timeout=30_000)
USUAL = {"viewport": {"width": 1366, "height": 768}, "reduced_motion": "reduce"}


@pytest.fixture(scope="session")
def browser():
    with chromium("--process-per-site") as launched:
        yield launched


@pytest.fixture(scope="session")
def bare_host():
    with Server([sys.executable, str(Path(__file__).with_name("bare_host.py"))]) as running:
        yield running


@pytest.fixture(scope="session")
def built_site(tmp_path_factory):
    """Built as a ZIP and unpacked below a host's top folder, as a course platform would."""
    root = tmp_path_factory.mktemp("www")
    shutil.unpack_archive(build_site(root / "lab.zip"), root / "course" / "lab")
    return root / "course" / "lab"


@pytest.fixture(scope="session")
def real_host(request):
    if request.config.getoption("--host") == "site":
        starter = static_server(request.getfixturevalue("built_site").parents[1], "course/lab/")
    else:
        starter = Server()
    with starter as running:
        yield running


@pytest.fixture
def server(request):
    """A test that is marked with no host is about the player, and needs no real one."""
    marks = {mark.name for mark in request.node.iter_markers()}
    is_about_a_host = marks & {"streamlit", "site", "hosts"}
    return request.getfixturevalue("real_host" if is_about_a_host else "bare_host")


@pytest.fixture(scope="session")
def warm_profile(browser, bare_host):
    """One tab stays open in it, so later ones share its process and its compiled scripts.

    A page opens there in a third of the time that it takes in a new profile.
    """
    profile = browser.new_context(**USUAL)
    profile.new_page().goto(bare_host.url)
    return profile


@pytest.fixture
def visit(request, browser, server, warm_profile):
    """Opens the lab in a new tab, with nothing stored.

    With `fresh=True`, or any of Playwright's options for a context, the tab has a new profile.
    Any console error, outside request or server traceback fails the test.
    """
    visitors, logged = [], len(server.output())
    is_site = request.node.get_closest_marker("site")  # such tests watch its downloads
    keeper = warm_profile.pages[0]

    def open_lab(query="preset=book", url=None, before=None, wait=True, fresh=False, **options):
        viewport = options.pop("viewport", USUAL["viewport"])
        if fresh or is_site or options:
            page = browser.new_context(**USUAL | options | {"viewport": viewport}).new_page()
        else:
            page = warm_profile.new_page()
            page.set_viewport_size(viewport)
        visitors.append(Visitor(page))
        if before:
            before(page)
        page.goto(url or f"{server.url}?{query}")
        return visitors[-1].ready() if wait else visitors[-1]

    yield open_lab
    for profile in {visitor.page.context for visitor in visitors} - {warm_profile}:
        profile.close()
    for page in warm_profile.pages[1:]:
        page.close()
    origin = "/".join(server.url.split("/")[:3])
    devtools = warm_profile.new_cdp_session(keeper)
    stored = {"origin": origin, "storageTypes": "local_storage,indexeddb"}
    devtools.send("Storage.clearDataForOrigin", stored)
    devtools.detach()
    assert [fault for visitor in visitors for fault in visitor.faults] == []
    assert "perceptron" not in "".join(server.output()[logged:].partition("Traceback")[1:])
