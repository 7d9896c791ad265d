"""The builder that every site's reader feeds, in the order of the hand. assembly.pxi makes its result."""


cdef inline int from_button(int seat, int button) noexcept:
    """Rises clockwise, from the seat on its left."""
    return seat if seat > button else seat + 10**8  # more than any seat's number


@cython.final
@cython.no_gc
cdef class SeatedPlayer:
    """What `HandBuilder.sit` returns. A reader may set the fields that are public."""

    cdef readonly str name
    cdef readonly int seat  # the site's number
    cdef public int64_t stack  # MAX_CHIPS if it is unknown
    cdef readonly int64_t bet  # in this round
    cdef readonly int64_t paid  # in all, less what came back
    cdef readonly int64_t collected  # from the pots
    cdef readonly tuple payments  # what `collected` adds up
    cdef readonly int64_t outside  # by a cash-out or insurance
    cdef public object won  # by a summary, which is checked against `collected`; None where it does not say
    cdef public bint away  # sitting out, which counts only where the text is cut off before the player acts
    cdef public bint in_summary
    cdef public bint is_unlisted  # the text gives no seat, so `seat` only orders the players
    cdef int64_t ante
    cdef readonly int64_t dead  # a missed blind, which counts towards no call
    cdef int64_t posted  # all that is live before the deal
    cdef readonly bytes hole
    cdef public bytes shown  # a reader sets it only for cards that are turned up on folding
    cdef int position  # from the button's left, once the hand is built; -1 if not dealt in
    cdef bint dealt_in, straddled, folded, mucked, cashed_out
    cdef bint forfeited  # the hand was thrown away at the showdown, whatever it held
    cdef bint acted  # in this round

    def __cinit__(self):
        self.name, self.hole, self.shown, self.payments, self.position = "", b"", b"", (), -1

    cdef collect(self, int64_t chips):
        self.collected += chips
        if chips:
            self.payments += (chips,)


cdef inline bint is_between(SeatedPlayer first, SeatedPlayer player, SeatedPlayer last) noexcept:
    return from_button(player.seat, first.seat) < from_button(last.seat, first.seat)


cdef inline int count_known(bytes cards) except -1:
    return len(cards) - cards.count(b"?")


@cython.final
cdef class HandBuilder:
    """Takes what a site says of one hand, and works out the rest. Nothing that it is told is trusted.

    A reader sets the game and the stakes, seats the players, passes on each action and card in order, and
    sets `whole` once it has seen the result. Amounts are in chips. Cards are bytes of card
    numbers, with b"?" for an unknown one. Text that makes no hand raises `Unreadable`.
    """

    # The game. A reader must set these, and the button except in stud. Stakes of 0 are taken from the blinds.
    cdef public object spec
    cdef public str betting
    cdef public int64_t small, big  # the blinds, or in limit the bets. Blinds that are posted in full prevail
    cdef public object button  # a seat's number, which may be empty
    cdef public int places  # a chip is one unit in the last of so many decimals; set it before any amount
    cdef public int64_t loss_cap  # the most that a player can lose; 0 for none
    # Where and when. Only the first two are needed.
    cdef public str venue, number, table, currency, tournament
    cdef public str time, level  # for `time_in` and `level_in`, which read them only if they are needed
    cdef public int seat_count
    cdef public SeatedPlayer hero  # whose file it is
    cdef public bint anonymous  # the names are only positions, and so no identity
    # The result, as far as the site states it.
    cdef public object pot  # before the rake
    cdef public tuple pots  # after it: the main pot, and then each side pot
    cdef public int64_t rake  # with all other fees
    cdef public int64_t added  # to the pot, by the house
    cdef public tuple contradiction  # a player or None, and a key of CONTRADICTIONS
    cdef public bint begun  # the cards were dealt
    cdef public bint whole  # the text reached the result; or else the hand is incomplete
    cdef public bint cancelled
    # The site's habits.
    cdef public bint rake_is_gap  # it states none, so it is what the winnings lack, within PHH's bounds
    cdef public bint collects_uncalled  # a bet that nobody called is counted in the winnings
    cdef public bint shuffles_folds  # folds that follow each other may be listed in any order
    cdef public bint finds_button  # where none is given, it is just before the first to post or act
    cdef public bint uneven  # it shares out the fees and odd chips by no rule

    cdef readonly dict players  # by name
    cdef readonly bint seating  # no blind is posted yet
    cdef readonly list moves  # (player or None, kind, chips or cards), or a deal: {player: cards}
    cdef readonly dict reruns  # by a later run's number, the cards of each of its streets
    cdef readonly bytes board
    cdef dict deal  # the last one
    cdef list seated, showdown, drawn
    cdef SeatedPlayer small_blind, big_blind
    cdef SeatedPlayer returned  # who got a bet back
    cdef int64_t bring_in
    cdef int street
    cdef bint raised
    cdef bint guessing  # the stakes, as none are given and nobody has opened
    cdef bint overcalled  # so what nobody matched is no uncalled bet
    cdef Py_ssize_t last_bet  # how many moves there were, when the betting last went on

    def __cinit__(self, int places=0):
        self.players, self.reruns, self.deal, self.pots, self.seating = {}, {}, {}, (), True
        self.seated, self.moves, self.showdown, self.drawn = [], [], [], []
        self.places, self.board, self.level, self.time = places, b"", "", ""

    cpdef SeatedPlayer sit(self, str name, int seat, int64_t stack):
        """In any order. Only those who then post, act or get cards are dealt in."""
        cdef SeatedPlayer player
        for player in self.seated:
            if player.name == name or player.seat == seat and stack != MAX_CHIPS:  # whose line may be stale
                raise Unreadable("another player has this seat or this name")
        player = self.players[name] = SeatedPlayer.__new__(SeatedPlayer)
        player.name, player.seat, player.stack = name, seat, stack
        self.seated.append(player)
        return player

    def action(self, SeatedPlayer player not None, str kind not None, int64_t chips=0):
        """Anything that a player does or gets in chips. `chips` are what moves, unless a total is named.

        - Forced: "ante", "bring-in", "small blind", "big blind", "both blinds", "dead blind", and "straddle"
          to a total. A second big blind is live, and a second small blind is dead.
        - Turns: "fold", "check", "call", "bet" for a bet or a raise, and "raise" to a total. "put in" is a
          call or a raise as the price decides, such as an all-in.
        - Results: "return" of an uncalled bet, which may be left out, and "collect" from a pot.
        - Beside the pots: "receive", "pay", and "cash out", after which the house keeps what the hand wins.
        """
        if not 0 <= chips <= MAX_AMOUNT:
            raise Unreadable(f"an amount is negative, or more than {MAX_AMOUNT:,} chips or cents")
        if self.button is None and self.finds_button and kind not in ("ante", "collect"):
            self.button = player.seat - (len(self.seated) > 2 or kind != "small blind")
        if kind == "put in":
            kind = "bet" if player.bet + chips > self.price() else "call"
        if kind == "fold":
            self.fold(player)
        elif kind == "check":
            self.act(player, CHECK_OR_CALL, 0)
        elif kind == "call":
            self.call(player, chips)
        elif kind == "bet":
            self.raise_to(player, player.bet + chips)
        elif kind == "raise" or kind == "bring-in" and chips >= self.small:
            self.raise_to(player, chips)
        elif kind == "bring-in":
            self.bring_in = chips
            self.act(player, BRING_IN, chips)
        elif kind == "ante":
            self.post_ante(player, chips)
        elif kind in ("small blind", "big blind", "both blinds", "dead blind", "straddle"):
            self.post(player, kind, chips)
        elif kind == "return":
            self.give_back(player, chips)
        elif kind == "collect":
            player.collect(chips)
        elif kind in ("receive", "pay", "cash out"):
            player.outside += -chips if kind == "pay" else chips
            player.cashed_out = player.cashed_out or kind == "cash out"
        else:
            raise ValueError(f"there is no action {short_repr(kind)}")

    cpdef int64_t behind(self, SeatedPlayer player) except? -1:
        """What the player can still bet."""
        return min(player.stack, self.loss_cap or player.stack) - player.paid

    def live(self):
        """The players who are dealt in and have not folded."""
        cdef SeatedPlayer player
        return [player for player in self.seated if player.dealt_in and not player.folded]

    def only_seen(self):
        """The one player whose down cards were dealt as known; or None."""
        cdef SeatedPlayer player
        seen = [player for player in self.seated if len(player.hole) > 1 and player.hole[0] != UNKNOWN]
        return seen[0] if len(seen) == 1 else None

    def is_round_over(self):
        """Whether the next street is due."""
        active = [player for player in self.live() if self.behind(player)]
        due = [p for p in active if p.bet < self.price() or not (<SeatedPlayer>p).acted and len(active) > 1]
        return not due and len(self.live()) > 1 and bool(self.moves)

    cdef int64_t price(self) except? -1:
        """The total that a call must reach. A big blind that is short counts in full."""
        cdef int64_t price = max([(<SeatedPlayer>player).bet for player in self.seated])
        if self.street or self.big_blind is None or self.behind(self.big_blind):
            return price
        return max(price, self.small if self.betting == "limit" else self.big)

    cdef guess_stakes(self, int64_t big_blind, bint guessing):
        """They count only if the big blind is short, and the opener then tells what it stood for."""
        self.small = big_blind if self.betting == "limit" else 0
        self.big, self.guessing = self.small + big_blind, guessing

    cdef post_ante(self, SeatedPlayer player, int64_t chips):
        player.ante, player.paid, player.dealt_in = player.ante + chips, player.paid + chips, True

    cdef post(self, SeatedPlayer player, str kind, int64_t chips):
        cdef SeatedPlayer big = self.big_blind
        cdef int64_t live = chips, big_blind = self.small if self.betting == "limit" else self.big
        if self.moves:
            raise Unreadable("a blind is posted after the betting has begun")
        if not self.big and kind in ("small blind", "big blind"):
            self.guess_stakes(2 * chips if kind == "small blind" else chips, True)
        if big is not None and self.behind(big):
            big_blind = big.posted
        if kind == "straddle" or kind == "big blind" and big is not None and chips > big_blind:
            live = chips = chips - player.posted
            player.straddled = True
        elif kind == "dead blind" or kind == "small blind" and self.small_blind is not None:
            live = 0
        elif kind != "small blind":
            live = min(chips, big_blind) if kind == "both blinds" else chips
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

    cdef act(self, SeatedPlayer player, int kind, int64_t chips):
        player.bet, player.paid, player.dealt_in = player.bet + chips, player.paid + chips, True
        self.moves.append((player, kind, player.bet if kind == RAISE else 0))
        self.last_bet, self.seating, player.acted = len(self.moves), False, True

    cdef bint is_at_showdown(self, SeatedPlayer player) except -1:
        """Whether it is the last street, and the player has no turn left."""
        cdef SeatedPlayer other
        cdef bint has_rival = False
        if player.folded or not self.street or self.street + 1 < len(self.spec.streets):
            return False
        for other in self.seated:
            if other is not player and other.dealt_in and not other.folded:
                if other.bet > player.bet and self.behind(player):
                    return False
                has_rival = has_rival or self.behind(other)
        return player.acted or not (has_rival and self.behind(player))

    cdef fold(self, SeatedPlayer player):
        """Some text has a fold for a muck."""
        if self.is_at_showdown(player):
            player.forfeited = True
            self.show(player, b"", True)
        else:
            player.folded = True
            self.act(player, FOLD, 0)
            if self.shuffles_folds and self.big_blind is not None and self.button is not None:
                self.order_folds()

    cdef order_folds(self):
        """Those that end the moves, clockwise from the player who acted before them."""
        cdef Py_ssize_t first = len(self.moves) - 1
        while first and self.moves[first - 1][1] == FOLD:
            first -= 1
        cdef SeatedPlayer before = self.moves[first - 1][0] if first else self.big_blind
        cdef int seat = self.button if before is None else before.seat
        self.moves[first:] = sorted(self.moves[first:], key=lambda move: from_button(move[0].seat, seat))

    cdef learn_from_call(self, SeatedPlayer player, int64_t chips):
        """It tells what a short bring-in should have been, and whether a room counts a missed blind."""
        cdef SeatedPlayer other
        if self.bring_in:
            for other in self.seated:
                if other.bet == self.bring_in and not self.behind(other):
                    self.bring_in = max(self.bring_in, chips)
        elif not player.bet and not self.board and self.big_blind is not None:
            if player.dead + chips == self.big_blind.posted:
                player.posted, player.bet, player.dead = player.dead, player.dead, 0

    cdef call(self, SeatedPlayer player, int64_t chips):
        if not self.raised and (self.bring_in or player.dead) and chips < self.behind(player):
            self.learn_from_call(player, chips)
        if self.guessing and chips < self.behind(player):
            self.guess_stakes(player.bet + chips, False)
        cdef int64_t price = 0
        cdef bint is_short = False  # a forced bet may be, and a call is then for all of it
        cdef SeatedPlayer other
        for other in self.seated:
            price, is_short = max(price, other.bet), is_short or other.paid >= other.stack
        if self.big_blind is not None:
            is_short = not self.behind(self.big_blind)
        self.overcalled = self.overcalled or player.bet + chips > price and (self.raised or not is_short)
        self.act(player, CHECK_OR_CALL, chips)
        if (self.raised or not is_short) and (player.bet > price or self.behind(player)):
            player.bet = price  # or the player's later raise, which is a total, would hide a wrong call

    cdef raise_to(self, SeatedPlayer player, int64_t total):
        if self.guessing:
            self.guess_stakes(min(self.small or self.big, total // 2), False)
        self.raised = True
        self.act(player, RAISE, total - player.bet)

    cdef give_back(self, SeatedPlayer player, int64_t chips):
        player.bet, player.paid, self.returned = player.bet - chips, player.paid - chips, player

    cdef next_round(self):
        cdef SeatedPlayer player
        self.street, self.guessing = self.street + 1, False
        for player in self.seated:
            player.bet, player.acted = 0, False

    cpdef deal_hole(self, SeatedPlayer player, bytes cards):
        """The first cards, or the new ones after `deal_stud_street` or `discard`. There may be none."""
        player.dealt_in = True
        if not self.moves:
            player.hole = cards
        elif cards and cards != self.board:  # stud's common card may be told as each player's
            if player not in self.deal:
                raise Unreadable("no card is due to this player")
            self.deal[player] = cards

    cpdef deal_board(self, bytes cards, int run=0, bytes earlier=b""):
        """A street's new cards. Runs count from 0. `earlier` is the board so far, if the text repeats it."""
        if not cards or not 0 <= run < MAX_RUNS:
            raise Unreadable("no street has these cards")
        if earlier and not self.is_board(earlier, run):
            self.contradiction = None, "street"
        if run:
            self.reruns.setdefault(run, []).append(cards)
        else:
            self.next_round()
            self.board += cards
            self.moves.append((None, BOARD, cards))

    cpdef bint is_board(self, bytes cards, int run=0) except -1:
        """Whether it is a run's board so far, in any order. A later run's may lack the shared cards."""
        own = b"".join(self.reruns.get(run, ())) if run else self.board
        shared = self.board[:max(0, len(cards) - len(own))] if run else b""
        return cards == own or sorted(cards) == sorted(shared + own)

    def deal_stud_street(self):
        """Each live player gets a card, which is unknown unless `deal_hole` then names it."""
        if not self.spec.is_stud:
            raise Unreadable("no street has this name, or its cards are missing")
        self.next_round()
        self.deal = dict.fromkeys(self.live(), b"?")
        self.moves.append(self.deal)

    def discard(self, SeatedPlayer player not None, bytes cards not None):
        """No cards is standing pat. It finds where a draw starts, and deals once all have thrown theirs."""
        if player in self.drawn or not self.moves or self.moves[len(self.moves) - 1] is not self.deal:
            self.next_round()
            self.drawn, self.deal = [], {}
            self.moves.append(self.deal)
        self.drawn.append(player)
        self.moves.insert(len(self.moves) - 1, (player, DISCARD, cards))
        player.dealt_in = True
        if cards:
            self.deal[player] = b"?" * len(cards)

    cdef bint are_two_hands(self, bytes cards, bytes others) except -1:
        """Either may be a part of the hand, and in any order. No hand has a card twice."""
        if not cards or not others or cards == others:
            return False
        if any([len(set(each.replace(b"?", b""))) < count_known(each) for each in (cards, others)]):
            return True
        return len(set((cards + others).replace(b"?", b""))) > max(len(cards), len(others), self.spec.hole[0])

    cpdef show(self, SeatedPlayer player, bytes cards, bint mucked=False):
        """A show, or a muck with any cards that the site gives. Of several, the fullest counts."""
        player.mucked = player.mucked or mucked
        if self.are_two_hands(cards, player.shown):
            self.contradiction = player, "cards"
        elif not player.shown or count_known(cards) > count_known(player.shown):
            player.shown = cards
        if player not in self.showdown:
            self.showdown.append(player)

    cpdef summary_cards(self, SeatedPlayer player, bytes cards, bint mucked):
        """A summary says that the player showed or mucked these."""
        if self.spec.streets[1].board and self.are_two_hands(cards, player.hole):
            self.contradiction, cards = (player, "cards"), b""
        self.show(player, cards, mucked and not player.shown)

    cpdef summary_fold(self, SeatedPlayer player):
        """A summary says that the player folded."""
        player.dealt_in = player.dealt_in or not player.away
        if player.cashed_out:
            player.won = 0
        if player.folded or player.forfeited:
            return
        if player.collected or player.cashed_out or player.shown and not player.mucked:
            self.contradiction = player, "fold"

    cpdef int64_t in_pot(self) except? -1:
        """What has been put in, less what came back."""
        cdef int64_t chips = self.added
        cdef SeatedPlayer player
        for player in self.seated:
            chips += player.paid
        return chips

    cpdef int64_t paid_out(self) except? -1:
        """What the players have collected."""
        cdef int64_t chips = 0
        cdef SeatedPlayer player
        for player in self.seated:
            chips += player.collected
        return chips
