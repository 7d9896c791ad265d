"""All that a table remembers, and how it changes. The caller holds the table's lock."""

from dataclasses import dataclass, field

from pulje._base.errors import IllegalAction, short_repr
from pulje._base.limits import MAX_CHIPS
from pulje._play._compiled import Play
from pulje._play.rules import Rules
from pulje.room._blinds import Blinds, next_deal, note_debts
from pulje.room._players import DEALT_IN, FOLDED_IN_TURN, LEAVING, Player, check_name
from pulje.room._seeds import seed_of_play


@dataclass(slots=True, eq=False)
class Felt:
    """A player's chips stay in the latest play until the next is dealt, so there is nothing to pay out."""

    seats: list[Player | None]
    key: bytes = field(repr=False)  # it deals every card, and crash reports print local variables
    plays: int = 0
    turn: int = 0
    button: int | None = None  # of the last play that had one
    blinds: Blinds | None = None  # of the last play that had them
    play: Play | None = None
    lineup: list[Player] = field(default_factory=list)  # by seat in that play; some may have left since
    log_size: int = 0  # of that play, when the turn was last raised

    def seated(self) -> list[Player]:
        return [player for player in self.seats if player]

    def player(self, name: object) -> Player:
        check_name(name)
        for player in self.seats:
            if player and player.name == name:
                return player
        raise IllegalAction(f"{short_repr(name)} has no seat at this table", code="not-seated")

    def chips(self) -> dict[Player, int]:
        stacks = self.play.stacks if self.play else ()
        return {p: p.aside if p.position is None else p.aside + stacks[p.position] for p in self.seats if p}

    def actor(self) -> Player | None:
        position = self.play.actor if self.play else None
        return None if position is None else self.lineup[position]

    def in_play(self) -> bool:
        return self.play is not None and not self.play.done

    def must_stay(self, player: Player) -> bool:
        """Until the play is over. One who was told so is not let go sooner for being folded."""
        if self.play is None or self.play.done or player.position is None:
            return False
        return player.status == LEAVING or player.position in self.play.live

    def can_deal(self) -> bool:
        return not self.in_play() and len(_present(self.chips())) > 1

    def deal(self, rules: Rules) -> Play:
        if self.in_play():
            raise IllegalAction("cannot deal: the last play is not over", code="in-play")
        chips = self.chips()
        present = _present(chips)
        if len(present) < 2:
            fault = (
                f"it takes two players who have chips and are not sitting out or leaving, not {len(present)}"
            )
            raise IllegalAction(f"cannot deal: {fault}", code="too-few-players")
        lineup, rules, button, blinds = next_deal(rules, present, self.button, self.blinds)
        stacks = [min(chips[player], MAX_CHIPS) for player in lineup]  # winnings may pass the limit
        play = Play(rules, stacks, seed=seed_of_play(self.key, self.plays + 1))
        for player, owned in chips.items():
            player.aside, player.position = owned, None
        for position, player in enumerate(lineup):
            player.aside, player.position = player.aside - stacks[position], position
        if blinds:
            note_debts(chips, self.blinds, blinds)
            self.blinds = blinds
        if button is not None:
            self.button = button
        self.play, self.lineup, self.plays = play, lineup, self.plays + 1
        self.move_on(play)
        return play

    def move_on(self, play: Play) -> None:
        """After an action or a deal."""
        self.turn += 1
        self.act_for_the_absent(play)

    def act_for_the_absent(self, play: Play) -> None:
        while (position := play.actor) is not None and self.lineup[position].status in FOLDED_IN_TURN:
            if "fold" in play.legal_actions:
                play.fold()
            else:  # the bring-in, a draw, or the question of how many runs
                play.check_or_call()
            self.turn += 1
        self.log_size = play._log_size

    def set_status(self, player: Player, status: str) -> None:
        player.status = status
        if self.play:
            self.act_for_the_absent(self.play)


def _present(chips: dict[Player, int]) -> list[Player]:
    return [player for player, owned in chips.items() if owned and player.status in DEALT_IN]
