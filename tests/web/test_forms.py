"""A prompt's menus become the controls that suit them."""

import pytest

from strategikon.core.prompts import Choice, Menu, Prompt
from strategikon.web.forms.prompts import form_for


def fields(*menus):
    return form_for(Prompt("step", "Poles", "kind", "Well?", "", menus)).fields


@pytest.mark.parametrize(
    ("menu", "control"),
    [
        (Menu("Move", [Choice("hold"), Choice("march Saxony")]), "radio"),
        (Menu("Finish", [Choice("done")], 0, 1), "checkbox"),
        (Menu("Build", [Choice("build temple"), Choice("build granary")], 0, 2), "checkbox"),
        (Menu("Lose", [Choice("lose Ps", times=2), Choice("lose Kn")], 2, 2), "stepper"),
        (Menu("Army in Paris", [Choice("A PAR H", "Hold", ("PAR",))]), "select"),
    ],
)
def test_a_menu_gets_its_control(menu, control):
    assert fields(menu)[0].control == control


def test_labels_drop_the_words_that_a_menus_choices_share_unless_it_is_the_only_menu():
    stance = Menu("Teutons", [Choice("peace Teutons"), Choice("war Teutons")])
    die = Menu("Your die", [Choice("own rolled 1"), Choice("own rolled 2")])
    assert [[option.label for option in field.options] for field in fields(stance, die)] == [
        ["Peace", "War"],
        ["1", "2"],
    ]
    assert fields(stance)[0].options[0].label == "Peace Teutons"
