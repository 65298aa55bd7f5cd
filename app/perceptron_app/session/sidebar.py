"""The sidebar as data: the points, the activity, the algorithm and the language."""

import re
from dataclasses import replace
from typing import Any

from perceptron_app.activities import ACTIVITIES
from perceptron_app.controls import Control, button, menu, row
from perceptron_app.lessons import all_lessons
from perceptron_app.lessons.card import in_language
from perceptron_app.limits import MAX_GENERATED, MAX_SEED
from perceptron_app.results.notation import notation_of
from perceptron_app.scene.presets import (
    MIN_SIZE,
    PRESETS,
    UNLISTED,
    Fixed,
    points_of,
    source_of,
)
from perceptron_app.scene.settings import ABOUT, Settings
from perceptron_app.scene.textbooks import TEXTBOOKS
from perceptron_app.session.algorithm import algorithm_menu
from perceptron_app.session.places import open_card
from perceptron_app.session.visitor import Visitor
from perceptron_app.tables import parse_number
from perceptron_app.text.i18n import LANGUAGES, Translator
from perceptron_app.text.notation import plain
from perceptron_core.relatives import settings_of_rule

_LESSON = "lesson:"


def sidebar(visitor: Visitor) -> list[Control]:
    def speak(code: str) -> None:
        visitor.set_view(lang=code)

    language = menu("language", "Language / 语言", visitor.t.language, speak, LANGUAGES)
    is_fixed = visitor.lens.locks  # an exercise's data and settings cannot be changed
    return [
        *([] if is_fixed else _data(visitor)),
        _activity(visitor),
        *visitor.lens.controls(visitor),
        *([] if is_fixed else _algorithm(visitor)),
        replace(language, kind="radio", look="unlabelled"),
    ]


def _data(visitor: Visitor) -> list[Control]:
    t, source = visitor.t, visitor.scene.source

    def use(name: str, **given: object) -> None:
        if name in PRESETS:
            chosen = source_of(name, **given or {"draw": getattr(PRESETS[name], "menu_draw", 0)})
            visitor.use_data(points_of(chosen), chosen)

    def knob(kind: Any, name: str, label: str, *bounds: Any) -> Control:
        assert source
        now = source.model_dump(exclude={"preset"})
        return Control(
            kind,
            name,
            label,
            now[name],
            lambda value: use(source.preset, **now | {name: value}),
            bounds=bounds,
        )

    titles = {} if source else {"own": t("Your points")}
    hidden = UNLISTED - {source.preset if source else ""}
    titles |= {name: t(preset.title) for name, preset in PRESETS.items() if name not in hidden}
    controls = [menu("preset", t("Data"), source.preset if source else "own", use, titles)]
    preset = PRESETS[source.preset] if source else None
    if isinstance(preset, Fixed) and preset.credit:
        controls.append(Control("note", "credit", t(preset.credit)))
    elif preset and not isinstance(preset, Fixed):
        controls += [
            row(
                knob("number", "size", t("Size"), MIN_SIZE, MAX_GENERATED, 10),
                knob("number", "draw", t("Data seed"), 0, MAX_SEED, 1),
            ),
            knob("slider", "amount", t(preset.amount_title), 0, preset.most, 0.01),
        ]
    return [*controls, button("import", t("Use your own data…"), visitor.ask_for_data)]


def lesson_titles(t: Translator) -> dict[str, str]:
    return {
        name: f"{number}. {in_language(lesson.title, t.language)}"
        for number, (name, lesson) in enumerate(all_lessons().items(), 1)
    }


def _activity(visitor: Visitor) -> Control:
    t, view = visitor.t, visitor.view
    titles = {"free": t("Free play")}
    titles |= {_LESSON + name: title for name, title in lesson_titles(t).items()}
    titles |= {name: t(activity.title) for name, activity in ACTIVITIES.items()}

    def start(choice: str) -> None:
        if choice.startswith(_LESSON):
            open_card(visitor, choice.removeprefix(_LESSON), 1)
        else:
            visitor.give_back()
            visitor.open_lens(choice)

    current = _LESSON + view.lesson if view.lesson else "free" if visitor.lens.tab else view.lens
    return menu("activity", t("Lessons and activities"), current, start, titles)


def _algorithm(visitor: Visitor) -> list[Control]:
    t, settings = visitor.t, visitor.scene.settings
    beside_menu, of_textbook, others = [], [], []
    for name, about in ABOUT.items():
        owner = about.needs[0] if about.needs else name
        if not about.control:
            continue
        if owner in ("kernel", "rule"):
            if not settings.is_idle(name):
                beside_menu.append(_setting(visitor, name))
        elif owner == "textbook":
            if not settings.is_idle(name):
                of_textbook.append(_setting(visitor, name))
        elif name in settings_of_rule(settings.rule):
            others.append(_setting(visitor, name))

    if example := TEXTBOOKS[settings.textbook].example:

        def open_example() -> None:
            source = source_of(example)
            visitor.use_data(points_of(source), source, example=True)

        of_textbook.append(button("example", t("Open its worked example"), open_example))
    return [
        algorithm_menu(visitor),
        *([row(*beside_menu)] if beside_menu else []),
        Control("fold", "settings", t("η, order and start"), parts=tuple(others)),
        Control("fold", "conventions", t("Your textbook"), parts=tuple(of_textbook)),
    ]


def _setting(visitor: Visitor, name: str) -> Control:
    t, settings, about = visitor.t, visitor.scene.settings, ABOUT[name]
    value, field = getattr(settings, name), Settings.model_fields[name]
    notation = notation_of(settings)

    def control(kind: Any, shown: Any, read: Any = lambda given: given, **more: Any) -> Control:
        return Control(
            kind,
            name,
            t(about.label, b=notation.symbols.b, rate=notation.symbols.rate or "η"),
            shown,
            lambda given: visitor.set(**{name: read(given)}),
            look="disabled" if settings.is_idle(name) else "plain",
            **more,
        )

    if about.titles:
        return control("menu", value, options=tuple((k, t(v)) for k, v in about.titles.items()))
    if field.annotation is bool:
        return control("switch", value)
    if field.annotation is int:
        ends = {
            end: getattr(it, end)
            for it in field.metadata
            for end in ("ge", "le")
            if hasattr(it, end)
        }
        return control("number", value, bounds=(ends["ge"], ends["le"], 1))
    if field.annotation is float:
        return control("text", plain(value), parse_number)
    if field.annotation == int | None:
        return control(
            "text",
            "" if value is None else str(value),
            lambda text: parse_number(text) if text.strip() else None,
        )

    def as_written(weights: tuple[float, ...] | None) -> tuple[float, ...] | None:
        """Both ways between b and a threshold that stands for −b."""
        has_b = weights and len(weights) > visitor.scene.points.width
        return (*weights[:-1], notation.sign * weights[-1]) if weights and has_b else weights

    zeros = ", ".join("0" * (visitor.scene.points.width + 1))
    return control(
        "text",
        ", ".join(map(plain, as_written(value) or ())),
        lambda text: as_written(_vector(text)),
        placeholder=zeros,
    )


def _vector(text: str) -> tuple[float, ...] | None:
    """Commas separate, unless semicolons do; then a comma is a decimal point."""
    cells = re.split(
        r"[;；]" if re.search(r"[;；]", text) else r"[\s,，、]+", re.sub(r"[][()（）]", " ", text)
    )
    values = tuple(parse_number(cell) for cell in cells if cell.strip())
    return values if any(values) else None
