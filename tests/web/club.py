"""A game on a test's own server, reached through the API as an outside program would."""

from urllib.parse import quote


class Club:
    def __init__(self, client, scenario="baltic-1380", name="Club", **more):
        self.client = client
        made = client.post("/api/games", json={"name": name, "scenario": scenario, "seed": 1, **more})
        assert made.status_code == 201, made.text
        tokens = made.json()
        self.name = tokens["game"]
        self.seats = list(tokens["seats"])
        self.tokens = {**tokens["seats"], "umpire": tokens["umpire"], "spectator": tokens["spectator"]}
        self.home = f"/games/{quote(self.name, safe='')}"

    def headers(self, role):
        return {"Authorization": f"Bearer {self.tokens[role]}"}

    def get(self, role, path="", **query):
        return self.client.get(f"/api/game{path}", params=query, headers=self.headers(role))

    def post(self, role, path, **body):
        return self.client.post(f"/api/game{path}", json=body, headers=self.headers(role))

    def game(self, role="umpire"):
        return self.get(role).json()

    def step(self, seat, kind=None):
        game = self.game(seat)
        return next(p["step"] for p in game["prompts"] + game["offers"] if kind in (None, p["kind"]))

    def order(self, seat, text, kind=None):
        answer = self.post(seat, "/orders", step=self.step(seat, kind), text=text)
        assert answer.status_code == 200, answer.text
        return answer.json()

    def others_pass(self, *playing):
        """Everyone else takes the default, for as long as the game waits for any of them."""
        while prompts := [p for p in self.game()["prompts"] if p["seat"] not in playing and not p["ready"]]:
            for prompt in (p for p in prompts if p["step"] == prompts[0]["step"]):
                answer = self.post(
                    "umpire", "/orders", step=prompt["step"], seat=prompt["seat"], text="default"
                )
                assert answer.status_code == 200, answer.text

    def log(self, role="umpire"):
        return [
            event["words"] for step in self.get(role, "/log", last=500).json() for event in step["events"]
        ]

    def invade_denmark(self, defenders_start):
        self.order("French", "start Flanders; war Scandinavians; done")
        self.order("Scandinavians", f"start {defenders_start}; done")
        self.others_pass("French")
        self.order("French", "march Denmark")

    def to_a_table_battle(self):
        """In the Baltic, the French invade Denmark, and the Scandinavians give battle."""
        self.invade_denmark("Denmark")
        self.order("Scandinavians", "give battle")
        self.others_pass("French", "Scandinavians")
