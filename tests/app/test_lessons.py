import re

import pytest
from talk import Talk

from perceptron_app import lessons
from perceptron_app.session.card import check_card
from perceptron_app.text.i18n import LANGUAGES
from perceptron_app.text.typesetting import typeset
from perceptron_core import InputError

OWN = """title.en = "Mine"
[[cards]]
link = "http://localhost:8501/?preset=book&lens=proof"
text.en = "k = <<updates>>, at most <<bound>>"
"""


def card_text(query):
    talk = Talk(query)
    text = re.sub(
        r"<<(\w+)>>", lambda it: talk.payload["facts"][it[1]], talk.message["card"]["html"]
    )
    return re.sub("<.*?>", "", text)


@pytest.fixture
def own_lesson(tmp_path, monkeypatch):
    def use(text):
        (tmp_path / "9-mine.toml").write_text(text, encoding="utf-8-sig")
        lessons.read_lesson(tmp_path / "9-mine.toml", check_card)
        lessons.all_lessons.cache_clear()

    monkeypatch.setenv(lessons.FOLDER_VARIABLE, str(tmp_path))
    yield use
    lessons.all_lessons.cache_clear()


def test_quoted_numbers_come_from_the_core():
    assert "α=(2, 0, 5)" in card_text("lesson=dual&card=2")
    assert "w=(0.5, 0.5), b=−1.5" in card_text("lesson=order&card=3&eta=0.5")


def test_a_typed_key_changes_only_that_of_a_card():
    plain, changed = (Talk(f"lesson=novikoff&card=2{more}") for more in ("", "&eta=0.5&from=a?b"))
    assert (changed.settings.eta, changed.message["cue"]["step"]) == (0.5, 1)
    assert (changed.visitor.lens, changed.visitor.view) == (plain.visitor.lens, plain.visitor.view)


def test_new_data_opens_at_its_start_while_later_steps_are_hidden():
    assert Talk("preset=book&ahead=0").use("preset", "schoolyard")["cue"]["step"] == 0


def test_going_back_to_other_points_can_be_undone():
    talk = Talk()
    talk.send("add", x=[2, 3.5], label=1)
    talk.send("go back", query="preset=xor")
    assert talk.rows[0] == [0, 0, -1]
    talk.send("undo")
    assert talk.rows[-1] == [2, 3.5, 1]


def test_the_labs_own_cards_pass_a_teachers_checks():
    for lesson in lessons.all_lessons().values():
        for card in lesson.cards:
            check_card(card)


def test_every_question_has_an_answer_and_every_lesson_a_recap():
    for name, lesson in lessons.all_lessons().items():
        assert lesson.cards[-1].text["en"].startswith("**Recap"), name
        for card in lesson.cards:
            assert card.answer or "?" not in card.text["en"], card.text["en"]
            assert set(card.text) == set(card.answer or card.text) == set(LANGUAGES)


def test_a_card_keeps_to_the_book_that_it_was_written_for():
    talk = Talk("lesson=example&textbook=hagan")
    assert talk.settings.textbook == "li-hang"
    assert "its own textbook" in talk.notice


def test_a_card_that_offers_the_data_menu_goes_on_after_a_choice(own_lesson):
    own_lesson(OWN + 'controls = ["preset"]')
    talk = Talk("lesson=mine")
    assert talk.use("preset", "and")["card"]["place"] == "1/1"
    assert talk.payload["facts"] == {"updates": "18", "bound": "51"}
    talk.use("reset")
    assert talk.payload["facts"] == {"updates": "7", "bound": "117"}


def test_a_card_hides_what_it_does_not_ask_for(own_lesson):
    own_lesson(OWN.replace("[[", 'hide = ["line", "arrow"]\n[[') + 'show = ["arrow", "meter"]')
    assert Talk("lesson=mine").message["card"]["hidden"] == ["line", "sidebar", "tabs", "tools"]


def test_punctuation_stays_with_its_formula():
    for formula in ("$b$", "$w+1$"):
        assert re.search(r'"pl-together"><span.*</span>\.</span>', typeset(f"Add {formula}."))


def test_a_teachers_folder_adds_lessons(own_lesson):
    own_lesson(OWN)
    assert card_text("lesson=mine&lang=zh").strip() == "k = 7, at most 117"


@pytest.mark.parametrize(
    ("link", "lens"),
    [
        ("lens=trial&trial=1,1,-3&preset=book", "trial"),
        ("lens=choose&picks=0&preset=book", "choose"),
        ("exercise=7", "practice"),
        ("step=2&lesson=dual&card=2&lens=dual&v=1&preset=and&embed=true", "dual"),
    ],
)
def test_a_card_takes_any_link_and_its_address_opens_it_again(own_lesson, link, lens):
    own_lesson(OWN.replace("preset=book&lens=proof", link))
    talk = Talk("lesson=mine")
    again = Talk(talk.message["address"])
    for each in (talk, again):
        assert (each.message["lens"], each.message["card"]["title"]) == (lens, "Mine · 1/1")
    assert (again.rows, again.visitor.lens) == (talk.rows, talk.visitor.lens)
    talk.use("leave")
    assert (len(talk.rows), talk.message["card"], talk.message["ahead"]) == (3, None, True)


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (("<<bound>>", "<<period>>"), "Card 1: .*no “period”"),
        (("<<bound>>", "<< bond >>"), "Card 1: .*no “bond”"),
        (("lens=", "lense="), "Card 1: .*no key “lense”"),
        (("=proof", "=prof"), "Card 1: .*no lens “prof”"),
        (("text.en", "txt.en"), "Card 1: .*no key “txt”"),
        (("text.en", 'controls = ["sigma"]\ntext.en'), "Card 1: .*no control “sigma”"),
        (("preset=book", "preset=boo"), "no preset"),
        (("title.en", "name.en"), "“title” is missing"),
        (('"Mine"', "Mine"), "line 1"),
        (("k = <", "$x^$ <"), "formula “x\\^”"),
    ],
)
def test_a_broken_lesson_names_its_file_and_fault(tmp_path, change, cause):
    (tmp_path / "mine.toml").write_text(OWN.replace(*change))
    with pytest.raises(InputError, match=f"mine.toml.*{cause}"):
        lessons.read_lesson(tmp_path / "mine.toml", check_card)


def test_a_teachers_text_cannot_become_markup():
    html = typeset(r"<script>x</script> $a<b \text{<i>}$ [c](javascript:d) **e**")
    assert "<script" not in html
    assert "<i>" not in html
    assert "href" not in html
    assert "<mo>&lt;</mo>" in html
    assert "<strong>e</strong>" in html
