"""The umpire can correct anything, in everyone's sight."""

import pytest

from strategikon.core.errors import Mistake
from tests.campaign.table import Table


@pytest.mark.parametrize(
    ("correction", "read", "expected"),
    [
        ("owner Teutonic Prussia Poles", lambda t: t.position.owner("Teutonic Prussia"), "Poles"),
        ("owner saxony neutral", lambda t: t.position.owner("Saxony"), None),
        ("place Poles Great Poland", lambda t: t["Poles"].region, "Great Poland"),
        ("kill Poles 2 Bw; restore Poles 1 Bw", lambda t: t["Poles"].reserve, ("Bw",)),
        (
            "remove Poles 1 WWg; add Poles 1 El",
            lambda t: (t["Poles"].troops[0], t["Poles"].reserve),
            ("El", ()),
        ),
        ("kill Poles 3 Kn", lambda t: t["Poles"].general, "Cv"),
        ("general Poles LH", lambda t: (t["Poles"].general, t["Poles"].troops.count("Kn")), ("LH", 3)),
        ("camp Poles undefended", lambda t: t["Poles"].camp_followers, False),
        ("Treasury Poles 9", lambda t: t.amount("gold", "Poles"), 9),
        ("set prestige of Poles to 4", lambda t: t["Poles"].prestige, 4),
        ("set yield of iron Little Poland 3", lambda t: t.amount("yield of iron", "Little Poland"), 3),
        ("ally Poles and French", lambda t: t["French"].allies, ("Poles",)),
        ("tributary Poles French; peace French Poles", lambda t: t["Poles"].overlord, None),
    ],
)
def test_a_correction_takes_effect_and_is_public(correction, read, expected):
    table = Table().umpire(correction)
    assert read(table) == expected
    assert {event.audience for event in table.told("Corrected")} == {None}


@pytest.mark.parametrize(
    "correction",
    ["kill Poles 1 El", "restore Poles 1 Kn", "set gold Poles -1", "owner Atlantis Poles", "war Poles Poles"],
)
def test_an_impossible_correction_changes_nothing(correction):
    table = Table()
    before = table.state
    with pytest.raises(Mistake):
        table.umpire(f"set gold French 3; {correction}")
    assert table.state == before


@pytest.mark.parametrize("named", ["CvG", "general"])
def test_the_umpire_can_kill_the_generals_element(named):
    table = Table().umpire(f"kill Prussians {named}, 1 Ps")
    assert (table["Prussians"].reserve, len(table["Prussians"].army)) == (("Cv", "Ps"), 10)
