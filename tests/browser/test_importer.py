from playwright.sync_api import expect

FLOWERS = b"a,b,c,kind\n1.5,2,7,p\n2.5,5,3,q\n4,1,8,r\n5,0.5,2,p\n7,3,4,q\n6,9,9,r\n"


def features(lab):
    return lab.dialog.locator(".pl-header .pl-feature")


def test_changing_a_class_keeps_the_features_and_the_rest(visit):
    lab = visit()
    lab.upload(FLOWERS)
    lab.dialog.get_by_role("checkbox", name="b", exact=True).uncheck()
    expect(features(lab)).to_have_text(["a", "c"])
    lab.choose("Class −1", "the rest")
    expect(lab.dialog).to_contain_text("6 points")
    lab.choose("Class +1", "r")
    lab.press("Use this data")
    lab.shows(points=6)
    assert lab.rows() == [[1.5, 7, -1], [2.5, 3, -1], [4, 8, 1], [5, 2, -1], [7, 4, -1], [6, 9, 1]]


def test_choosing_the_other_sides_class_swaps_the_two(visit):
    lab = visit()
    lab.upload(FLOWERS)
    lab.choose("Class −1", "r")
    expect(lab.button("Use this data")).to_be_enabled()
    lab.choose("Class +1", "r")
    expect(lab.dialog.get_by_role("combobox", name="Class −1")).to_have_value("p")


def test_two_of_784_columns_can_be_chosen(visit):
    lab = visit()
    rows = [["label", *(f"p{n}" for n in range(784))]]
    rows += [[row % 2, *(row * 1000 + n for n in range(784))] for row in range(3)]
    lab.upload("\n".join(",".join(map(str, row)) for row in rows).encode())
    expect(features(lab)).to_have_count(784)
    lab.press("Untick all")
    expect(features(lab)).to_have_count(0)
    for name in ("p5", "p700"):
        lab.dialog.get_by_label(name, exact=True).check()
    expect(features(lab)).to_have_text(["p5", "p700"])
    lab.press("Tick the usual ones")
    expect(features(lab)).to_have_count(784)


def test_on_a_phone_a_long_summary_leaves_the_menus_in_sight(visit):
    lab = visit()
    lab.upload(b"Title\nid,name,a,kind\n7,A,1.5,p\n8,B,,q\n9,C,3,q\n5,D,4,r\n4,E,5,r\nMean,,2,\n")
    expect(lab.dialog).to_contain_text("left out")
    lab.page.set_viewport_size({"width": 390, "height": 664})
    assert lab.dialog.locator(".pl-confirm").bounding_box()["height"] < 80
    for name in ("Label column", "Class +1", "Class −1"):
        lab.dialog.get_by_role("combobox", name=name).click(trial=True)
