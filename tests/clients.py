"""A client that knows nothing but its events, and rebuilds its view from them."""

import json

BY_SEAT = ("stacks", "bets", "paid", "payouts", "returned", "ranks", "lows", "shares")
SEATS = ("showdown_order", "eligible", "winners", "low_winners")
TURN = ("street", "legal_actions", "to_call", "min_raise_to", "max_raise_to", "winnable", "pot", "boards")


def numbered(fields, names):
    """With the play's own seats for names."""
    found = dict(fields)
    for key, value in fields.items():
        if key in BY_SEAT:
            found[key] = [value[name] for name in names]
        elif key in SEATS:
            found[key] = list(map(names.index, value))
        elif key in ("pots", "runs"):
            found[key] = [numbered(part, names) for part in value]
        elif key == "settlement":
            found[key] = numbered(value, names)
    return found


class Client:
    def __init__(self, name):
        self.name, self.view, self.last, self.received = name, None, 0, []

    def poll(self, table):
        for event in table.events(self.name, self.last):
            assert event["number"] > self.last
            self.last = event["number"]
            self.received.append(event)
            event = json.loads(json.dumps(event))
            getattr(self, "on_" + event["kind"].replace("-", "_"), self.logged)(event)
            self.view["event"] = self.last

    def check(self, table):
        self.poll(table)
        real, view = table.view(self.name), dict(self.view)
        for key in ("places", "prizes") if self.has_several_tables(table) else ():
            view[key] = {name: value for name, value in view[key].items() if name == self.name}
        assert view == real, [(key, view[key], real[key]) for key in real if view[key] != real[key]]

    @staticmethod
    def has_several_tables(table):
        return len(table._room.tables) > 1

    def copy(self, event, *keys):
        self.view |= {key: event[key] for key in keys}

    @property
    def names(self):
        return [player["name"] for player in self.view["lineup"]]

    def on_view(self, event):
        self.view = event["view"]

    def on_sit(self, event):
        seats = self.view["seats"]
        seats += [None] * (event["seat"] + 1 - len(seats))
        seats[event["seat"]] = {"name": event["player"]} | {k: event[k] for k in ("chips", "status", "owes")}

    def on_leave(self, event):
        assert self.view["seats"][event["seat"]]["chips"] == event["chips"]
        self.view["seats"][event["seat"]] = None
        if event["player"] == self.name:
            self.view["seat"] = None

    def on_sit_out(self, event):
        self.view["seats"][event["seat"]]["status"] = event["status"]

    on_move, on_sit_in = on_leave, on_sit_out

    def on_add_chips(self, event):
        self.view["seats"][event["seat"]]["chips"] += event["chips"]

    def on_rules(self, event):
        self.copy(event, "rules")

    def on_level(self, event):
        self.copy(event, "rules", "level")

    def on_enter(self, event):
        self.copy(event, "places", "prizes")

    def on_payouts(self, event):
        self.copy(event, "payouts", "places", "prizes")

    def on_hand_for_hand(self, event):
        self.copy(event, "hand_for_hand")

    def on_done(self, event):
        self.view["done"] = True

    def on_finish(self, event):
        self.view["places"][event["player"]] = event["place"]
        self.view["prizes"][event["player"]] = event["prize"]

    def on_start(self, event):
        self.copy(event, "plays", "button", "small_blind", "big_blind")
        self.view["lineup"] = [{"name": each["player"], "seat": each["seat"]} for each in event["lineup"]]
        for seat, owes in zip(self.view["seats"], event["owes"], strict=True):
            if seat:
                seat["owes"] = owes
        stacks = [each["stack"] for each in event["lineup"]]
        self.view["play"] = {
            "format": 1,
            "seat": self.names.index(self.name) if self.name in self.names else None,
            "rules": event["rules"],
            "starting_stacks": stacks,
            "stacks": stacks,
            "holes": [[] for _ in stacks],
            "folded": [False for _ in stacks],
            "log": [],
            "done": False,
            "settlement": None,
            "showdown_order": [],
        }

    def logged(self, event):
        play, kind, cards = self.view["play"], event["kind"], event["cards"]
        seat = None if event["player"] is None else self.names.index(event["player"])
        assert seat is None or self.view["lineup"][seat]["seat"] == event["seat"]
        play["log"].append(
            {key: event[key] for key in ("kind", "street", "amount", "cards")} | {"seat": seat}
        )
        if kind == "deal":
            play["holes"][seat] += cards
        elif kind == "show":
            play["holes"][seat] = list(cards)
        elif kind == "fold":
            play["folded"][seat] = True
        for card in cards if kind == "discard" else ():
            play["holes"][seat].remove(card)

    def on_turn(self, event):
        play, event = self.view["play"], numbered(event, self.names)
        for player, before, after in zip(self.view["lineup"], play["stacks"], event["stacks"], strict=True):
            if after != before:
                self.view["seats"][player["seat"]]["chips"] += after - before
        self.view |= {"turn": event["turn"], "actor": event["player"]}
        play |= {key: event[key] for key in (*TURN, "stacks", "bets", "paid")}
        play["actor"] = None if event["player"] is None else self.names.index(event["player"])
        play["drawing"], play["board"] = "discard" in event["legal_actions"], event["boards"][0]
        play["live"] = [seat for seat, folded in enumerate(play["folded"]) if not folded]
        play["hole"] = [] if play["seat"] is None else play["holes"][play["seat"]]
        return event

    def on_result(self, event):
        play, event = self.view["play"], self.on_turn(event)
        result = event["settlement"]
        paid = [("return", *each) for each in enumerate(result["returned"])] + [
            ("rake", None, result["rake"])
        ]
        paid += [("win", *each) for pot in result["pots"] for each in enumerate(pot["shares"])]
        for kind, seat, amount in () if play["done"] else paid:
            if amount:
                entry = {"kind": kind, "street": event["street"], "seat": seat, "amount": amount, "cards": []}
                play["log"].append(entry)
        play |= {"done": True, "settlement": result, "showdown_order": event["showdown_order"]}
