"""The lab where lecturers put it: on hosts that have their own ways, and in frames."""

import shutil
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread

import pytest
from playwright.sync_api import expect

from benchmarks.harness import build_site

LESSON = """title.en = "Mine"
[[cards]]
link = "preset=and"
text.en = "The gate takes <<updates>>"
"""
IS_KEPT_OFFLINE = """async (folder) => {
  const isOnly = (names) => names.length === 1 && names[0].endsWith(folder);
  while (!(navigator.serviceWorker.controller && isOnly(await caches.keys())))
    await new Promise(requestAnimationFrame);
}"""


class PlainHost(SimpleHTTPRequestHandler):
    def log_message(self, *_):
        pass


class RedirectingHost(PlainHost):
    """Sends index.html on to its folder, as Cloudflare Pages and Netlify do."""

    def do_GET(self):
        if "/index.html" not in self.path:
            return super().do_GET()
        self.send_response(308)
        self.send_header("Location", self.path.replace("/index.html", "/"))
        return self.end_headers()


class TextHost(PlainHost):
    def guess_type(self, path):
        return "text/plain" if path.endswith(".js") else super().guess_type(path)


class StrictTextHost(TextHost):
    def end_headers(self):
        self.send_header("X-Content-Type-Options", "nosniff")
        super().end_headers()


@contextmanager
def serving(folder, host=PlainHost):
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(host, directory=folder)) as server:
        Thread(target=server.serve_forever, args=(0.02,)).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}/"
        finally:
            server.shutdown()


def wait_until_kept_offline(lab, site):
    (folder,) = site.glob("lab-*")
    lab.page.evaluate(IS_KEPT_OFFLINE, folder.name)


@pytest.mark.site
def test_a_host_that_redirects_lets_a_visitor_return_online_and_offline(visit, built_site):
    with serving(built_site, RedirectingHost) as url:
        lab = visit(url=f"{url}index.html?preset=book")
        wait_until_kept_offline(lab, built_site)
        lab.open(f"{url}index.html?preset=xor").shows(points=4)
    lab.open(f"{url}index.html?preset=or&eta=0.5").shows(updates=9)


@pytest.mark.site
def test_a_rebuild_leaves_open_tabs_working_and_is_kept_for_offline_use(
    visit, built_site, tmp_path
):
    site, lessons = shutil.copytree(built_site, tmp_path / "site"), tmp_path / "lessons"
    lessons.mkdir()
    (lessons / "9-mine.toml").write_text(LESSON)
    with serving(site) as url:
        returning = visit(url=f"{url}?preset=book")
        wait_until_kept_offline(returning, site)
        # As on plain http, where there are no service workers.
        left_open = visit(url=f"{url}?preset=book", service_workers="block")
        build_site(site, "--lessons", str(lessons))

        assert left_open.download("Offline player (HTML)").startswith(b"<!doctype html>")
        expect(left_open.page.get_by_alt_text("QR code of the link")).to_be_visible()
        left_open.press("Close")
        left_open.upload(b"1,1\n2,-1")
        expect(left_open.dialog).to_contain_text("2 points")

        expect(returning.open(f"{url}?lesson=mine").card).to_contain_text("The gate takes 18")
        wait_until_kept_offline(returning, site)
    expect(returning.open(f"{url}?lesson=mine&preset=or").card).to_contain_text("The gate takes 9")


@pytest.mark.site
@pytest.mark.parametrize("host", [TextHost, StrictTextHost])
def test_a_wrong_mime_type_is_named(visit, built_site, host):
    with serving(built_site, host) as url:
        lab = visit(url=url, wait=False)
        expect(lab.page.get_by_text("must send its .js files as text/javascript")).to_be_visible()
    lab.forgive("MIME")


@pytest.mark.site
def test_opened_as_a_file_it_says_so_in_the_visitors_language(visit, built_site):
    lab = visit(url=(built_site / "index.html").as_uri(), wait=False, locale="zh-CN")
    expect(lab.page.get_by_role("alert")).to_contain_text("磁盘上的文件")
    lab.forgive("Fetch API cannot load|CORS|net::")


@pytest.mark.site
def test_a_missing_file_is_not_blamed_on_the_connection(visit):
    def lose_worker(page):
        page.context.route("**/worker.js", lambda route: route.fulfill(status=404))

    lab = visit(before=lose_worker, wait=False)
    expect(lab.status).to_contain_text("may have been updated")
    lab.forgive("404")


@pytest.mark.site
@pytest.mark.parametrize("sandbox", ["", "allow-scripts"])
def test_a_sandboxed_frame_names_the_permission_that_it_lacks(visit, server, tmp_path, sandbox):
    (tmp_path / "index.html").write_text(f'<iframe sandbox="{sandbox}" src="{server.url}">')
    with serving(tmp_path) as course:
        lab = visit(url=course, wait=False)
        frame = lab.page.frame_locator("iframe")
        expect(frame.locator("p").first).to_contain_text("allow-same-origin")
        expect(frame.locator("p").first).to_be_visible()
    lab.forgive("CORS|net::|sandboxed|404")


@pytest.mark.hosts
def test_embed_code_opens_at_the_step_on_show_and_frames_keep_their_own_work(visit, tmp_path):
    lab = visit("preset=book")
    lab.press("Back")
    lab.press("Share")
    lab.press("Copy embed code")
    code = lab.page.get_by_label("Link", exact=True).input_value()
    # With the permissions that docs/hosting.md asks of a platform that sandboxes its frames.
    sandbox = 'sandbox="allow-scripts allow-same-origin allow-downloads allow-forms"'
    bare = code.replace("?", "?panels=stage&amp;").replace("<iframe", f"<iframe {sandbox}")
    (tmp_path / "index.html").write_text(f'<link rel="icon" href="data:,">{bare}{code}')

    with serving(tmp_path) as course:
        lab.page.goto(course)
        frames = [lab.page.frame_locator("iframe").nth(n) for n in (0, 1)]
        first, second = (frame.get_by_test_id("stage") for frame in frames)
        for stage in (first, second):
            expect(stage).to_have_attribute("data-step", "6")
        first.click(position={"x": 500, "y": 80})
        expect(first).to_have_attribute("data-points", "4")
        lab.page.reload()
        expect(first).to_have_attribute("data-points", "4")
        expect(second).to_have_attribute("data-points", "3")
        expect(frames[0].get_by_test_id("status")).to_have_text("")
        frames[0].get_by_role("button", name="Undo").click()
        expect(first).to_have_attribute("data-points", "3")
