"""Hands in the sites' formats, written for these tests, each with the stacks that it ends with."""

from decimal import Decimal

STARS = "PokerStars Hand #{}:  {} - 2024/03/09 21:05:07 CET [2024/03/09 15:05:07 ET]\n"
GG = "Poker Hand #{}: {} - 2024/03/09 21:05:07\n"
HANDS, STACKS = {}, {}


def written(header, body):
    """In `body`, a semicolon ends a line too."""
    return (
        header + "\n".join(line.strip() for line in body.replace(";", "\n").strip().split("\n")) + "\n\n\n\n"
    )


def hand(name, header, game, body, stacks):
    """`stacks` are from the button's left."""
    number = f"{'HD' * (header == GG)}{1000 + len(HANDS)}"
    HANDS[name] = written(header.format(number, game), body)
    STACKS[name] = tuple(map(Decimal, stacks.split()))
    return HANDS[name]


def table(button, *players):
    seats = [f"Seat {seat}: {text.replace('=', ' (')} in chips)" for seat, text in enumerate(players, 1)]
    return ";".join([f"Table 'Vega II' 6-max{f' Seat #{button} is the button' * bool(button)}", *seats, ""])


CASH = hand(
    "cash",
    STARS,
    "Hold'em No Limit ($0.25/$0.50 USD)",
    table(3, "Ida=$50", "Bo=$42.10", "Eva=$61.35")
    + """Ida: posts small blind $0.25; Bo: posts big blind $0.50
    *** HOLE CARDS ***; Dealt to Eva [As Ks]
    Eva: raises $1 to $1.50; Ida: folds; Bo: calls $1
    *** FLOP *** [2c 7d Kh]; Bo: checks; Eva: bets $2; Bo: calls $2
    *** TURN *** [2c 7d Kh] [9s]; Bo: checks; Eva: checks
    *** RIVER *** [2c 7d Kh 9s] [4h]; Bo: bets $3; Eva: calls $3
    *** SHOW DOWN ***; Bo: shows [Qd Qc] (a pair of Queens); Eva: shows [As Ks] (a pair of Kings)
    Eva collected $12.65 from pot
    *** SUMMARY ***; Total pot $13.25 | Rake $0.60; Board [2c 7d Kh 9s 4h]
    Seat 1: Ida (small blind) folded before Flop
    Seat 2: Bo (big blind) showed [Qd Qc] and lost with a pair of Queens
    Seat 3: Eva (button) showed [As Ks] and won ($12.65) with a pair of Kings""",
    "49.75 35.60 67.50",
)
SIDE_POT = hand(
    "side pot",
    STARS,
    "Omaha Hi/Lo Pot Limit (€1/€2 EUR)",
    table(3, "Ida=€7", "Bo=€100", "Eva=€100")
    + """Ida: posts small blind €1; Bo: posts big blind €2
    *** HOLE CARDS ***; Eva: raises €5 to €7; Ida: calls €6 and is all-in; Bo: calls €5
    *** FLOP *** [2c 7d Kh]; Bo: bets €10; Eva: calls €10
    *** TURN *** [2c 7d Kh] [8s]; Bo: checks; Eva: checks
    *** RIVER *** [2c 7d Kh 8s] [Jh]; Bo: checks; Eva: checks
    *** SHOW DOWN ***; Bo: shows [Kd Kc Qs Qh] (HI: three of a kind, Kings); Eva: mucks hand
    Bo collected €19.50 from side pot; Ida: shows [As 3d 5c 5h] (HI: a pair of Fives, LO: 8,7,3,2,A)
    Bo collected €9.98 from main pot; Ida collected €9.97 from main pot
    *** SUMMARY ***; Total pot €41 Main pot €19.95. Side pot €19.50. | Rake €1.55; Board [2c 7d Kh 8s Jh]
    Seat 1: Ida (small blind) showed [As 3d 5c 5h] and won (€9.97) with HI: a pair of Fives
    Seat 2: Bo (big blind) showed [Kd Kc Qs Qh] and won (€29.48) with HI: three of a kind, Kings
    Seat 3: Eva (button) mucked [Js Jd 9h 4d]""",
    "9.97 112.48 83",
)
SPLIT = hand(
    "odd chip",
    STARS,
    "Tournament #77, $1+$0.25+$0.15 USD Hold'em No Limit - Level XIV (25/50)",
    table(5, "Ida=1,500", "Bo=900", "Eva=3")
    + """Seat 4: Al (700 in chips) out of hand (moved from another table into small blind)
    Seat 6: Mo (800 in chips, $0.25 bounty) is sitting out
    Ida: posts the ante 4; Bo: posts the ante 4; Eva: posts the ante 3 and is all-in; Mo: posts the ante 4
    Mo: posts small blind 25; Ida: posts big blind 50
    *** HOLE CARDS ***; Bo: calls 50; Mo: folds; Ida: checks
    *** FLOP *** [Ac Kd Qh]; Ida: checks; Bo: checks; *** TURN *** [Ac Kd Qh] [Js]; Ida: checks; Bo: checks
    *** RIVER *** [Ac Kd Qh Js] [2h]; Ida: bets 51; Bo: calls 51
    *** SHOW DOWN ***; Ida: shows [Td 3c] (a straight); Bo: shows [Tc 4c] (a straight)
    Ida collected 115 from side pot; Bo collected 115 from side pot; Eva: shows [Th 5c] (a straight)
    Ida collected 4 from main pot; Bo collected 4 from main pot; Eva collected 4 from main pot
    *** SUMMARY ***; Total pot 242 Main pot 12. Side pot 230. | Rake 0; Board [Ac Kd Qh Js 2h]
    Seat 1: Ida (big blind) showed [Td 3c] and won (119) with a straight
    Seat 2: Bo showed [Tc 4c] and won (119) with a straight
    Seat 3: Eva showed [Th 5c] and won (4) with a straight
    Seat 6: Mo (small blind) folded before Flop""",
    "771 1514 914 4",
)
hand(
    "posts",
    STARS,
    "Hold'em Limit ($2/$4 USD)",
    table(5, "Ida=$40", "Bo=$40", "Eva=$40", "Al=$40", "Mo=$40")
    + """Ida: posts small blind $1; Bo: posts big blind $2; Eva: posts small & big blinds $3
    Al: posts big blind $2; Mo: posts small blind $1
    *** HOLE CARDS ***; Eva: checks; Al: raises $2 to $4; Mo: calls $4; Ida: folds; Bo: folds; Eva: folds
    *** FLOP *** [2c 7d Kh]; Al: bets $2; Mo: folds [Ah]
    Al collected $14.30 from pot; Al: doesn't show hand
    *** SUMMARY ***; Total pot $15 | Rake $0.70; Board [2c 7d Kh]; Seat 4: Al collected ($14.30)""",
    "39 38 37 50.30 35",
)
hand(
    "big blind all-in on the ante",
    STARS,
    "Tournament #78, Freeroll  Hold'em No Limit - Match Round II, Level IX (100/200)",
    table(3, "Ida=900", "Bo=20", "Eva=900")
    + """Ida: posts the ante 25; Bo: posts the ante 20 and is all-in; Eva: posts the ante 25
    Ida: posts small blind 100; *** HOLE CARDS ***; Eva: calls 200; Ida: folds; Bo: folds
    Uncalled bet (100) returned to Eva; Eva collected 270 from pot
    Bo finished the tournament in 3rd place and received $4.20.
    *** SUMMARY ***; Total pot 270 | Rake 0; Seat 3: Eva (button) collected (270)""",
    "775 0 1045",
)
CAP = hand(
    "cap",
    STARS,
    "Hold'em No Limit ($0.50/$1 - $20 Cap -  USD)",
    table(2, "Ida=$55", "Bo=$31.50")
    + """Bo: posts small blind $0.50; Ida: posts big blind $1; *** HOLE CARDS ***
    Bo: raises $19 to $20 and has reached the $20 cap; Ida: calls $19 and has reached the $20 cap
    *** FIRST FLOP *** [2c 7d Kh]; *** FIRST TURN *** [2c 7d Kh] [9s]; *** FIRST RIVER *** [2c 7d Kh 9s] [4h]
    *** SECOND FLOP *** [Qh 3d 3c]; *** SECOND TURN *** [Qh 3d 3c] [5s]
    *** SECOND RIVER *** [Qh 3d 3c 5s] [8h]
    *** FIRST SHOW DOWN ***; Ida: shows [As Ks] (Kings); Bo: shows [Qd Qc] (Queens)
    Ida collected $19.63 from pot
    *** SECOND SHOW DOWN ***; Ida: shows [As Ks] (Threes); Bo: shows [Qd Qc] (a full house)
    Bo collected $19.62 from pot
    *** SUMMARY ***; Total pot $40 | Rake $0.75; Hand was run twice
    FIRST Board [2c 7d Kh 9s 4h]; SECOND Board [Qh 3d 3c 5s 8h]
    Seat 1: Ida (big blind) showed [As Ks] and won ($19.63) with Kings, and lost with Threes
    Seat 2: Bo (button) (small blind) showed [Qd Qc] and lost, and won ($19.62) with a full house""",
    "54.63 31.12",
)
CASH_OUT = hand(
    "cash-out",
    STARS,
    "6+ Hold'em No Limit (Button Blind $1 - Ante $1  USD)",
    table(2, "Ida=$50", "Bo=$30")
    + """Ida: posts the ante $1; Bo: posts the ante $1; Bo: posts button blind $1; *** HOLE CARDS ***
    Ida: raises $48 to $49 and is all-in; Bo: calls $28 and is all-in; Uncalled bet ($20) returned to Ida
    *** FLOP *** [6c 7d Kh]; *** TURN *** [6c 7d Kh] [9s]; *** RIVER *** [6c 7d Kh 9s] [Jh]
    *** SHOW DOWN ***; Ida: shows [As Ks] (Kings); Bo: shows [Qd Qc] (Queens)
    Ida cashed out the hand for $31.20 | Cash Out Fee $0.32
    *** SUMMARY ***; Total pot $60 | Rake $1; Board [6c 7d Kh 9s Jh]
    Seat 1: Ida showed [As Ks] and won ($59) with Kings (pot not awarded as player cashed out)
    Seat 2: Bo (button blind) showed [Qd Qc] and lost with Queens""",
    "51.20 0",
)
STUD = hand(
    "stud",
    STARS,
    "HORSE (7 Card Stud Limit, $2/$4 USD)",
    table(0, "Ida=$40", "Bo=$40", "Eva=$40")
    + """Ida: posts the ante $0.20; Bo: posts the ante $0.20; Eva: posts the ante $0.20
    *** 3rd STREET ***; Dealt to Ida [Kd]; Dealt to Bo [As Ah 2c]; Dealt to Eva [9h]
    Bo: brings in for $0.75; Eva: folds; Ida: raises $1.25 to $2; Bo: calls $1.25
    *** 4th STREET ***; Dealt to Ida [Kd] [Kc]; Dealt to Bo [As Ah 2c] [7d]
    Pair on board - a double bet is allowed; Ida: bets $4; Bo: calls $4
    *** 5th STREET ***; Dealt to Ida [Kd Kc] [3s]; Dealt to Bo [As Ah 2c 7d] [8s]; Ida: checks; Bo: checks
    *** 6th STREET ***; Dealt to Ida [Kd Kc 3s] [4s]; Dealt to Bo [As Ah 2c 7d 8s] [Jc]
    Ida: checks; Bo: checks
    *** RIVER ***; Dealt to Bo [As Ah 2c 7d 8s Jc] [2d]; Ida: checks; Bo: checks
    *** SHOW DOWN ***; Ida: shows [5h 9c Kd Kc 3s 4s Td] (Kings); Bo: shows [As Ah 2c 7d 8s Jc 2d] (two pair)
    Bo collected $12.10 from pot
    *** SUMMARY ***; Total pot $12.60 | Rake $0.50
    Seat 2: Bo showed [As Ah 2c 7d 8s Jc 2d] and won ($12.10) with two pair""",
    "33.80 45.90 39.80",
)
DRAW = hand(
    "draw",
    STARS,
    "5 Card Draw No Limit (5/10)",
    table(2, "Ida=500", "Bo=500")
    + """Bo: posts small blind 5; Ida: posts big blind 10; *** DEALING HANDS ***
    Dealt to Ida [As Ah 2c 7d 9h]
    Bo: calls 5; Ida: checks; Ida: discards 3 cards [2c 7d 9h]; Dealt to Ida [As Ah] [Ad 3c 4c]
    Bo: discards 1 card; Ida: bets 20; Bo: calls 20
    *** SHOW DOWN ***; Ida: shows [As Ah Ad 3c 4c] (three of a kind, Aces); Bo: mucks hand
    Ida collected 60 from pot; *** SUMMARY ***; Total pot 60 | Rake 0
    Seat 1: Ida (big blind) showed [As Ah Ad 3c 4c] and won (60) with three of a kind, Aces
    Seat 2: Bo (button) (small blind) mucked [Kd Kc Qs Qh 5d]""",
    "530 470",
)
hand(
    "badugi",
    STARS,
    "Tournament #79, 50FPP Badugi Limit - Level I (20/40)",
    table(2, "Ida=500", "Bo=500")
    + """Bo: posts small blind 10; Ida: posts big blind 20; *** DEALING HANDS ***; Bo: calls 10; Ida: checks
    *** FIRST DRAW ***; Ida: discards 2 cards; Bo: stands pat; Ida: checks; Bo: bets 20; Ida: calls 20
    *** SECOND DRAW ***; Ida: discards 1 card; Bo: stands pat; Ida: checks; Bo: bets 40; Ida: folds
    Uncalled bet (40) returned to Bo; Bo collected 80 from pot
    *** SUMMARY ***; Total pot 80 | Rake 0; Seat 2: Bo (button) (small blind) collected (80)""",
    "460 540",
)
RUN_THRICE = hand(
    "straddles and three runs",
    GG,
    "PLO-5 ($0.5/$1)",
    table(4, "a1=$1,000", "b2=$16.5", "c3=$16.5", "d4=$80")
    + """Cash Drop to Pot : total $5; a1: posts small blind $0.5; b2: posts big blind $1
    d4: posts missed blind $0.5; c3: straddle $2; c3: straddle $4
    *** HOLE CARDS ***; Dealt to a1; Dealt to b2; Dealt to c3; Dealt to d4
    d4: folds; a1: folds; b2: raises $12.5 to $16.5 and is all-in; c3: calls $12.5 and is all-in
    b2: shows [As Ah Ks 8d 3h]; c3: shows [Qd Qc Jd Tc 6h]
    *** FIRST FLOP *** [2c 7d 4s]; *** FIRST TURN *** [2c 7d 4s] [9s]; *** FIRST RIVER *** [2c 7d 4s 9s] [4h]
    *** SECOND FLOP *** [Qh 2d 7c]; *** SECOND TURN *** [Qh 2d 7c] [9c]
    *** SECOND RIVER *** [Qh 2d 7c 9c] [3s]
    *** THIRD FLOP *** [Ad 2h 7h]; *** THIRD TURN *** [Ad 2h 7h] [7s]; *** THIRD RIVER *** [Ad 2h 7h 7s] [9d]
    *** FIRST SHOWDOWN ***; b2 collected $12.34 from pot
    *** SECOND SHOWDOWN ***; c3 collected $12.33 from pot
    *** THIRD SHOWDOWN ***; b2 collected $12.33 from pot
    *** SUMMARY ***; Total pot $39 | Rake $1.5 | Jackpot $0.5 | Bingo $0 | Fortune $0 | Tax $0
    Hand was run three times; FIRST Board [2c 7d 4s 9s 4h]; SECOND Board [Qh 2d 7c 9c 3s]
    Seat 2: b2 (big blind) showed [As Ah Ks 8d 3h] and won ($12.34) with Aces, and lost, and won ($12.33)
    Seat 3: c3 showed [Qd Qc Jd Tc 6h] and lost with Queens, and won ($12.33) with Queens, and lost""",
    "999.50 24.67 12.33 79.50",
)
INSURED = hand(
    "insurance and a side pot",
    GG,
    "Hold'em No Limit ($1/$2)",
    table(3, "a1=$20", "b2=$60", "c3=$60")
    + """a1: posts small blind $1; b2: posts big blind $2; *** HOLE CARDS ***
    c3: raises $58 to $60 and is all-in; a1: calls $19 and is all-in; b2: calls $58 and is all-in
    a1: shows [As Ah]; b2: shows [Kd Kc]; c3: shows [Qd Qc]; *** FLOP *** [2c 7d 4s]
    c3: Chooses to EV Cashout; *** TURN *** [2c 7d 4s] [9s]
    a1: get an all-in insurance (premium ($0/$4/$0) for ($0/$30/$0) - (Mandatory/Main/Sub))
    *** RIVER *** [2c 7d 4s 9s] [4h]; a1: pay premium of all-in insurance ($4); c3: Receives Cashout ($6.87)
    *** SHOWDOWN ***; a1 collected $57 from pot; b2 collected $79 from pot
    *** SUMMARY ***; Total pot $140 | Rake $3 | Jackpot $1 | Bingo $0; Board [2c 7d 4s 9s 4h]
    Seat 1: a1 (small blind) showed [As Ah] and won ($57) with Aces, AII Premium ($4)
    Seat 2: b2 (big blind) showed [Kd Kc] and won ($79) with Kings""",
    "53 79 6.87",
)
GG_TOURNAMENT = hand(
    "a level that lags",
    GG,
    "Tournament #80, Omaha Fans #3: $5,000 (Day 1) Hold'em No Limit - Level9 (800/1,600)",
    table(3, "a1=45,152", "b2=36,282", "c3=64,612")
    + """a1: posts small blind 1,000; b2: posts big blind 2,000; *** HOLE CARDS ***
    c3: raises 2,000 to 4,000; a1: folds; b2: folds; Uncalled bet (2,000) returned to c3
    *** SHOWDOWN ***; c3 collected 5,000 from pot
    *** SUMMARY ***; Total pot 5,000; Seat 3: c3 (button) won (5,000)""",
    "44152 34282 67612",
)
hand(
    "raises that give the added chips",
    "Run It Once Poker Hand #{}: {} - 2019/02/17 21:38 UTC [2019/02/17 22:38 CET]\n",
    "Hold'em No Limit (€1/€2)",
    table(2, "Ida B=€20", "Bo K=€50")
    + """Bo K: posts small blind €1; Ida B: posts big blind €2; *** HOLE CARDS ***; STP added: €5
    Bo K: raises €4 to €5; Ida B: raises €14 to €18; Bo K: calls €14
    *** FLOP *** [2c 7d Kh]; Ida B: checks; Bo K: checks; *** TURN *** [2c 7d Kh] [9s]; Ida B: checks
    Bo K: checks; *** RIVER *** [2c 7d Kh 9s] [4h]; Ida B: checks; Bo K: checks
    *** SHOWDOWN ***; Ida B shows [As Ks] for Pair [Ks Kh As 9s 7d]; Ida B collected €44 from pot
    *** SUMMARY ***; Total pot €45 | Main pot €40 | STP €5 | Rake €1; Board [2c 7d Kh 9s 4h]
    Seat 1: Ida B (big blind) showed [As Ks] and won €44 with Pair; Seat 2: Bo K mucked [Qd Qc] and lost""",
    "44 30",
)
CANCELLED = STARS.format(999, "Omaha Pot Limit ($1/$2 USD)") + (
    "Table 'Vega II' 6-max Seat #1 is the button\nSeat 1: Ida ($50 in chips)\nIda: posts small blind $1\n"
    "Bo: is sitting out\nHand cancelled\n*** SUMMARY ***\nSeat 1: Ida (button) collected ($0)\n\n\n"
)
EVERY = "".join(HANDS.values())
