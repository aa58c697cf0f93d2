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


@pytest.mark.parametrize(
    ("title", "orders", "labels"),
    [
        ("Move", ["hold", "march Saxony"], ["Hold", "March to Saxony"]),
        ("Result", ["program Saxony", "winner Poles"], ["Leave Saxony to the program", "Poles won"]),
        ("Draw", ["draw yes", "draw no"], ["Draw yes", "Draw no"]),
        ("Army", ["army Legion", "army Feudal host"], ["Legion", "Feudal host"]),
        ("Method", ["method 1", "method 2"], ["Method 1", "Method 2"]),
    ],
)
def test_a_lone_menus_choices_read_as_plain_words(title, orders, labels):
    (field,) = fields(Menu(title, [Choice(order) for order in orders]))
    assert [option.label for option in field.options] == labels


def test_advice_is_put_in_the_forms_own_words():
    paris = Menu("Army in Paris", [Choice("A PAR H", "Hold"), Choice("A PAR - BUR", "Move to Burgundy")])
    form = form_for(Prompt("step", "FRANCE", "kind", "Well?", "", [paris]))
    assert form.in_words(("A PAR - BUR", "give 2 gold")) == ["Army in Paris: Move to Burgundy", "Give 2 gold"]


def test_a_sealed_form_carries_a_typed_order_that_no_menu_lists():
    london = Menu("Army in London", [Choice("A LON H", "Hold"), Choice("A LON - YOR", "Move to Yorkshire")])
    prompt = Prompt("step", "ENGLAND", "kind", "Well?", "", [london], sealed=True)
    assert len(form_for(prompt, ("A LON H",)).fields) == 1
    (kept,) = form_for(prompt, ("A LON - YOR via convoy",)).fields[-1].options
    assert (kept.order, kept.picked) == ("A LON - YOR via convoy", 1)
