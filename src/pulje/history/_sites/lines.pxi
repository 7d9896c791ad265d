"""A hand's lines. The usual ones go straight to the builder, and the reader gets only the rest.

The reader's patterns know these lines too, and are the plain twin of this file.
"""

cdef enum:
    MOST_NAMES = 10
    LONGEST_LINE = 2000  # bytes, so that no pattern takes long


cdef bint read_news(HandBuilder hand, SeatedPlayer player, Cursor rest) except -1:
    """What follows a name and a space."""
    cdef int64_t chips = 0
    if take(&rest, b"collected "):
        if not (take_amount(&rest, hand.places, &chips) and take(&rest, b" from ")):
            return False
        if not (is_just(rest, b"pot") or is_just(rest, b"main pot") or is_just(rest, b"side pot")):
            return False
        player.collect(chips)
    elif is_just(rest, b"is sitting out"):
        player.away = True
    else:
        return (
            is_just(rest, b"has timed out") or is_just(rest, b"has returned")
            or is_just(rest, b"is connected") or is_just(rest, b"is disconnected")
            or is_just(rest, b"leaves the table") or take(&rest, b'said, "')
        )
    return True


cdef bint read_verb(HandBuilder hand, SeatedPlayer player, Cursor rest) except -1:
    cdef int64_t chips = 0
    cdef Cursor verb = rest
    if is_just(rest, b"folds"):
        hand.fold(player)
    elif is_just(rest, b"checks"):
        hand.act(player, CHECK_OR_CALL, 0)
    elif is_just(rest, b"mucks hand"):
        hand.show(player, b"", True)
    elif take(&rest, b"shows "):
        cards = take_cards(&rest)
        if cards is None or not (rest.at == rest.end or take(&rest, b" (") and (rest.end - 1)[0] == c")"):
            return False
        hand.show(player, cards)
    elif take(&rest, b"raises "):
        if not (take_amount(&rest, hand.places, &chips) and take(&rest, b" to ")):
            return False
        if not (take_amount(&rest, hand.places, &chips) and ends_a_bet(rest)):
            return False
        hand.raise_to(player, chips)
    elif (
        take(&rest, b"calls ") or take(&rest, b"bets ") or take(&rest, b"posts the ante ")
        or take(&rest, b"posts small blind ") or take(&rest, b"posts big blind ")
    ):
        if not (take_amount(&rest, hand.places, &chips) and ends_a_bet(rest)):
            return False
        if take(&verb, b"calls"):
            hand.call(player, chips)
        elif take(&verb, b"bets"):
            hand.raise_to(player, player.bet + chips)
        elif take(&verb, b"posts the"):
            hand.post_ante(player, chips)
        else:
            hand.post(player, "small blind" if take(&verb, b"posts small") else "big blind", chips)
    elif is_just(rest, b"sits out"):
        player.away = True
    else:
        return is_just(rest, b"doesn't show hand")
    return True


cdef bint read_street(HandBuilder hand, Cursor rest) except -1:
    if not hand.begun:
        hand.begun = is_just(rest, b"HOLE CARDS ***")
        return hand.begun
    if not (take(&rest, b"FLOP *** ") or take(&rest, b"TURN *** ") or take(&rest, b"RIVER *** ")):
        return is_just(rest, b"SHOW DOWN ***") or is_just(rest, b"SHOWDOWN ***")
    earlier, cards = b"", take_cards(&rest)
    if cards is not None and take(&rest, b" "):
        earlier, cards = cards, take_cards(&rest)
    if cards is None or rest.at != rest.end:
        return False
    hand.deal_board(cards, 0, earlier)
    return True


cdef bint read_table(HandBuilder hand, Cursor rest) except -1:
    cdef const char* name = rest.at
    cdef int64_t seats = 0, button = 0
    if not take_up_to(&rest, b"' "):
        return False
    cdef const char* name_end = rest.at - 2
    if not (take_digits(&rest, 2, &seats) and take(&rest, b"-max Seat #")):
        return False
    if not (take_digits(&rest, 2, &button) and is_just(rest, b" is the button")):
        return False
    hand.table, hand.seat_count, hand.button = text_of(name, name_end), <int>seats, button
    return True


cdef bint read_showing(HandBuilder hand, SeatedPlayer player, Cursor rest) except -1:
    cdef int64_t won = 0
    cdef bint mucked = take(&rest, b" mucked ")
    cards = take_cards(&rest) if mucked or take(&rest, b" showed ") else None
    if cards is None or mucked != (rest.at == rest.end):
        return False
    if not mucked:
        if not take(&rest, b" and lost"):
            if not take(&rest, b" and won (") or not take_amount(&rest, hand.places, &won):
                return False
            if not take(&rest, b")"):
                return False
        if won < player.collected or has(rest, b"won") or has(rest, b"collected") or has(rest, b"Cashout"):
            return False
        player.won = won
    hand.summary_cards(player, cards, mucked)
    return True


cdef bint read_result(HandBuilder hand, SeatedPlayer player, Cursor rest) except -1:
    """What follows the name in the summary."""
    cdef int64_t won = 0
    if player.in_summary or has(rest, b"in chips"):
        return False
    while take(&rest, b" (button)") or take(&rest, b" (small blind)") or take(&rest, b" (big blind)"):
        pass
    if take(&rest, b" folded"):
        if has(rest, b"["):
            return False
        hand.summary_fold(player)
    elif take(&rest, b" collected ("):
        if not (take_amount(&rest, hand.places, &won) and is_just(rest, b")")):
            return False
        player.won = won
    elif not read_showing(hand, player, rest):
        return False
    player.in_summary, hand.whole = True, hand.pot is not None
    return True


cdef bint read_total(HandBuilder hand, Cursor rest) except -1:
    cdef int64_t pot = 0, rake = 0
    if hand.pot is not None or not (take_amount(&rest, hand.places, &pot) and take(&rest, b" | Rake ")):
        return False
    if not take_amount(&rest, hand.places, &rake) or rest.at != rest.end:
        return False
    hand.pot, hand.rake = pot, rake
    return True


@cython.final
cdef class LineScanner:
    """Those that are not blank, stripped. Unless it is `quick`, it reads none by itself."""

    cdef bytes text
    cdef Cursor rest
    cdef Cursor current
    cdef HandBuilder hand
    cdef bint quick
    cdef bint in_summary
    cdef readonly Py_ssize_t number  # of the current line, from 0
    cdef list players  # those that it has seated itself
    cdef Cursor names[MOST_NAMES]

    def __cinit__(self, str text not None, HandBuilder hand not None, bint quick):
        self.text, self.hand = text.encode("utf-8", "surrogatepass"), hand
        self.quick = quick and hand.places in (0, 2)
        self.rest.at = self.current.at = self.current.end = self.text
        self.rest.end, self.number, self.players = self.rest.at + len(self.text), -1, []

    cdef inline bint is_name(self, Py_ssize_t i, Cursor rest) noexcept:
        """Whether it starts with that of this player."""
        cdef Py_ssize_t size = self.names[i].end - self.names[i].at
        return size <= rest.end - rest.at and not memcmp(rest.at, self.names[i].at, size)

    cdef SeatedPlayer take_name(self, Cursor* rest, const char* then):
        """A name that these words follow; or None."""
        cdef Py_ssize_t i, size
        cdef Cursor ahead
        for i in range(len(self.players)):
            size = self.names[i].end - self.names[i].at
            if size <= rest.end - rest.at and rest.at[size - 1] == self.names[i].at[size - 1]:
                ahead = Cursor(rest.at + size, rest.end)
                if (take(&ahead, then) if then[0] else ahead.at == ahead.end) and self.is_name(i, rest[0]):
                    rest[0] = ahead
                    return self.players[i]
        return None

    cdef bint read_seat_line(self, int seat, Cursor rest) except -1:
        cdef Cursor name = rest
        cdef int64_t stack = 0
        if len(self.players) == MOST_NAMES or not take_up_to(&rest, b" ("):
            return False
        name.end = rest.at - 2
        if not take_amount(&rest, self.hand.places, &stack) or not take(&rest, b" in chips"):
            return False
        if not take(&rest, b")") and not (take(&rest, b", ") and take_bounty(&rest)):
            return False
        text = text_of(name.at, name.end)
        if not (rest.at == rest.end or is_just(rest, b" is sitting out")) or not text or text != text.strip():
            return False
        cdef SeatedPlayer player = self.hand.sit(text, seat, stack)
        player.away, self.names[len(self.players)] = rest.at != rest.end, name
        self.players.append(player)
        return True

    cdef bint read_summary(self, Cursor rest) except -1:
        cdef int64_t seat = 0
        cdef Py_ssize_t i
        if take(&rest, b"Total pot "):
            return read_total(self.hand, rest)
        if take(&rest, b"Board "):
            return take_cards(&rest) == self.hand.board and rest.at == rest.end
        if take(&rest, b"Seat ") and take_digits(&rest, 1, &seat) and take(&rest, b": "):
            for i in range(len(self.players)):
                if (<SeatedPlayer>self.players[i]).seat == seat and self.is_name(i, rest):
                    rest.at += self.names[i].end - self.names[i].at
                    return read_result(self.hand, self.players[i], rest)
        return False

    cdef bint read_play(self, Cursor rest) except -1:
        cdef HandBuilder hand = self.hand
        cdef int64_t number = 0
        cdef SeatedPlayer player
        if hand.seating and not hand.begun and take(&rest, b"Seat "):
            if not (take_digits(&rest, 2, &number) and take(&rest, b": ")):
                return False
            self.quick = not has(rest, b":") and not has(rest, b'"')  # such a name can pass for other words
            return self.quick and self.read_seat_line(number, rest)
        if (player := self.take_name(&rest, b": ")) is not None:
            return read_verb(hand, player, rest)
        if take(&rest, b"*** "):
            return read_street(hand, rest)
        if take(&rest, b"Table '"):
            return hand.seating and not hand.begun and not hand.seated and read_table(hand, rest)
        if take(&rest, b"Dealt to "):
            player = self.take_name(&rest, b" ")
            cards = None if player is None or hand.moves else take_cards(&rest)
            if cards is None or rest.at != rest.end:
                return False
            hand.deal_hole(player, cards)
        elif take(&rest, b"Uncalled bet ("):
            if not (take_amount(&rest, hand.places, &number) and take(&rest, b") returned to ")):
                return False
            if (player := self.take_name(&rest, b"")) is None:
                return False
            hand.give_back(player, number)
        else:
            player = self.take_name(&rest, b" ")
            return player is not None and read_news(hand, player, rest)
        return True

    @property
    def line(self):
        """The current one."""
        return text_of(self.current.at, self.current.end).strip()

    @property
    def is_last(self):
        return not text_of(self.rest.at, self.rest.end).strip()

    @property
    def is_open(self):
        """Whether the text stops in the current line, which may then have lost its end."""
        return self.rest.at == self.rest.end and self.text[len(self.text) - 1:] != b"\n"

    def __iter__(self):
        return self

    def __next__(self):
        cdef Cursor line
        while self.rest.at < self.rest.end:
            line = self.rest
            line.end = <const char*>memchr(line.at, c"\n", line.end - line.at)
            line.end = line.end if line.end else self.rest.end
            self.rest.at = line.end + (line.end < self.rest.end)
            while line.at < line.end and (line.end - 1)[0] == c" ":
                line.end -= 1
            self.current, self.number = line, self.number + 1
            if line.at == line.end:
                continue
            if line.end - line.at > LONGEST_LINE:
                raise Unreadable("the line is too long")
            if self.quick and self.number and (self.rest.at < self.rest.end or not self.is_open):
                if self.read_summary(line) if self.in_summary else self.read_play(line):
                    continue
            if text := text_of(line.at, line.end).strip():
                self.in_summary = self.in_summary or text == "*** SUMMARY ***"
                return text
        raise StopIteration
