"""Reads a second file so that its columns and classes mean what the training points' do."""

import re
from dataclasses import replace

from perceptron_app import tables
from perceptron_app.scene.points import Points
from perceptron_core import InputError


def read_test(file: bytes, choices: tables.Choices, training: Points) -> tables.Reading:
    """If the file has the features but no labels, the reading's label is `tables.NO_LABEL`."""
    if all(name.endswith(" (z)") for name in training.features):
        raise InputError("Load the test file before standardising, so that both get one scale.")
    reading = tables.read(file, choices)
    for adjust in (_same_features, _without_label, _same_classes):
        adjusted = adjust(reading, training)
        if adjusted != reading.given:
            reading = tables.read(file, adjusted)
    positive, taken = training.classes[0], reading.choices.positive
    if positive and taken and taken != positive and choices.positive is None:
        reading.note(
            InputError(
                "No point has the class “{name}”, so “{other}” is taken for it.",
                name=positive,
                other=taken,
            )
        )
    return reading


def _same_features(reading: tables.Reading, training: Points) -> tables.Choices:
    """The features are found by name. Without names, a file of just their width holds only them."""
    given = reading.given
    if set(training.features) == set(reading.columns):
        return replace(given, features=training.features, label=tables.NO_LABEL)
    if set(training.features) <= set(reading.columns):
        return replace(given, features=training.features) if given.features is None else given
    training_is_untitled = all(re.fullmatch(r"(x\d+)?", name) for name in training.features)
    is_untitled = reading.choices.header == 0 or training_is_untitled
    # A header that has only some of the features' names lacks the others.
    shares_a_title = reading.choices.header and set(training.features) & set(reading.columns)
    if is_untitled and not shares_a_title and len(reading.columns) == training.width:
        return replace(given, features=reading.columns, label=tables.NO_LABEL)
    return given


def _without_label(reading: tables.Reading, training: Points) -> tables.Choices:
    """Beside the features there may be other columns, such as ids, of which none is a label."""
    given = reading.given
    found_no_label = reading.error and reading.error.choice == "label" and not reading.classes
    if given.features and found_no_label:
        return replace(given, label=tables.NO_LABEL)
    return given


def _same_classes(reading: tables.Reading, training: Points) -> tables.Choices:
    positive, negative = training.classes
    if reading.given.positive is None and positive in reading.classes:
        return replace(reading.given, positive=positive, negative=negative)
    return reading.given
