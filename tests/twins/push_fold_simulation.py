"""Plays a push-or-fold result on NumPy's deals. It shares no code with the solver.

The reference plays one deal of each kind, by who is in and how their hands compare, and gives its payoffs.
"""

import numpy as np

import pulje
from pulje import reference

RANKS = "23456789TJQKA"
# A starting hand is 13 * row + column, with the suited ones below the diagonal.
HANDS = [
    RANKS[max(row, column)] + RANKS[min(row, column)] + ("" if row == column else "so"[row < column])
    for row in range(13)
    for column in range(13)
]


def deal(rng, count, cards):
    decks, columns = np.repeat(np.arange(52, dtype=np.uint8), count).reshape(52, count), np.arange(count)
    for place in range(cards):
        other = rng.integers(place, 52, count)
        decks[place], decks[other, columns] = decks[other, columns], decks[place].copy()
    return decks[:cards].T


def starting_hands(holes):
    high, low = np.maximum(*holes.T).astype(int), np.minimum(*holes.T).astype(int)
    return np.where(high % 4 == low % 4, high // 4 * 13 + low // 4, low // 4 * 13 + high // 4)


class Simulation:
    """A set of seats is a bit for each."""

    def __init__(self, result, payouts=None, others=(), bounties=None):
        self.result, self.payouts, self.others, self.bounties = result, payouts, list(others), bounties
        self.seats = seats = len(result.stacks)
        choosing = {seat for seat, _ in result.choices}
        self.forced = sum(1 << seat for seat in range(seats) if seat not in choosing)
        # By seat, the set that chose to go in before it, and hand. Without a choice, only a cap folds it.
        self.strategy = np.ones((seats, 1 << seats, 169))
        self.strategy[np.ix_(list(choosing), [s for s in range(1 << seats) if s.bit_count() >= 3])] = 0
        self.has_choice = np.zeros((seats, 1 << seats, 1), bool)
        for seat, all_in in result.choices:
            hands, before = result.range(seat, all_in), sum(1 << other for other in all_in)
            examples = (f"{hand[0]}h{hand[1]}{'h' if hand.endswith('s') else 'c'}" for hand in HANDS)
            self.strategy[seat, before] = [hands.weight(example) for example in examples]
            self.has_choice[seat, before] = True
        self.known = {}

    def worth(self, play):
        if self.payouts is None:
            return play.stacks
        # Those who are out get next to nothing, and far less for a smaller stack, which orders their places.
        began = list(zip(play.stacks, play.starting_stacks, strict=True))
        out = sorted({start for stack, start in began if not stack}, reverse=True)
        stacks = [stack or 1e-4 ** (1 + out.index(start)) for stack, start in began]
        prizes = list(pulje.icm(stacks + self.others, self.payouts)[: self.seats])
        for seat, bounty in enumerate(self.bounties or ()):
            if not play.stacks[seat]:
                *_, pot = (pot for pot in play.settlement.pots if seat in pot.eligible)
                for winner in pot.winners:
                    prizes[winner] += bounty / len(pot.winners)
        return prizes

    def play(self, live, cards):
        holes, board = cards[5:].reshape(-1, 2).tolist(), cards[:5].tolist()
        play = reference.Play(self.result.rules, self.result.stacks, hole=holes, board=board)
        while not play.done:
            go_in = play.all_in if play.max_raise_to else play.check_or_call
            go_in() if live >> play.actor & 1 else play.fold()
        assert list(play.folded) == [not live >> seat & 1 for seat in range(self.seats)]
        return self.worth(play)

    def payoffs(self, live, ranks, cards):
        """By deal and seat."""
        shown, kinds = [rank * (live >> seat & 1).astype(np.uint16) for seat, rank in enumerate(ranks)], live
        for rank in shown:
            kinds = kinds * 16 + sum((rank > other).view(np.uint8) for other in shown)
        while True:
            listed = np.array([*sorted(self.known), 1 << 62])
            places = np.searchsorted(listed, kinds)
            (new,) = np.nonzero(listed[places] != kinds)
            if not len(new):
                return np.array([self.known[kind] for kind in listed[:-1].tolist()])[places]
            for row in new[np.unique(kinds[new], return_index=True)[1]]:
                self.known[int(kinds[row])] = self.play(int(live[row]), cards[row])

    def batch(self, rng, count):
        """The mean payoffs; and by seat, set before it and hand, the gains and the deals."""
        cards, order = deal(rng, count, 5 + 2 * self.seats), self.result.order
        holes = [cards[:, 5 + 2 * seat : 7 + 2 * seat] for seat in range(self.seats)]
        ranks = [pulje.rank_many(np.hstack([cards[:, :5], hole])).astype(np.uint16) for hole in holes]
        hands, draws = [starting_hands(hole) for hole in holes], rng.random((self.seats, count))

        def play_on(live, seats):
            for seat in seats:
                live = live | (draws[seat] < self.strategy[seat, live & ~self.forced, hands[seat]]) << seat
            return live

        end = play_on(np.zeros(count, int), order)
        payoffs = self.payoffs(end, ranks, cards)
        gains, deals = np.zeros((2, *self.strategy.shape))
        for position, seat in enumerate(order):
            before = end & sum(1 << other for other in order[:position])
            chosen, went_in = before & ~self.forced, end >> seat & 1
            chooses = self.has_choice[seat, chosen, 0]
            instead = play_on(before | (went_in ^ chooses) << seat, order[position + 1 :])
            gain = (payoffs[:, seat] - self.payoffs(instead, ranks, cards)[:, seat]) * (2 * went_in - 1)
            for sums, weights in ((gains, gain), (deals, chooses)):
                sums[seat] = np.bincount(chosen * 169 + hands[seat], weights, sums[0].size).reshape(-1, 169)
        return payoffs.mean(axis=0), gains / count, deals / count

    def run(self, batches, seed=1):
        """Each of those three as means for a deal, with a row for each batch."""
        rng = np.random.default_rng(seed)
        return map(np.array, zip(*(self.batch(rng, 100_000) for _ in range(batches)), strict=True))

    def won_by_response(self, picked_on, scored_on):
        """By seat. Where the two gains are of the same deals, their noise can only add to it."""
        return (((picked_on > 0) - self.strategy) * scored_on).sum(axis=(-2, -1))
