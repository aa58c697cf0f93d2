"""The prompts' own screens on a phone. Every control is found by its label, without scrolling."""

from random import Random

from playwright.sync_api import expect

from strategikon.campaign.modules.resources import prices
from strategikon.kinds.screens.budget import ANY, Budget
from strategikon.scenarios.loading import load
from tests.web.club import Club
from tests.web.test_screens import at_the_table, correct, in_winter, invaded, until, with_improvements


def left_after(bill, stock):
    spent = {
        kind: cost + bill.sold.get(kind, 0) - bill.bought.get(kind, 0) for kind, cost in bill.cost.items()
    }
    return {kind: amount - spent.get(kind, bill.gold) for kind, amount in stock.items()}


def test_winter_counts_down_the_stock_as_the_rules_do_and_ends_only_when_told(live, open_browser):
    club = in_winter(live)
    french = open_browser("phone").join(club.tokens["French"])
    expect(french.control("Rebuild these")).to_be_disabled()
    french.tap("Hd")
    expect(french.control("End the winter without rebuilding")).to_be_disabled()
    promised = french.page.locator(".purse").inner_text()
    french.tap("Rebuild these")
    assert "French rebuilt 1 Hd" in " ".join(club.log())
    assert french.page.locator(".purse").inner_text() == promised
    french.finds("End the winter without rebuilding")

    rules, chance, cases, due = load("baltic-1380").rules.economy.settings, Random(1), [], []
    for _ in range(300):
        stock = {kind: chance.randrange(9) for kind in (*rules.kinds, "gold")}
        troops, camp = chance.choices(["Kn", "Bd", "Ps", "El"], k=chance.randrange(4)), chance.randrange(2)
        budget = Budget(stock, coin="gold", rate=rules.merchant_rate)
        cases.append([budget.as_json(), [*(dict(rules.costs[troop]) for troop in troops), {ANY: camp}]])
        bill = prices.bill_for(troops, bool(camp), stock, rules)
        due.append(bill and left_after(bill, stock))
    script = """async cases => {
        const { leftAfter } = await import("/static/js/budget.js");
        return cases.map(each => leftAfter(...each));
    }"""
    assert french.page.evaluate(script, cases) == due


def test_a_result_is_shown_as_it_was_entered_and_one_loss_can_be_added(live, open_browser):
    club = at_the_table(live)
    dane = open_browser("phone").join(club.tokens["Scandinavians"])
    for label in ("Enter the result", "Leave Denmark to the program", "Say only who won"):
        dane.finds(label)
    club.order("French", "French lost 1 Kn; Scandinavians lost 4 Bd; French 4-1")
    dane.finds("Confirm the result")
    dane.tap("Change the losses")
    dane.tap("Hd1")
    dane.tap("Enter the result")
    dane.sees("French lost 1 Kn, 1 Hd. Scandinavians lost 4 Bd. Is that right?")


def test_a_phone_on_its_side_shows_every_choice_of_the_longest_screens(live, open_browser):
    player, taxes, war = open_browser("phone on its side"), Club(live, "justinian-533"), invaded(live)
    player.join(taxes.tokens["Byzantines"]).finds("War", player.group("Franks"))
    until(taxes, "Byzantines", "tax").order("Persians", "default")
    player.card("tax")
    player.finds("100%")
    player.join(war.tokens["Scandinavians"]).finds("Submit")
    player.tap("Give battle")
    player.finds("Enter the result")
    expect(player.page.locator("#map .piece[data-seat=Scandinavians]")).to_be_in_viewport(ratio=0.99)


def asked_for_a_contingent(live):
    club = Club(live)
    correct(club, "owner Saxony Imperial")
    club.order("Imperial", "start Saxony; war Scandinavians; done")
    club.invade_denmark("Denmark")
    club.order("Scandinavians", "give battle")
    return club


def test_c7_a_contingent_is_sent_by_choosing_a_side_and_then_elements(live, open_browser):
    club = asked_for_a_contingent(live)
    player = open_browser("phone").join(club.tokens["Imperial"])
    player.finds("Send nothing")
    expect(player.card("contingent").locator(".screen summary")).to_contain_text(
        ["At peace with you, attacking with 12 elements", "At war with you, defending with 12 elements"]
    )
    player.tap("Help French")
    player.page.get_by_label("More: Send Kn to French").tap()
    player.tap("Send these to French")
    club.others_pass("French", "Scandinavians")
    assert any("Imperial sent 1 Kn" in line for line in club.log())


def test_c7_one_tap_sends_no_contingent(live, open_browser):
    club = asked_for_a_contingent(live)
    player = open_browser("phone").join(club.tokens["Imperial"])
    player.tap("Send nothing")
    assert player.was_asked == [] and "Imperial" not in club.game()["waiting_for"]


def test_what_the_computer_would_do_first_can_be_done_at_a_tap(live, open_browser, quick_advice):
    club = until(Club(live, "great-army-865"), "Wessex", "moves")
    player = open_browser("phone").join(club.tokens["Wessex"])
    player.scroll_to("What would the computer do?")
    player.tap("What would the computer do?")
    player.scroll_to("Try that first")
    player.sees("Plan beforehand: Hold your ground", ".advice:has(button:text('Try that first'))")
    step = club.step("Wessex")
    player.tap("Try that first")
    assert "plan" in club.log()[-1] and club.step("Wessex") == step


def test_upkeep_is_paid_at_a_tap_and_building_counts_down_the_gold(live, open_browser):
    club = with_improvements(live, "upkeep", 30)
    player = open_browser("phone").join(club.tokens["Byzantines"])
    player.tap("Pay it all")
    assert player.was_asked == [] and any(line.startswith("Byzantines paid") for line in club.log())
    correct(until(club, "Byzantines", "build"), "set gold Byzantines 10")
    player.sees("10 gold", ".purse")
    player.finds("Build nothing")
    city = player.group("Thessalonica")
    expect(player.control("Build stable", city)).to_contain_text("8 gold, then 1 a year; rebuild any")
    player.scroll_to("Build stable", city)
    player.tap("Build stable", city)
    player.sees("2 gold", ".purse")
    expect(city.get_by_label("Build temple")).to_be_disabled()
    player.tap("Build these")
    assert "Byzantines built, for 8 gold: stable in Thessalonica." in club.log()


def test_upkeep_that_is_too_dear_is_sent_only_when_enough_is_abandoned(live, open_browser):
    club = with_improvements(live, "upkeep", 0)
    player = open_browser("phone").join(club.tokens["Byzantines"])
    expect(player.control("Pay it all")).to_have_count(0)
    for box in player.card("upkeep").get_by_role("checkbox").all():
        expect(player.control("Abandon these")).to_be_disabled()
        box.check()
    player.tap("Abandon these")
    assert any(line.startswith("Byzantines paid 0 gold in upkeep. Unpaid") for line in club.log())
