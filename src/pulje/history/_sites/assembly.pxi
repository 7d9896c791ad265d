"""From what a builder was told to a hand's players, stakes, actions and result."""


cdef int64_t to_match(HandBuilder hand, SeatedPlayer player) except? -1:
    """What the player has paid, less dead blinds and an ante that others did not owe."""
    cdef int64_t common = player.ante
    cdef SeatedPlayer other
    for other in hand.seated:
        if other.dealt_in and other.ante < other.stack:
            common = min(common, other.ante)
    return player.paid - player.dead - (player.ante - common)


cpdef return_uncalled(HandBuilder hand):
    """Some text has no line for an uncalled bet. Some counts it as won, or a won blind as uncalled."""
    cdef SeatedPlayer player, top = hand.returned
    cdef int64_t paid_out = hand.paid_out(), matched = 0, chips
    if hand.pot is None and not hand.whole or not hand.seated or hand.overcalled:
        return
    for player in hand.seated:
        if hand.returned is None and (top is None or to_match(hand, player) > to_match(hand, top)):
            top = player
    for player in hand.seated:
        if player is not top:
            matched = max(matched, to_match(hand, player))
    chips = 0 if top.folded else to_match(hand, top) - matched  # negative where too much has come back
    is_collected = hand.collects_uncalled or hand.pot == paid_out + hand.rake == hand.in_pot()
    if chips and is_collected and chips <= top.collected:
        hand.pot, hand.pots, top.collected = hand.pot and hand.pot - chips, (), top.collected - chips
        top.won = top.won and max(0, top.won - chips)
        hand.give_back(top, chips)
    elif hand.returned is None:
        hand.give_back(top, chips)
    if hand.pot == paid_out == hand.in_pot() - hand.rake:  # the pot is given after the rake
        hand.pot += hand.rake


cdef list dealt_in(HandBuilder hand):
    """From the button's left. "Sitting out" is dealt in at a tournament, so it is their lines that tell."""
    cdef SeatedPlayer player
    cdef list order = []
    button = 0 if hand.spec.streets[0].up else hand.button
    if button is None:
        raise Unreadable("no line says where the button is")
    cdef int last = button
    cdef Py_ssize_t place, turn
    for player in hand.seated:
        if player.dealt_in or not hand.whole and not player.away and player.stack:
            if not player.stack:
                raise Unreadable("a player who has no chips is dealt in")
            place, turn = len(order), from_button(player.seat, last)
            while place and from_button((<SeatedPlayer>order[place - 1]).seat, last) > turn:
                place -= 1
            order.insert(place, player)
        elif player.collected or player.outside or player.paid:
            raise Unreadable("a player who was not dealt in is paid")
    if not 2 <= len(order) <= MAX_SEATS:
        raise Unreadable(f"a hand has 2 to {<int>MAX_SEATS} players, got {len(order)}")
    for place, player in enumerate(order):
        player.position = <int>place
    return order


cdef SeatedPlayer silent_big_blind(HandBuilder hand, list players):
    """One who is all-in on the ante posts no line."""
    cdef SeatedPlayer player
    cdef Py_ssize_t place
    if hand.small_blind is not None:
        places = [hand.small_blind.position + 1]
    else:
        places = [0] if len(players) == 2 else [1, 0]
    for place in places:
        player = players[place % len(players)]
        if player.ante >= player.stack:
            return player
    return None


cdef tuple blinds_of(HandBuilder hand, list players):
    """By seat, with a live post negative; and the big blind. One that is short counts in full."""
    cdef SeatedPlayer player, big_blind = hand.big_blind
    cdef int64_t small = hand.small, big = hand.big
    cdef list blinds = []
    if hand.betting == "limit":
        small, big = small // 2, small
    if big_blind is None:
        big_blind = silent_big_blind(hand, players)
    elif not big_blind.straddled:
        is_short = big_blind.posted + big_blind.ante + big_blind.dead >= big_blind.stack
        big = max(big, big_blind.posted) if is_short else big_blind.posted
    for player in players:
        if player.straddled:
            blinds.append(player.posted)
        elif player is big_blind:
            blinds.append(big)
        elif player is hand.small_blind:
            is_short = player.posted + player.ante >= player.stack
            blinds.append(max(player.posted, min(small, big)) if is_short else player.posted)
        else:
            blinds.append(-player.posted)
    return blinds, big


cdef tuple in_phh_order(list amounts):
    """Heads-up, it lists the button's forced bets first."""
    return (amounts[1], amounts[0]) if len(amounts) == 2 else tuple(amounts)


cdef tuple stakes_of(HandBuilder hand, list players):
    """PHH's fields, in chips, as pairs of a name and a value."""
    cdef SeatedPlayer player
    cdef int64_t ante = 0, common, own, small_bet = hand.small, big_bet = hand.big
    cdef bint equal = True
    cdef list antes = []
    for player in players:
        ante = max(ante, player.ante)
    common = ante
    for player in players:
        own = ante if player.ante >= player.stack else player.ante
        common, equal = min(common, own), equal and own + player.dead == ante
        antes.append(own + player.dead)
    cdef list fields = [("ante_trimming_status", equal), ("antes", in_phh_order(antes))]
    if common and not equal:
        fields += [("_pulje_ante", common), ("_pulje_trim_antes", True)]
    if hand.spec.streets[0].up:
        # The header lacks it, and where it was completed at once, any amount gives the same hand.
        fields.append(("bring_in", hand.bring_in or max(1, small_bet // 3)))
    else:
        blinds, small_bet = blinds_of(hand, players)
        fields.append(("blinds_or_straddles", in_phh_order(blinds)))
        small_bet = small_bet or ante  # a bomb pot, with no stakes given
        big_bet = hand.big if small_bet == hand.small else 2 * small_bet
    if hand.betting == "limit":
        return (*fields, ("small_bet", small_bet), ("big_bet", big_bet))
    return (*fields, ("min_bet", small_bet))


cdef bytes first_cards(HandBuilder hand, SeatedPlayer player, object streets):
    """Cards that come to light later are dealt as known, where it is clear which they were."""
    cdef bytes cards, later
    if streets[0].up:  # a stud hand that is shown in the order of its deal tells the down cards
        cards = player.hole.rjust(3, b"?")
        later = b"".join([move.get(player, b"") for move in hand.moves if type(move) is dict])
        in_order = len(later) >= 3 and player.shown[2:6] == cards[2:] + later[:3]
        return player.shown[:3] if in_order and b"?" in cards else cards
    if player.hole and b"?" not in player.hole:
        return player.hole
    return (player.shown if streets[1].board else b"").ljust(streets[0].down, b"?")


cdef add_showdown(Actions actions, HandBuilder hand, list players, bint has_flop):
    """A mucked hand whose cards the site gives is judged with the rest."""
    cdef SeatedPlayer player
    cdef int live = 0
    for player in players:
        live += not player.folded
    for player in hand.showdown:
        if player.folded or player.position < 0:
            continue
        cards = player.shown or (player.hole if player.mucked and has_flop else b"")
        if hand.board and not has_flop:  # a common card is in nobody's hand
            cards = cards.replace(hand.board, b"")
        if cards and not player.forfeited and (live > 1 or not (player.mucked or has_flop)):
            if player.mucked:
                actions.commentary[actions.count] = "mucked"
            actions.add(SHOW, player.position, cards)
        elif live > 1 and player.mucked:
            actions.add(MUCK, player.position, 0)


cdef add_moves(Actions actions, list moves, list players):
    cdef SeatedPlayer player
    for move in moves:
        if type(move) is dict:
            for player in players:
                if player in move:
                    actions.add(DEAL, player.position, move[player])
        else:
            player, kind, detail = <tuple>move
            actions.add(kind, 0 if player is None else player.position, detail)


cdef Actions actions_of(HandBuilder hand, list players):
    cdef Actions actions = Actions(len(players))
    cdef SeatedPlayer player
    streets = hand.spec.streets
    cdef bint has_flop = streets[1].board
    cdef list moves = hand.moves
    if hand.reruns:
        moves = moves + [(None, BOARD, cards) for run in sorted(hand.reruns) for cards in hand.reruns[run]]
    # Hands that are all-in are turned up before the rest of the board.
    cdef Py_ssize_t showdown = hand.last_bet if has_flop else len(moves)
    actions.refine(hand.places)
    for player in players:
        actions.add(DEAL, player.position, first_cards(hand, player, streets))
    add_moves(actions, moves[:showdown], players)
    add_showdown(actions, hand, players, has_flop)
    add_moves(actions, moves[showdown:], players)
    return actions


cdef tuple payments_of(list players, list winnings):
    """Seat by seat, where they tell more than the winnings do."""
    cdef SeatedPlayer player
    for player in players:
        if len(player.payments) > 1:
            break
    else:
        return ()
    each = [(<SeatedPlayer>other).payments for other in players]
    return sum(each, ()) if list(map(sum, each)) == winnings else ()


cdef tuple result_of(HandBuilder hand, list players):
    """The stacks that are in play, and what the site states of the result."""
    cdef SeatedPlayer player
    cdef list stacks = [], aside = [], outside = [], final = [], winnings = []
    cdef bint cut_off = not hand.whole, is_capped = False, has_outside = False
    cdef int64_t in_play, won, beside, net
    for player in players:
        in_play = min(player.stack, hand.loss_cap or player.stack)
        won = player.collected if player.won is None else player.won
        # The house keeps the winnings of a hand that was cashed out, and only the summary has them.
        beside = player.outside - (won - player.collected) * player.cashed_out
        cut_off = cut_off or player.cashed_out and player.won is None
        is_capped, has_outside = is_capped or in_play < player.stack, has_outside or beside != 0
        stacks.append(in_play)
        aside.append(player.stack - in_play)
        outside.append(beside)
        net = player.collected + player.outside - player.paid
        final.append(None if player.stack == MAX_CHIPS else player.stack + net)
        winnings.append(won)
    kept = tuple(aside) if is_capped else ()
    if cut_off:
        return stacks, RecordedResult(rake=0, added=hand.added, aside=kept, cut_off=True)
    rake, contradiction = hand.rake, hand.contradiction
    if hand.rake_is_gap and hand.tournament is None:
        rake = hand.in_pot() - sum(winnings)
        rake = rake if 0 < rake <= max_rake(hand.in_pot(), hand.places, hand.places > 0) else 0
    if contradiction:
        player, what = contradiction
        contradiction = None if player is None or player.position < 0 else player.position, what
    return stacks, RecordedResult(
        final, winnings, rake, hand.pot, hand.pots, hand.added, tuple(outside) if has_outside else (), kept,
        () if hand.pots else payments_of(players, winnings),
        hand.uneven and winnings.count(0) < len(winnings) - 1, contradiction,
    )


def assemble(HandBuilder hand not None):
    """The players from the button's left, the stakes, the actions, the stacks in play and the result."""
    if not hand.begun:
        raise Unreadable("no line says that the cards were dealt")
    return_uncalled(hand)
    players = dealt_in(hand)
    return players, stakes_of(hand, players), actions_of(hand, players), *result_of(hand, players)
