import sys
from pathlib import Path

import pytest
from driver import Visitor
from playwright.sync_api import expect

from benchmarks.harness import Server, build_site, chromium, static_server

expect.set_options(timeout=30_000)


@pytest.fixture(scope="session")
def browser():
    with chromium() as launched:
        yield launched


@pytest.fixture(scope="session")
def bare_host():
    with Server([sys.executable, str(Path(__file__).with_name("bare_host.py"))]) as running:
        yield running


@pytest.fixture(scope="session")
def real_host(pytestconfig, tmp_path_factory):
    if pytestconfig.getoption("--host") == "site":
        root = tmp_path_factory.mktemp("www")
        build_site(root / "course" / "lab")
        starter = static_server(root, "course/lab/")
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


@pytest.fixture
def visit(browser, server):
    """Opens the lab in a fresh browser profile. Any console error, outside request or server
    traceback fails the test."""
    visitors, logged = [], len(server.output())

    def open_lab(query="preset=book", url=None, before=None, wait=True, **options):
        defaults = {"viewport": {"width": 1366, "height": 768}, "reduced_motion": "reduce"}
        visitors.append(Visitor(browser.new_context(**defaults | options).new_page()))
        if before:
            before(visitors[-1].page)
        visitors[-1].page.goto(url or f"{server.url}?{query}")
        return visitors[-1].ready() if wait else visitors[-1]

    yield open_lab
    for visitor in visitors:
        visitor.page.context.close()
    assert [fault for visitor in visitors for fault in visitor.faults] == []
    assert "perceptron" not in "".join(server.output()[logged:].partition("Traceback")[1:])
