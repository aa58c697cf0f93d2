"""X1 and X2: tables of events, and what their rows do."""

import pytest

from strategikon.core.errors import Mistake
from tests.campaign.table import Table
from tests.club.maps import EMPIRE, ENGLAND, armies

PIETY = "\n[figures]\npiety = { start = 3, score = 2 }\n"
DANES = 'invaders.Danes={ army = "1x4Bd (Gen), 9x4Bd", lands = "York", years = "900", aim = "raid" }'
ABBOT = """
rows = [{ say = "The abbot asks {ruler} for land.", choose = [
  { say = "Grant it", prestige = 1, piety = -2 }, { say = "Refuse", piety = 1 },
] }]"""


def with_table(text, *settings, land=ENGLAND):
    return Table(f"{land}{PIETY}[tables.omens]\n{text}", *settings)


def piety(table):
    return [table.amount("piety", realm) for realm in table.rules.seats]


def about(table, key):
    return [getattr(event, key) for event in table.told("TableRolled")]


def at_war(text, *settings):
    """Wessex has marched on Essex, where Mercia's army stands."""
    table = with_table(text, *settings).open_year(Wessex="war Mercia; start Kent", Mercia="start Essex")
    return table.order("Wessex", "march Essex")


def test_x1_a_figure_starts_as_the_scenario_says_and_counts_in_the_score():
    table = Table(ENGLAND + PIETY)
    assert piety(table) == [3, 3]
    assert table.rules.scores(table.state)["Wessex"] == 3 * 3 + 3 * 2


def test_x1_regions_pay_into_a_figure_called_gold():
    table = Table(ENGLAND, "figures.Gold={ start = 1, score = 1 }", "regions.Kent.gold=2")
    assert table.open_year().until("opening").amount("gold", "Wessex") == 3


def test_x1_the_roll_picks_the_row_and_a_roll_with_no_row_makes_no_news():
    table = with_table('when = "spring"\ndice = "2d6"\nrows = [{ on = "2-3", say = "Bad.", piety = -1 }]')
    table.open_year().until("roll").roll(1, 2, 2, 2)
    assert [e.words() for e in table.told("TableRolled")] == [
        "Bad. Wessex: -1 piety (omens, rolled 1 + 2 = 3)."
    ]


@pytest.mark.parametrize(("add", "after"), [("piety", [4, 3]), ("-piety", [3, 3])])
def test_x1_a_figure_is_added_to_the_roll_or_taken_off(add, after):
    rows = f'rows = [{{ on = "6+", piety = 1 }}]\nadd = "{add}"'
    assert piety(with_table(rows).umpire("roll omens").roll(3, 2)) == after


@pytest.mark.parametrize(
    ("when", "moves_before"), [("opening", 0), ("spring", 2), ("summer", 4), ("autumn", 6), ("winter", 6)]
)
def test_x1_a_table_is_rolled_before_the_orders_or_after_its_seasons_moves(when, moves_before):
    table = with_table(f'when = "{when}"\nrows = [{{ piety = 1 }}]').open_year().until("opening")
    kinds = [type(event).__name__ for event in table.events]
    assert kinds[: kinds.index("TableRolled")].count("Held") == moves_before


def test_x1_a_table_can_name_a_season_of_the_scenarios_own():
    table = with_table('when = "Dry"\nrows = [{ piety = 1 }]', 'seasons=["dry", "wet"]').open_year()
    assert piety(table.advance().advance()) == [4, 4]
    assert table.state.season == "wet"


@pytest.mark.parametrize(
    ("scope", "key", "rolled"),
    [
        ("realm", "realm", ["Rome", "Persia", "Celts"]),
        ("army", "army", ["East", "West", "Persia", "Celts"]),
        ("region", "region", ["Rome", "Spain", "Greece", "Syria", "Persia", "India", "Gaul"]),
        ("once", "realm", [""]),
    ],
)
def test_x1_a_table_is_rolled_for_each_realm_army_or_region_or_once(scope, key, rolled):
    table = with_table(f'when = "opening"\nfor = "{scope}"\nrows = [{{ say = "A comet." }}]', land=EMPIRE)
    assert about(table, key) == rolled


def test_x1_one_roll_for_all_changes_every_realm():
    assert piety(with_table('when = "opening"\nfor = "once"\nrows = [{ piety = 1 }]')) == [4, 4]


def test_x1_a_table_for_a_realm_picks_one_of_its_own_regions():
    table = with_table('when = "opening"\nrows = [{ say = "Famine in {region}, {realm}, in {year}." }]')
    for event in table.told("TableRolled"):
        assert table.state.owners[event.region] == event.realm
        assert event.say == f"Famine in {event.region}, {event.realm}, in 850."
    assert about(table, "realm") == ["Wessex", "Mercia"]


@pytest.mark.parametrize(
    ("condition", "realms"),
    [
        ('year = "850-851"', ["Wessex", "Mercia"]),
        ('year = "851+"', []),
        ('realm = "mercia"', ["Mercia"]),
        ('region = ["Kent", "Devon"]', ["Wessex"]),
        ('terrain = "hilly"', ["Mercia"]),
        ('in = "hostile"', ["Wessex"]),
        ('in = "friendly"', ["Mercia"]),
        ("at_war = true", []),
        ("at_war = false", ["Wessex", "Mercia"]),
        ('cities = "4+"', []),
        ("cities = 3, piety = 3", ["Wessex", "Mercia"]),
        ("cities = 3, piety = 2", []),
    ],
)
@pytest.mark.parametrize(
    "shape", ["if = {{ {} }}\nrows = [{{ piety = 1 }}]", "rows = [{{ if = {{ {} }}, piety = 1 }}]"]
)
def test_x1_all_of_an_if_must_hold(shape, condition, realms):
    table = with_table('when = "spring"\n' + shape.format(condition), 'regions.York.terrain="Hilly"')
    table.open_year(Wessex="peace Mercia", Mercia="peace Wessex").umpire("place Wessex Wales")
    table.order("Wessex", "hold").order("Mercia", "hold")
    assert about(table, "realm") == realms


@pytest.mark.parametrize(
    ("when", "realm"),
    [
        ("battle won", "Wessex"),
        ("battle lost", "Mercia"),
        ("city taken", "Wessex"),
        ("city lost", "Mercia"),
        ("general killed", "Mercia"),
    ],
)
def test_x1_a_battle_or_a_conquest_sets_a_table_off(when, realm):
    table = at_war(f'when = "{when}"\nrows = [{{ say = "{{realm}} in {{region}}." }}]')
    table.order("Mercia", "give battle").result("Mercia lost general, 3 Sp; Wessex lost nothing")
    assert about(table.until("move"), "say") == [f"{realm} in Essex."]


def test_x2_nothing_goes_below_zero_and_the_news_says_what_was_really_lost():
    table = with_table('when = "opening"\nrows = [{ piety = -5, prestige = -1 }]')
    assert (piety(table), table["Wessex"].prestige) == ([0, 0], 0)
    assert about(table, "effects")[0] == ("-3 piety", "no prestige to lose")


def test_x2_the_owner_chooses_what_is_lost_and_the_reserve_gives_it_back():
    table = with_table("rows = [{ elements = -2 }]\n[tables.levy]\nrows = [{ elements = 5 }]")
    table.umpire("roll omens for Wessex").order("Wessex", "lose 1 Sp, 1 Ps")
    assert (table["Wessex"].first_army.size, len(table["Wessex"].reserve)) == (10, 2)
    table.umpire("roll levy for Wessex")
    assert (table["Wessex"].first_army.size, table["Wessex"].reserve) == (12, ())


def test_x2_an_army_that_waits_for_a_table_battle_loses_its_elements_afterwards():
    table = at_war("rows = [{ elements = -1 }]").order("Mercia", "give battle").umpire("roll omens Wessex")
    assert table["Wessex"].first_army.size == 12
    table.result("Mercia lost 4 Sp; Wessex lost nothing").until("lose", "Wessex").advance()
    assert table["Wessex"].first_army.size == 11


def test_x2_a_halted_army_misses_one_move():
    table = with_table('when = "opening"\nif = { realm = "Wessex" }\nrows = [{ halt = true }]').open_year()
    assert table.asked() == [("Mercia", "move")]
    table.until("move", "Wessex")
    assert (table.state.season, len(table.told("MoveMissed"))) == ("summer", 1)


def test_x2_an_army_that_is_halted_before_its_move_misses_this_seasons():
    table = with_table("rows = [{ halt = true }]", land=EMPIRE).open_year(Rome="peace Persia")
    table.umpire("roll omens for West").order("Rome", "hold")
    assert table.asked() == [("Persia", "move")]
    assert [(event.army, event.region) for event in table.told("Held")] == [("East", "Greece")]


def test_x2_a_region_rises_without_the_blight_module():
    table = with_table("rows = [{ rebel = true }]").umpire("roll omens for Kent")
    assert table.state.owners["Kent"] == "Kent rebels"
    assert armies(table, "Kent rebels") == {"Kent rebels": ("Kent", 3)}


def test_x2_blight_from_a_table_tests_a_regions_loyalty_at_once():
    table = with_table("rows = [{ blight = 5 }]", "modules=blight").until("opening")
    table.umpire("roll omens for Kent").roll(6)
    assert (table.amount("blight", "Kent"), table.state.owners["Kent"]) == (5, "Kent rebels")


def test_x2_invaders_come_outside_their_years():
    table = with_table('when = "opening"\nrows = [{ invade = "danes" }]', DANES)
    assert [(e.army, e.region) for e in table.told("InvadersArrived")] == [("Danes", "York")]


def test_x2_the_defeat_of_invaders_does_not_bring_them_back_in_that_season():
    table = with_table('when = "battle won"\nrows = [{ invade = "Danes" }]', DANES.replace("9x4Bd", "1x4Bd"))
    table.open_year(Mercia="start York").umpire("roll omens for Mercia").order("Mercia", "give battle")
    table.result("Danes lost general, 1 Bd; Mercia lost nothing").until("move")
    assert len(table.told("InvadersArrived")) == 1


def test_x2_a_row_can_roll_another_table_about_the_same_place():
    table = with_table('rows = [{ roll = "Fire" }]\n[tables.fire]\nrows = [{ say = "{region} burns." }]')
    assert about(table.umpire("roll omens for Devon"), "say") == ["Devon burns."]


def test_x2_all_realms_choose_at_once_and_the_first_option_is_the_default():
    table = with_table('when = "opening"' + ABBOT, 'realms.Wessex.ruler="Alfred"')
    assert table.asked() == [("Wessex", "choose"), ("Mercia", "choose")]
    prompt = table.prompt("Wessex")
    assert prompt.question == "The abbot asks Alfred for land."
    assert [(choice.label, choice.note) for choice in prompt.choices] == [
        ("Grant it", "lose 2 piety (you have 3), gain 1 prestige"),
        ("Refuse", "gain 1 piety"),
    ]
    table.order("Wessex", "choose 2").advance()
    assert (piety(table), table["Mercia"].prestige) == ([4, 1], 1)


@pytest.mark.parametrize("typed", ["choose 2", "2", "Refuse", "choose refuse", "choose 2 refuse", "ref"])
def test_x2_a_choice_is_typed_by_its_number_or_its_words(typed):
    assert piety(with_table(ABBOT).umpire("roll omens for Wessex").order("Wessex", typed)) == [4, 3]


def test_x2_an_option_whose_if_fails_is_not_offered():
    options = '{ say = "Pay", if = { piety = "4+" } }, { say = "Run" }, { say = "Hide" }'
    table = with_table(f'when = "opening"\nrows = [{{ choose = [{options}] }}]')
    assert [choice.label for choice in table.prompt("Wessex").choices] == ["Run", "Hide"]


def test_x2_a_realm_makes_several_choices_in_one_answer():
    table = with_table('for = "region"' + ABBOT).umpire("roll omens for Wessex")
    assert piety(table.order("Wessex", "choose 1.2; choose 2.2; choose 3.1")) == [3, 3]


def test_the_umpire_rolls_a_table_at_will_and_is_told_when_nothing_happens():
    table = with_table("if = { year = 900 }\nrows = [{ on = 6, piety = 1 }]").umpire("roll omens").roll(6, 1)
    assert piety(table) == [4, 3]
    assert table.told("TableGaveNothing")[0].words() == "Nothing happened to Mercia (omens, rolled 1)."
    assert {kind for _, kind in table.asked()} == {"opening"}
    with pytest.raises(Mistake, match="table"):
        table.umpire("roll plague")


def test_t4_the_chance_events_are_a_table_that_the_umpire_can_roll():
    table = Table(ENGLAND, "modules=trade-cards", "chance-events.table.caravan.cards=2").until("opening")
    assert table.umpire("roll chance events for Wessex").amount("cards", "Wessex") == 2


@pytest.mark.parametrize("turns", ["in turn", "written"])
def test_x2_a_choice_follows_its_army_through_a_change_of_name(turns):
    rows = 'for = "army"\nrows = [{ choose = [{ say = "Rest", halt = true }, { say = "March" }] }]'
    table = with_table(rows, f"rules.turns={turns}", land=EMPIRE).umpire("roll omens for West")
    table.order("Rome", "rename army West to Legions")
    while not table.told("MoveMissed"):
        table.advance()
    assert [event.army for event in table.told("MoveMissed")] == ["Legions"]


def test_x1_each_region_has_its_own_roll_when_a_table_about_an_army_calls_for_them():
    rows = 'if = { in = "friendly" }\nrows = [{ roll = "crops" }]'
    crops = '[tables.crops]\nfor = "region"\nrows = [{ on = "1-6", say = "Rain in {region}." }]'
    table = with_table(f"{rows}\n{crops}").umpire("roll omens").roll(1, 2, 3, 4, 5, 6)
    assert [rolled.total for rolled in about(table, "rolled")] == [1, 2, 3, 4, 5, 6]


@pytest.mark.parametrize(
    ("land", "seat", "army"), [(EMPIRE, "Rome", "East"), (ENGLAND, "Wessex", "the army")]
)
def test_x2_a_choice_names_the_army_that_it_would_halt_if_there_are_several(land, seat, army):
    rows = 'rows = [{ choose = [{ say = "Let them go", halt = true }, { say = "Refuse", piety = -1 }] }]'
    table = with_table(rows, land=land).umpire("roll omens")
    assert table.prompt(seat).choices[0].note == f"{army} misses its next move"
    assert f"{army} misses its next move" in table.advance().told("ChoiceMade")[0].words()


def test_x2_the_log_says_that_a_tables_name_is_that_of_a_table():
    table = with_table(
        'rows = [{ say = "Smoke rises.", choose = [{ say = "Pray", piety = 1 }, { say = "Flee" }] }]'
    )
    table.umpire("roll omens").advance()
    assert table.told("TableRolled")[0].words() == "Smoke rises. (Wessex, table: omens)"
    assert table.told("ChoiceMade")[0].words() == 'Wessex chose "Pray": +1 piety (table: omens).'


def test_x1_a_nameless_ruler_is_not_given_his_realm_twice():
    table = with_table('rows = [{ say = "{ruler} of {realm} dreams. They pity {ruler}." }]').umpire(
        "roll omens"
    )
    assert about(table, "say")[0] == "The ruler of Wessex dreams. They pity the ruler of Wessex."
