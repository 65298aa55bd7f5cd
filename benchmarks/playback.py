"""Frames per second while a run plays, in every view."""

from collections.abc import Iterator
from statistics import median

from playwright.sync_api import Page

from benchmarks.browsing import new_page, opened
from benchmarks.harness import Server, chromium
from benchmarks.report import Row

_NOISY = "preset=noisy&size=5000&max_updates=10000"
_SEPARABLE = "preset=narrow&size=5000&amount=0"
_DUAL = "preset=noisy&size=2000"  # the most that the dual form takes
VIEWS = [
    f"{_NOISY}&lens=steps",
    f"{_NOISY}&lens=steps&visits=1",
    f"{_NOISY}&lens=steps&picture=neuron",
    f"{_NOISY}&lens=steps&picture=vectors",
    f"{_NOISY}&lens=steps&picture=code",
    f"{_SEPARABLE}&lens=proof",
    f"{_SEPARABLE}&lens=proof&picture=margin",
    f"{_SEPARABLE}&lens=proof&picture=derivation",
    f"{_NOISY}&lens=loss",
    f"{_NOISY}&lens=loss&picture=distance",
    f"{_NOISY}&lens=loss&picture=losses",
    f"{_NOISY}&lens=oscillation",
    f"{_NOISY}&lens=oscillation&picture=pocket",
    f"{_NOISY}&lens=points",
    f"{_NOISY}&lens=weights&bias=0",
    "preset=many&size=5000&amount=0",
    f"{_DUAL}&lens=dual",
    f"{_DUAL}&lens=dual&picture=alpha",
    f"{_DUAL}&lens=dual&picture=gram",
    "preset=moons&size=200&amount=0.6&kernel=rbf&lens=dual",
    f"{_DUAL}&lens=dual&picture=lift",
    f"{_SEPARABLE}&lens=weights",
    f"{_SEPARABLE}&lens=weights&picture=cone",
    f"{_SEPARABLE}&lens=weights&picture=svm",
    "preset=space&size=5000&amount=0",
]
"""Links, without their `draw`."""

# Frames in which the slider moved, per second. A short run is played again.
_FRAME_RATE = """([play, slider]) => new Promise((done) => {
  let began, frames = 0, last;
  const tick = (now) => {
    began ??= now;
    if (last !== undefined && slider.value !== last) frames++;
    last = slider.value;
    if (play.textContent === "Play") play.click();
    if (now - began < 1500) requestAnimationFrame(tick); else done(frames * 1000 / (now - began));
  };
  requestAnimationFrame(tick);
})"""


def _frame_rate(page: Page) -> float:
    slider = page.get_by_role("slider", name="Step").element_handle()
    # Both speeds move in every frame. The first takes a long run's biggest strides.
    long = int(slider.get_attribute("max") or 0) >= 240
    page.get_by_label("Speed").select_option("0" if long else "60")
    page.wait_for_timeout(500)
    play = page.get_by_role("button", name="Play", exact=True).element_handle()
    play.click()
    page.wait_for_timeout(300)
    return float(page.evaluate(_FRAME_RATE, [play, slider]))


def measure(seed: int) -> Iterator[Row]:
    rates = {}
    with Server() as lab, chromium() as browser:
        page = new_page(browser)
        for view in VIEWS:
            rates[view] = _frame_rate(opened(page, f"{lab.url}?{view}&draw={seed}&step=0"))
    work = f"Playback, the median of {len(VIEWS)} views"
    yield Row(work, f"{median(rates.values()):.0f} fps", None, "60 fps")
    for view in sorted(rates, key=rates.__getitem__)[:3]:
        yield Row(f"One of the three slowest: `{view}`", f"{rates[view]:.0f} fps", None, "60 fps")
