"""C14 and E6 on a phone: a result that gives only the winner, and the terrain on the battle sheet."""

from playwright.sync_api import expect

from tests.web.club import Club


def test_c14_two_players_settle_a_battle_by_saying_only_who_won(live, open_browser):
    club = Club(live, settings=["regions.Denmark.terrain=Littoral"])
    club.to_a_table_battle()
    french, danes = (open_browser("phone").join(club.tokens[seat]) for seat in ("French", "Scandinavians"))
    expect(french.card("table")).to_contain_text("Littoral terrain")
    french.tap("Say only who won")
    french.finds("Crushing victory for Scandinavians")
    french.tap("Narrow victory for French")
    expect(danes.page.locator(".entered .fallen")).to_have_count(3 + 4)
    danes.finds("Change the losses")
    french.tap("Confirm the result")
    danes.tap("Confirm the result")
    assert "Scandinavians confirmed the result in Denmark." in " ".join(club.log())
    assert "table" not in [prompt["kind"] for prompt in club.game()["prompts"]]


def test_e6_the_battle_sheet_names_the_terrain(client, visit):
    club = Club(client, settings=["regions.Denmark.terrain=Littoral"])
    club.to_a_table_battle()
    sheet = visit(club.tokens["French"]).get(f"{club.home}/sheet", params={"region": "Denmark"})
    assert "defend in Littoral terrain" in sheet.text


def test_e5_the_battle_sheet_has_a_row_for_a_city_only_in_an_edition_that_counts_one(client, visit):
    def rows(edition):
        club = Club(client, settings=[f"combat_table={edition}"], name=edition)
        club.to_a_table_battle()
        sheet = visit(club.tokens["French"]).get(f"{club.home}/sheet", params={"region": "Denmark"})
        return sheet.text.count("<b>City</b>")

    assert (rows("dba-2.2"), rows("dba-3.0")) == (0, 1)
