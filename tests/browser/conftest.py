import pytest
from driver import Visitor
from playwright.sync_api import expect

from benchmarks.harness import Server, chromium

expect.set_options(timeout=30_000)


@pytest.fixture(scope="session")
def browser():
    with chromium() as launched:
        yield launched


@pytest.fixture(scope="session")
def server():
    with Server() as running:
        yield running


@pytest.fixture
def visit(browser, server):
    """Opens the lab in a fresh browser profile. Any console error, outside request or server
    traceback fails the test."""
    visitors, logged = [], len(server.output())

    def open_lab(query="", url=None, **options):
        defaults = {"viewport": {"width": 1366, "height": 768}, "reduced_motion": "reduce"}
        visitors.append(Visitor(browser.new_context(**defaults | options).new_page()))
        return visitors[-1].open(url or f"{server.url}?{query}")

    yield open_lab
    for visitor in visitors:
        visitor.page.context.close()
    assert [fault for visitor in visitors for fault in visitor.faults] == []
    assert "Traceback" not in server.output()[logged:]
