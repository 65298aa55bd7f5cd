from playwright.sync_api import expect


def test_slider_buttons_keys_and_play_never_call_the_server(visit):
    lab = visit()
    lab.sent.clear()
    lab.page.get_by_role("slider", name="Step").fill("2")
    lab.shows(step=2)
    for name, step in (("Forward", 3), ("First", 0), ("Last", 7), ("Back", 6)):
        lab.press(name)
        lab.shows(step=step)
    keys = {"Home": 0, "ArrowRight": 1, "PageDown": 2, "End": 7, "ArrowLeft": 6, "PageUp": 5}
    for key, step in keys.items():
        lab.page.keyboard.press(key)
        lab.shows(step=step)
    lab.page.keyboard.press("Space")
    lab.shows(step=7)
    expect(lab.button("Play")).to_be_visible()
    assert lab.sent == []


def test_steps_show_the_books_arithmetic_and_table(visit):
    lab = visit("preset=book&step=2")
    for line in (
        "y(w·x + b) = −1×(3×1 + 3×1 + 1) = −7 ≤ 0",
        "(3, 3) + 1×(−1)×(1, 1) = (2, 2)",
        "b ← b + ηy = 1 + 1×(−1) = 0",
    ):
        expect(lab.working).to_contain_text(line)
    lab.lens.get_by_text("3x₁ + 3x₂ − 1").click()
    lab.shows(step=5)
    expect(lab.page.get_by_test_id("live")).to_contain_text("Step 5 of 7")


def test_playback_loops_a_cycle(visit):
    lab = visit("preset=xor")
    expect(lab.verdict).to_contain_text("period 4")
    lab.page.get_by_label("Speed").select_option("5")
    lab.press("Play")
    for step in (2, 4, 1, 3):
        lab.page.wait_for_selector(f"[data-step='{step}']")
    expect(lab.button("Pause")).to_be_visible()


def test_ten_thousand_rows_stay_light(visit):
    lab = visit("preset=noisy&size=3000")
    lab.shows(updates=10_000)
    expect(lab.lens.locator(".pl-current")).to_contain_text("10000")
    assert lab.lens.get_by_role("row").count() < 40
