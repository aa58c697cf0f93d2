"""A small campaign with loaded dice, for the modules' tests."""

from strategikon.campaign.accounts import ledgers
from strategikon.umpire.storage.steps import entries
from tests.campaign.table import Table

#  Skye ~ Rye - Rome - Ross - Bath - Bern - Bonn     Moor (neutral) joins Ross and Graz
ISLAND = """
game = "campaign"
first_year = 1
years = 12
[chance-events]
table = {}
[realms]
Red = { army = "1x3Kn (Gen), 2x3Kn, 1x3Cv, 6x4Sp, 2x2Ps", administrator = 10 }
Blue = { army = "1x3Cv (Gen), 3x3Cv, 6x4Bd, 2x4Bw", administrator = 10 }
Green = { army = "1x4Wb (Gen), 11x4Wb", administrator = 10 }
[regions]
Rome = { realm = "Red", capital = true, land = ["Rye", "Ross"] }
Rye = { realm = "Red", sea = ["Skye"] }
Ross = { realm = "Red", land = ["Bath", "Moor"] }
Bath = { realm = "Blue", land = ["Bern"] }
Bern = { realm = "Blue", capital = true, land = ["Bonn"] }
Bonn = { realm = "Blue" }
Graz = { realm = "Green", capital = true, land = ["Moor"] }
Moor = {}
Skye = {}
"""
# What each die shows unless a test says otherwise: nothing happens.
QUIET = {"order": 9, "loyalty": 1, "weather": 6, "siege": 1, "chance": 6, "improve": 1}


class Land(Table):
    """`dice` has a roll, or a list of them to use up, for any die whose label holds the key."""

    def __init__(self, *settings, scenario=ISLAND, seed=1):
        self.dice, self.rolled = {}, []
        super().__init__(scenario, *settings, seed=seed)

    def _keep(self, record):
        super()._keep(record)
        while self.game.interrupted:
            label = self.game.interrupted.wanted.label
            loaded = [*self.dice.items(), *QUIET.items()]
            value = next(value for key, value in loaded if key in label and value != [])
            self.rolled.append(label)
            self.game.answer(self.game.prompts[0], [f"roll {value.pop(0) if type(value) is list else value}"])
            super()._keep(self.game.resolve(self.game.prompts[0].step))
        return self

    def next_year(self):
        year = self.state.year
        while self.state.year == year:
            self.advance()
        return self

    def words(self, kind):
        return [event.words() for event in self.told(kind)]

    def offers(self, seat):
        return [offer.kind for offer in self.game.offers(seat)]

    def shown(self, title, name):
        table = next(table for table in self.rules.tables(self.state) if table.title == title)
        return dict(zip(table.columns, next(row for row in table.rows if row[0] == name), strict=True))


def accounts_of(rules, events, realm):
    start = type("Start", (), {"year": rules.world.first_year, "books": {}})
    start.owners = {name: region.first_owner for name, region in rules.world.regions.items()}
    return ledgers(realm, rules.house.books.values(), start, entries(events, ""))
