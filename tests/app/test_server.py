import asyncio
import gzip
import shutil
import socket
from http.client import HTTPConnection
from types import SimpleNamespace

import psutil
import pytest
import streamlit
from streamlit import config
from websockets.exceptions import InvalidStatus
from websockets.sync.client import connect

from benchmarks.harness import LAB, ROOT, Server, streamlit_run
from benchmarks.hogs import SLOW_LINK
from benchmarks.visitor import Visitor, socket_to
from perceptron_app.cli import main as cli
from perceptron_app.hosts.streamlit import scripts
from perceptron_app.hosts.streamlit import server as lab_server
from perceptron_app.player import assets
from perceptron_app.session import classroom


@pytest.fixture(scope="module", params=["command", "streamlit run", "streamlit run in app/"])
def server(request, tmp_path_factory):
    if request.param == "command":
        starter = Server(LAB)
    elif request.param == "streamlit run":
        starter = Server(streamlit_run("app/streamlit_app.py"))
    else:
        copy = tmp_path_factory.mktemp("unzipped")  # with no top level to find a config in
        shutil.copytree(ROOT / "app", copy / "app", symlinks=True)
        starter = Server(streamlit_run("streamlit_app.py"), cwd=copy / "app")
    with starter as running:
        yield running


def test_it_listens_on_loopback_only(server):
    listening = [each for each in server.process.net_connections() if each.status == "LISTEN"]
    assert [each.laddr.ip for each in listening] == ["127.0.0.1"]


def test_the_config_beside_the_script_is_a_real_copy():
    beside, top = (ROOT / folder / ".streamlit" for folder in ("app", "."))
    assert not any(path.is_symlink() for path in (beside, beside / "config.toml"))
    assert (beside / "config.toml").read_bytes() == (top / "config.toml").read_bytes()


def test_streamlits_own_variables_beat_the_config(monkeypatch):
    used = {}
    monkeypatch.setattr(streamlit.App, "run", lambda _, config: used.update(config))
    monkeypatch.setenv("STREAMLIT_SERVER_DISCONNECTED_SESSION_TTL", "5")
    lab_server.serve({})
    assert "server.disconnectedSessionTTL" not in used
    assert used["server.address"] == "127.0.0.1"


def test_scripts_are_compressed_and_kept_for_ever(server):
    connection = HTTPConnection("127.0.0.1", server.port)
    connection.request("GET", f"/{scripts.paths()[0]}", headers={"Accept-Encoding": "gzip"})
    response = connection.getresponse()
    assert "immutable" in response.headers["Cache-Control"]
    assert gzip.decompress(response.read()) == assets.scripts()[assets.PLOTLY_SCRIPT]


def test_another_sites_page_cannot_open_a_socket(server):
    address = f"ws://127.0.0.1:{server.port}/_stcore/stream"
    with connect(address, origin=server.url.rstrip("/"), proxy=None):
        pass
    with pytest.raises(InvalidStatus, match="403"):
        connect(address, origin="http://localhost:1", proxy=None)
    assert "Refused a connection from a page at 'http://localhost:1'" in server.output()


@pytest.mark.parametrize(
    "option", ["--server.enableCORS=false", "--server.corsAllowedOrigins=http://localhost:1"]
)
def test_streamlits_own_options_let_another_sites_page_in(option):
    *command, port_option = streamlit_run("app/streamlit_app.py")
    with Server([*command, option, port_option]) as server:
        address = f"ws://127.0.0.1:{server.port}/_stcore/stream"
        with connect(address, origin="http://localhost:1", proxy=None):
            pass


def test_streamlit_still_has_every_option_that_we_set(monkeypatch):
    """Some are hidden, such as runner.postScriptGC, and could go without notice."""
    used = {}
    monkeypatch.setattr(streamlit.App, "run", lambda _, config: used.update(config))
    lab_server.serve({})
    assert "runner.postScriptGC" in used
    assert used.keys() - config.get_config_options().keys() == set()


def test_classroom_mode_opens_up_and_gives_out_the_real_networks_address(monkeypatch):
    interfaces = {"lo": "127.0.0.1", "docker0": "172.17.0.1", "wlan0": "192.168.1.20"}
    entries = {
        name: [SimpleNamespace(family=socket.AF_INET, address=address)]
        for name, address in interfaces.items()
    }
    monkeypatch.setattr(psutil, "net_if_addrs", lambda: entries)
    monkeypatch.setattr(
        psutil, "net_if_stats", lambda: dict.fromkeys(entries, SimpleNamespace(isup=True))
    )
    monkeypatch.setattr("os.environ", {})
    served = []
    monkeypatch.setattr(lab_server, "serve", served.append)
    cli.main(["--classroom"])
    assert classroom.reachable("http://localhost:8501/") == ("http://192.168.1.20:8501/", False)
    cli.main([])
    assert classroom.reachable("http://localhost:8501/") == ("http://localhost:8501/", True)
    assert served == [{"server.address": "0.0.0.0"}, {}]


def test_closing_the_tab_ends_its_work_and_the_next_visitor_is_served():
    def busy_workers():
        children = server.process.children(recursive=True)
        return [child for child in children if child.nice() > server.process.nice()]

    async def visit():
        async with socket_to(server.port) as socket:
            arrival = asyncio.create_task(Visitor(socket).arrive(SLOW_LINK))
            while not (busy := busy_workers()):
                assert not arrival.done()
                await asyncio.sleep(0.05)
            arrival.cancel()
        # Left alone, it would finish its run, and then wait half a minute for another.
        assert psutil.wait_procs(busy, timeout=20)[1] == []
        async with socket_to(server.port) as socket:
            visitor = Visitor(socket)
            await visitor.arrive("preset=book")
            assert len(visitor.ids) == 3

    with Server() as server:
        asyncio.run(visit())
        assert "Traceback" not in server.output()
