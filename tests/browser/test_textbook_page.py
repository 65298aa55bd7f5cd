"""Other courses' conventions, every visit, batch mode and prediction, as the page shows them."""

from playwright.sync_api import expect


def test_one_menu_sets_the_rule_and_its_symbols(visit):
    lab = visit()
    lab.page.get_by_text("Your textbook").click()
    lab.choose("Textbook", "Hagan")
    lab.press("Open its worked example")
    lab.shows(points=4, updates=3)
    lab.press("First")
    lab.shows(wrong=2)
    assert lab.shade(0, 0.5) == 1  # at w = 0 every score is 0, which gives 1
    lab.press("Forward")
    for line in (
        "p = (2, 2), t = 0",
        "w·p + b = 0×2 + 0×2 + 0 = 0 ⇒ a = 1",
        "w ← w + (t − a)p = (0, 0) + (0 − 1)×(2, 2) = (−2, −2)",
    ):
        expect(lab.working).to_contain_text(line)
    expect(lab.button("0")).to_be_visible()
    expect(lab.page.get_by_text("A score of 0 is")).to_have_count(0)
    lab.choose("Textbook", "Custom")
    lab.choose("A score of 0 is", "The negative class")
    assert lab.scene().settings.tie == "negative"


def test_the_timeline_can_stop_at_every_visit(visit):
    lab = visit("preset=book&step=1")
    lab.page.get_by_label("Stop at every point").check()
    lab.settle().press("Forward")
    lab.shows(step=1)
    for text in ("Epoch 1, point 2", "= 22 > 0", "Right, so no change."):
        expect(lab.working).to_contain_text(text)
    lab.press("Forward")
    lab.shows(step=2)
    expect(lab.lens.locator(".pl-current")).to_have_text("13−17✗(2, 2)0")
    expect(lab.lens.locator(".pl-epochs")).to_have_attribute("data-counts", "2,1,1,2,1,0")
    expect(lab.reload().page.locator(".pl-epoch-marks i")).to_have_count(6)
    expect(lab.page.get_by_role("slider", name="Step")).to_have_attribute("max", "18")


def test_batch_mode_shows_the_sum_of_the_mistakes(visit):
    lab = visit("preset=book&order=batch&step=1")
    for line in ("every mistake: 1, 2, 3", "(3, 3) + (4, 3) − (1, 1) = (6, 5)", "w ← w + ηΣyx"):
        expect(lab.working).to_contain_text(line)
    expect(lab.verdict).to_contain_text("k = 1, mistakes: 3")
    for name in ("Proof", "Loss", "Oscillation", "Weights", "Dual"):
        lab.tab(name)
    expect(lab.lens.locator(".pl-current")).to_contain_text("(1, 1, 1)")


def test_the_probe_follows_the_step_and_a_test_file_gets_its_error(visit):
    lab = visit()
    lab.choose("Lessons and activities", "Predict new points")
    expect(lab.lens).to_have_attribute("data-lens", "predict")
    lab.click(0.1, 0.2)
    for line in ("w·x + b = −2.7", "Predicted class: −1", "1.9092"):
        expect(lab.working).to_contain_text(line)
    lab.page.get_by_role("slider", name="Step").fill("1")
    expect(lab.working).to_contain_text("w·x + b = 1.9")
    lab.press("Load a test file…")
    expect(lab.dialog).to_be_visible()
    lab.upload(b"x1,x2,y\n2,2,1\n0,1,-1\n1,2,-1\n2.5,0,-1\n")
    lab.press("Use this data")
    errors = lab.page.get_by_test_id("errors").get_by_role("row").filter(has_text="Test error")
    expect(errors.get_by_role("cell").first).to_have_text("25.0%")
    lab.shows(points=3)
