"""A transcript in PHH's terms: who was dealt in, their forced bets, the actions and the result."""

cdef tuple TAGS = tuple([f"p{seat + 1} " for seat in range(<int>MAX_SEATS)])


def dealt_in(Transcript hand not None):
    """From the button's left. "Sitting out" is dealt in at a tournament, so it is their lines that tell."""
    cdef Player player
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
            while place and from_button((<Player>order[place - 1]).seat, last) > turn:
                place -= 1
            order.insert(place, player)
        elif player.collected or player.outside or player.paid:
            raise Unreadable("a player who was not dealt in is paid")
    if not 2 <= len(order) <= MAX_SEATS:
        raise Unreadable(f"a hand has 2 to {<int>MAX_SEATS} players, got {len(order)}")
    return order


cdef Player silent_big_blind(Transcript hand, list players):
    """One who is all-in on the ante posts no line."""
    cdef Player player
    cdef Py_ssize_t place
    if hand.small_blind is not None:
        places = [players.index(hand.small_blind) + 1]
    else:
        places = [0] if len(players) == 2 else [1, 0]
    for place in places:
        player = players[place % len(players)]
        if player.ante >= player.stack:
            return player
    return None


cdef tuple blinds_of(Transcript hand, list players):
    """By seat, with a live post negative; and the big blind. One that is short counts in full."""
    cdef Player player, big_blind = hand.big_blind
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


def stakes_of(Transcript hand not None, list players not None):
    """PHH's fields, in chips, as pairs of a name and a value."""
    cdef Player player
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
        big_bet = hand.big if small_bet == hand.small else 2 * small_bet
    if hand.betting == "limit":
        return (*fields, ("small_bet", small_bet), ("big_bet", big_bet))
    return (*fields, ("min_bet", small_bet))


cdef str first_stud_cards(Transcript hand, Player player):
    """A hand that is shown in the order of its deal tells the down cards."""
    cards = player.hole.rjust(6, "?")
    later = "".join([move.get(player, "") for move in hand.moves if type(move) is dict])
    in_order = len(later) >= 6 and player.shown[4:12] == cards[4:] + later[:6]
    return player.shown[:6] if in_order and "?" in cards else cards


cdef list showdown_of(Transcript hand, list players, bint has_flop):
    """A mucked hand whose cards the site gives is judged with the rest."""
    cdef Player player
    cdef list shows = []
    cdef int live = 0
    for player in players:
        live += not player.folded
    for player in hand.showdown:
        if player.folded or not player.tag:
            continue
        cards = player.shown or (player.hole if player.mucked and has_flop else "")
        if hand.board and not has_flop:  # a common card is in nobody's hand
            cards = cards.replace(hand.board, "")
        if player.forfeited:
            cards = ""
        if cards and (live > 1 or not (player.mucked or has_flop)):
            shows.append(f"{player.tag}sm {cards}{' # mucked' if player.mucked else ''}")
        elif live > 1 and player.mucked:
            shows.append(f"{player.tag}sm")
    return shows


def actions_of(Transcript hand not None, list players not None):
    cdef Player player
    cdef list texts = []
    cdef list moves = hand.moves
    streets = hand.spec.streets
    cdef bint is_stud = streets[0].up, has_flop = streets[1].board
    cdef str cards, unknown = "??" * streets[0].down
    for player in players:
        player.tag = TAGS[len(texts)]
        if is_stud:
            cards = first_stud_cards(hand, player)
        elif player.hole and "?" not in player.hole:
            cards = player.hole
        else:  # cards that come to light later are dealt as known, where it is clear which they were
            cards = player.shown.ljust(len(unknown), "?") if has_flop and player.shown else unknown
        texts.append(f"d dh {player.tag}{cards}")
    for run in sorted(hand.reruns) if hand.reruns else ():
        moves = moves + hand.reruns[run]
    for move in moves:
        if type(move) is dict:
            texts += [f"d dh {player.tag}{move[player]}" for player in players if player in move]
        else:
            player, cards = <tuple?>move
            texts.append(("d db " if player is None else player.tag) + cards)
    if hand.showdown:
        # In PHH, hands that are all-in are turned up before the rest of the board.
        place = len(players) + hand.last_bet if has_flop else len(texts)
        texts[place:place] = showdown_of(hand, players, has_flop)
    return texts


cdef tuple payments_of(list players, list winnings):
    """Seat by seat, where they tell more than the winnings do."""
    cdef Player player
    for player in players:
        if len(player.payments) > 1:
            break
    else:
        return ()
    each = [(<Player>other).payments for other in players]
    return sum(each, ()) if list(map(sum, each)) == winnings else ()


def money_of(Transcript hand not None, list players not None):
    """The stacks that are in play, and what the site states of the result."""
    cdef Player player
    cdef list stacks = [], aside = [], outside = [], final = [], winnings = []
    cdef bint cut_off = not hand.whole, is_capped = False, has_outside = False
    cdef int64_t in_play, won, beside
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
        final.append(player.stack - player.paid + player.collected + player.outside)
        winnings.append(won)
    kept = tuple(aside) if is_capped else ()
    if cut_off:
        return stacks, Stated(added=hand.added, aside=kept, cut_off=True)
    paid = tuple(outside) if has_outside else ()
    uneven, contradiction = hand.uneven and winnings.count(0) < len(winnings) - 1, ""
    if hand.contradiction:
        player, what = hand.contradiction
        contradiction = what if player is None else player.tag + what
    payments = () if hand.pots else payments_of(players, winnings)
    return stacks, Stated(
        hand.rake, hand.pot, hand.pots, hand.added, paid, kept, final, winnings, False, uneven, contradiction,
        payments,
    )
