"""What a site's text says of one hand. A reader fills it in, line by line.

Amounts are in chips, and cards and actions are written as in PHH, such as "As??" and "cbr 2.50".
"""


cdef inline int from_button(int seat, int button) noexcept:
    """Rises clockwise, from the seat on its left."""
    return seat if seat > button else seat + 100


@cython.final
@cython.no_gc
cdef class Player:
    cdef readonly str name
    cdef readonly int seat
    cdef readonly int64_t stack
    cdef readonly int64_t ante
    cdef readonly int64_t dead  # a missed blind, which counts towards no call
    cdef readonly int64_t posted  # all that is live before the deal
    cdef readonly int64_t bet  # in this round
    cdef readonly int64_t paid  # in all, less what came back
    cdef public int64_t collected  # from the pots
    cdef public int64_t outside  # by a cash-out or insurance
    cdef public object won  # by the summary; None where it does not say
    cdef public str hole
    cdef public str shown
    cdef public bint away
    cdef public bint dealt_in
    cdef public bint mucked
    cdef public bint cashed_out
    cdef public bint in_summary
    cdef readonly bint folded
    cdef bint forfeited  # the hand was thrown away at the showdown, whatever it held
    cdef bint acted  # in this round
    cdef bint straddled
    cdef str tag  # p1, p2 and so on
    cdef readonly tuple payments  # what `collected` adds up

    def __cinit__(self):
        self.name = self.hole = self.shown = self.tag = ""
        self.payments = ()

    cpdef collect(self, int64_t chips):
        self.collected += chips
        if chips:
            self.payments += (chips,)


cdef inline bint is_between(Player first, Player player, Player last) noexcept:
    return from_button(player.seat, first.seat) < from_button(last.seat, first.seat)


@cython.final
cdef class Transcript:
    cdef public object spec
    cdef public str betting
    cdef public int64_t small  # as the header has them: the blinds, or in limit the bets
    cdef public int64_t big
    cdef public str venue
    cdef public str number
    cdef public str table
    cdef public str currency
    cdef public str tournament
    cdef public str level  # these two are kept as written, until they are needed
    cdef public str time
    cdef public int seat_count
    cdef public object button
    cdef public int places  # a chip is one unit in the last of so many decimals
    cdef public int64_t loss_cap
    cdef public int64_t added
    cdef public int64_t rake
    cdef public object pot  # before the rake; None until it is given
    cdef public tuple pots  # after it: the main pot, and then each side pot
    cdef public bint begun
    cdef public bint cancelled
    cdef public bint whole
    cdef public bint uneven  # the site does not share out the fees and odd chips by any rule
    cdef public tuple contradiction  # the player, or None, and what the summary tells otherwise
    cdef readonly dict players
    cdef readonly list moves  # (player, action), (None, board cards), or a deal: {player: cards}
    cdef readonly dict reruns
    cdef readonly dict deal
    cdef readonly str board
    cdef readonly bint seating
    cdef list seated
    cdef list showdown
    cdef list drawn
    cdef Player small_blind
    cdef Player big_blind
    cdef Player returned  # who got a bet back
    cdef int64_t bring_in
    cdef bint raised
    cdef bint overcalled  # so what nobody matched is no uncalled bet
    cdef Py_ssize_t last_bet  # how many moves there were, when the betting last went on

    def __cinit__(self):
        self.players, self.reruns, self.deal, self.pots, self.seating = {}, {}, {}, (), True
        self.seated, self.moves, self.showdown, self.drawn = [], [], [], []
        self.board = self.level = self.time = ""

    def entitle(self, title):
        self.venue, self.tournament, self.spec, self.betting, self.level = title[:5]
        self.currency, self.places, self.small, self.big, self.loss_cap = title[5:]

    cpdef Player sit(self, str name, int seat, int64_t stack):
        cdef Player player
        for player in self.seated:
            if player.seat == seat or player.name == name:
                raise Unreadable("another player has this seat or this name")
        player = self.players[name] = Player.__new__(Player)
        player.name, player.seat, player.stack = name, seat, stack
        self.seated.append(player)
        return player

    cpdef int64_t behind(self, Player player) except? -1:
        return min(player.stack, self.loss_cap or player.stack) - player.paid

    cpdef post_ante(self, Player player, int64_t chips):
        player.ante, player.paid, player.dealt_in = player.ante + chips, player.paid + chips, True

    cpdef post(self, Player player, str kind, int64_t chips):
        """The kind is "small", "big", "both", "missed" or "straddle", which is a total."""
        cdef Player big = self.big_blind
        cdef int64_t live = chips, big_blind = self.small if self.betting == "limit" else self.big
        if self.moves:
            raise Unreadable("a blind is posted after the betting has begun")
        if big is not None and self.behind(big):
            big_blind = big.posted
        if kind == "straddle" or kind == "big" and big is not None and chips > big_blind:
            live = chips = chips - player.posted
            player.straddled = True
        elif kind == "missed" or kind == "small" and self.small_blind is not None:
            live = 0
        elif kind != "small":
            live = min(chips, big_blind) if kind == "both" else chips
            if big is None or self.small_blind is not None and is_between(self.small_blind, player, big):
                self.big_blind = player  # a newcomer's post may be listed first
        elif big is None or self.button is None or len(self.seated) == 2:
            self.small_blind = player
        elif from_button(player.seat, self.button) < from_button(big.seat, self.button):
            self.small_blind = player
        else:  # nobody has the small blind, and this is a missed one
            live = 0
        player.dealt_in, player.dead, player.paid = True, player.dead + chips - live, player.paid + chips
        player.posted = player.bet = player.posted + live
        self.seating = False

    cpdef act(self, Player player, str move, int64_t chips=0):
        player.bet, player.paid, player.dealt_in = player.bet + chips, player.paid + chips, True
        self.moves.append((player, move))
        self.last_bet, self.seating, player.acted = len(self.moves), False, True

    cdef bint is_at_showdown(self, Player player) except -1:
        """Whether it is the last street, and the player has no turn left."""
        cdef Player other
        cdef bint has_rival = False
        if player.folded or not self.board and not self.deal and not self.drawn:
            return False
        for other in self.seated:
            if other is not player and other.dealt_in and not other.folded:
                if other.bet > player.bet and self.behind(player):
                    return False
                has_rival = has_rival or self.behind(other)
        if has_rival and self.behind(player) and not player.acted:
            return False
        streets = sum([type(move) is dict or move[0] is None for move in self.moves])
        return streets + 1 >= len(self.spec.streets)

    cpdef fold(self, Player player):
        """Some text has a fold for a muck."""
        if self.is_at_showdown(player):
            player.mucked = player.forfeited = True
            self.show(player, "")
        else:
            player.folded = True
            self.act(player, "f")

    def bring_in_for(self, Player player not None, int64_t chips):
        if chips >= self.small:
            self.raise_to(player, chips)
        else:
            self.bring_in = chips
            self.act(player, "pb", chips)

    cdef learn_from_call(self, Player player, int64_t chips):
        """It tells what a short bring-in should have been, and whether a room counts a missed blind."""
        cdef Player other
        if self.bring_in:
            for other in self.seated:
                if other.bet == self.bring_in and not self.behind(other):
                    self.bring_in = max(self.bring_in, chips)
        elif not player.bet and not self.board and self.big_blind is not None:
            if player.dead + chips == self.big_blind.posted:
                player.posted, player.bet, player.dead = player.dead, player.dead, 0

    cpdef call(self, Player player, int64_t chips):
        if not self.raised and (self.bring_in or player.dead) and chips < self.behind(player):
            self.learn_from_call(player, chips)
        cdef int64_t price = 0
        cdef bint is_short = False  # a forced bet may be, and a call is then for all of it
        cdef Player other
        for other in self.seated:
            price, is_short = max(price, other.bet), is_short or other.paid >= other.stack
        if self.big_blind is not None:
            is_short = not self.behind(self.big_blind)
        self.overcalled = self.overcalled or player.bet + chips > price and (self.raised or not is_short)
        self.act(player, "cc", chips)
        if (self.raised or not is_short) and (player.bet > price or self.behind(player)):
            player.bet = price  # or the player's later raise, which is a total, would hide a wrong call

    cpdef raise_to(self, Player player, int64_t total):
        cdef int64_t units = total // 100 if self.places else total, cents = total % 100 if self.places else 0
        self.raised = True
        self.act(player, f"cbr {units}.{cents:02d}" if cents else f"cbr {units}", total - player.bet)

    cpdef give_back(self, Player player, int64_t chips):
        player.bet, player.paid, self.returned = player.bet - chips, player.paid - chips, player

    cdef next_round(self):
        cdef Player player
        for player in self.seated:
            player.bet, player.acted = 0, False

    cpdef turn_up(self, str cards, int run):
        if run:
            self.reruns.setdefault(run, []).append((None, cards))
        else:
            self.next_round()
            self.board += cards
            self.moves.append((None, cards))

    def live(self):
        return [player for player in self.seated if player.dealt_in and not player.folded]

    def next_deal(self, str unknown not None):
        """Each live player gets `unknown`, but for those whose cards a line then names."""
        self.next_round()
        self.deal = dict.fromkeys(self.live(), unknown) if unknown else {}
        self.moves.append(self.deal)

    def draw(self, Player player not None, str cards not None):
        """Not every site marks where a draw starts. The new cards come once all have thrown theirs."""
        if player in self.drawn or not self.moves or self.moves[len(self.moves) - 1] is not self.deal:
            self.drawn.clear()
            self.next_deal("")
        self.drawn.append(player)
        self.moves.insert(len(self.moves) - 1, (player, f"sd {cards}".rstrip()))
        player.dealt_in = True
        if cards:
            self.deal[player] = "?" * len(cards)

    cdef bint are_two_hands(self, str cards, str others) except -1:
        """Either may be a part of the hand, and in any order."""
        if not cards or not others or cards == others:
            return False
        both = cards + others
        named = {both[i:i + 2] for i in range(0, len(both), 2)} - {"??"}
        return len(named) > max(len(cards) // 2, len(others) // 2, self.spec.hole[0])

    cpdef show(self, Player player, str cards):
        """No cards is a muck. Sites repeat a hand for each pot and each run, and the fullest counts."""
        if self.are_two_hands(cards, player.shown):
            self.contradiction = player, "cards"
        elif not player.shown or len(cards) - cards.count("?") > len(player.shown) - player.shown.count("?"):
            player.shown = cards
        if player not in self.showdown:
            self.showdown.append(player)

    cpdef sum_up_cards(self, Player player, str cards, bint mucked):
        """The summary says that the player showed or mucked these."""
        player.mucked = player.mucked or mucked and not player.shown
        if self.spec.streets[1].board and self.are_two_hands(cards, player.hole):
            self.contradiction, cards = (player, "cards"), ""
        self.show(player, cards)

    cpdef sum_up_fold(self, Player player):
        """The summary says that the player folded."""
        player.dealt_in = player.dealt_in or not player.away
        if player.folded or player.forfeited:
            return
        if player.collected or player.shown and not player.mucked:
            self.contradiction = player, "fold"

    cpdef int64_t in_pot(self) except? -1:
        cdef int64_t chips = self.added
        cdef Player player
        for player in self.seated:
            chips += player.paid
        return chips

    cdef int64_t to_match(self, Player player) except? -1:
        """What the player has paid, less dead blinds and an ante that others did not owe."""
        cdef int64_t common = player.ante
        cdef Player other
        for other in self.seated:
            if other.dealt_in and other.ante < other.stack:
                common = min(common, other.ante)
        return player.paid - player.dead - (player.ante - common)

    cdef int64_t uncalled(self, Player player) except? -1:
        """What the player is yet to get back. It is negative where too much has come back."""
        cdef int64_t matched = 0
        cdef Player other
        for other in self.seated:
            if other is not player:
                matched = max(matched, self.to_match(other))
        return 0 if player.folded else self.to_match(player) - matched

    def square_up(self):
        """Some text has no line for an uncalled bet. Some counts it as won, or a won blind as uncalled."""
        cdef Player player, top = self.returned
        cdef int64_t paid_out = 0, chips
        if self.pot is None or not self.seated or self.overcalled:
            return
        for player in self.seated:
            paid_out += player.collected
            if self.returned is None and (top is None or self.to_match(player) > self.to_match(top)):
                top = player
        chips = self.uncalled(top)
        if chips and self.pot == paid_out + self.rake == self.in_pot() and chips <= top.collected:
            self.pot, self.pots, top.collected = self.pot - chips, (), top.collected - chips
            top.won = top.won and max(0, top.won - chips)
            self.give_back(top, chips)
        elif self.returned is None:
            self.give_back(top, chips)
        if self.pot == paid_out == self.in_pot() - self.rake:  # the pot is given after the rake
            self.pot += self.rake
