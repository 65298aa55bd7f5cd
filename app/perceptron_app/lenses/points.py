"""The points as a table to type in."""

from typing import Any

from perceptron_app.i18n import Translator
from perceptron_app.study import Study
from perceptron_app.view import View


def build(study: Study, view: View, t: Translator) -> dict[str, Any]:
    return {"note": t("Type a number and press Enter. The plot and the run follow at once.")}
