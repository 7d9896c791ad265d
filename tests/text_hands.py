"""Hands in the sites' own text formats, written for these tests, each with the stacks that it ends with."""

from decimal import Decimal

from site_hands import written

HANDS, STACKS = {}, {}


def hand(name, text, stacks):
    """`stacks` are from the button's left."""
    HANDS[name], STACKS[name] = written("", text), tuple(map(Decimal, stacks.split()))
    return HANDS[name]


# In each site's first hand, Eva's kings beat Bo's queens for a pot of 13.25, less a rake of 0.60.
WINAMAX = hand(
    "winamax",
    """Winamax Poker - Go Fast "Lyon" - HandId: #71-8-1710018307 - Holdem no limit (0.25€/0.50€) - \
2024/03/09 21:05:07 UTC
    Table: 'Lyon 02' 6-max (real money) Seat #3 is the button
    Seat 1: Ida (50€); Seat 2: Bo (42.10€); Seat 3: Eva (61.35€)
    *** ANTE/BLINDS ***; Ida posts small blind 0.25€; Bo posts big blind 0.50€; Dealt to Eva [As Ks]
    *** PRE-FLOP ***; Eva raises 1€ to 1.50€; Ida folds; Bo calls 1€
    *** FLOP *** [2c 7d Kh]; Bo checks; Eva bets 2€; Bo calls 2€
    *** TURN *** [2c 7d Kh][9s]; Bo checks; Eva checks
    *** RIVER *** [2c 7d Kh 9s][4h]; Bo bets 3€; Eva calls 3€
    *** SHOW DOWN ***; Bo shows [Qd Qc] (One pair : Queens); Eva shows [As Ks] (One pair : Kings)
    Eva collected 12.65€ from pot
    *** SUMMARY ***; Total pot 12.65€ | Rake 0.60€; Board: [2c 7d Kh 9s 4h]
    Seat 2: Bo (big blind) showed [Qd Qc] and lost with One pair : Queens
    Seat 3: Eva (button) showed [As Ks] and won 12.65€ with One pair : Kings""",
    "49.75 35.60 67.50",
)
POKER888 = hand(
    "888",
    """#Game No : 72; ***** 888poker Hand History for Game 72 *****
    0,25 $/0,50 $ Blinds No Limit Holdem - *** 09 03 2024 21:05:07; Table Lima 6 Max (Real Money)
    Seat 3 is the button; Total number of players : 3
    Seat 1: Ida ( 50 $ ); Seat 2: Bo ( 42,10 $ ); Seat 3: Eva ( 61,35 $ )
    Ida posts small blind [0,25 $]; Bo posts big blind [0,50 $]
    ** Dealing down cards **; Dealt to Eva [ As, Ks ]; Eva raises [1,50 $]; Ida folds; Bo calls [1 $]
    ** Dealing flop ** [ 2c, 7d, Kh ]; Bo checks; Eva bets [2 $]; Bo calls [2 $]
    ** Dealing turn ** [ 9s ]; Bo checks; Eva checks
    ** Dealing river ** [ 4h ]; Bo bets [3 $]; Eva calls [3 $]
    ** Summary **; Bo shows [ Qd, Qc ]; Eva shows [ As, Ks ]; Eva collected [ 12,65 $ ]""",
    "49.75 35.60 67.50",
)
PARTY = hand(
    "partypoker",
    """Game #73 starts.;; #Game No : 73; ***** Hand History for Game 73 *****
    $50 USD NL Texas Hold'em - Saturday, March 09, 16:05:07 EST 2024; Table Oslo (Real Money)
    Seat 3 is the button; Total number of players : 3/6
    Seat 3: Eva ( $61.35 USD ); Seat 1: Ida ( $50 USD ); Seat 2: Bo ( $42.10 USD )
    Ida posts small blind [$0.25 USD].; Bo posts big blind [$0.50 USD].
    ** Dealing down cards **; Dealt to Eva [  As Ks ]; Eva raises [$1.50 USD]; Ida folds; Bo calls [$1 USD]
    ** Dealing Flop ** [ 2c, 7d, Kh ]; Bo checks; Ida: I had 72; Eva bets [$2 USD]; Bo calls [$2 USD]
    ** Dealing Turn ** [ 9s ]; Bo checks; Eva checks
    ** Dealing River ** [ 4h ]; Bo bets [$3 USD]; Eva calls [$3 USD]
    Bo shows [ Qd, Qc ]a pair of Queens.; Eva shows [ As, Ks ]a pair of Kings.
    Eva wins $12.65 USD from the main pot with a pair of Kings.""",
    "49.75 35.60 67.50",
)
NEW_PARTY = hand(
    "partypoker with a summary",
    """***** Hand History For Game 74abc *****
    0.25/0.50 Texas Holdem Game Table (NL) - Sat Mar 09 16:05:07 EST 2024
    Table Oslo 2 (Real Money) -- Seat 3 is the button; Total number of players : 3/6
    Seat 1: Ida ($50); Seat 2: Bo ($42.10); Seat 3: Eva ($61.35)
    Ida posts small blind (0.25); Bo posts big blind (0.50)
    ** Dealing down cards **; Dealt to Eva [ As, Ks ]; Eva raises 1.50 to 1.50; Ida folds; Bo calls (1)
    ** Dealing Flop ** : [ 2c, 7d, Kh ]; Bo checks; Eva bets (2); Bo calls (2)
    ** Dealing Turn ** : [ 9s ]; Bo checks; Eva checks
    ** Dealing River ** : [ 4h ]; Bo bets (3); Eva calls (3)
    ** Summary **; Main Pot: $12.65 Rake: $0.60; Board: [ 2c, 7d, Kh, 9s, 4h ]
    Ida balance $49.75, lost $0.25 (folded)
    Bo balance $35.60, lost $6.50[ Qd, Qc ] [ a pair of queens -- Kh,Qd,Qc,9s,7d ]
    Eva balance $67.50, bet $6.50, collected $12.65, net +$6.15[ As, Ks ] [ a pair of kings ]""",
    "49.75 35.60 67.50",
)
WPN = hand(
    "wpn",
    """Hand #75 - Holdem(No Limit) - $0.25/$0.50 - 2024/03/09 21:05:07 UTC
    Port Alder 6-max Seat #3 is the button
    Seat 1: Ida ($50.00); Seat 2: Bo ($42.10); Seat 3: Eva ($61.35); Seat 4: Al ($9.00) is sitting out
    Ida posts the small blind $0.25; Bo posts the big blind $0.50
    *** HOLE CARDS ***; Dealt to Eva [As Ks]; Eva raises $1.50 to $1.50; Ida folds; Bo calls $1.00
    *** FLOP *** [2c 7d Kh]; Main pot $3.10 | Rake $0.15; Bo checks; Eva bets $2.00; Bo calls $2.00
    *** TURN *** [2c 7d Kh] [9s]; Bo checks; Eva checks
    *** RIVER *** [2c 7d Kh 9s] [4h]; Bo bets $3.00; Eva calls $3.00
    *** SHOW DOWN ***; Bo shows [Qd Qc] (a pair of Queens); Eva shows [As Ks] (a pair of Kings)
    Eva collected $12.65 from main pot
    *** SUMMARY ***; Total pot $12.65 | Rake $0.55 | JP Fee $0.05; Board [2c 7d Kh 9s 4h]
    Seat 1: Ida (small blind) folded on the Pre-Flop
    Seat 2: Bo (big blind) showed [Qd Qc] and lost with a pair of Queens
    Seat 3: Eva (button) showed [As Ks] and won $12.65 with a pair of Kings""",
    "49.75 35.60 67.50",
)
OLD_WPN = hand(
    "old wpn",
    """Game started at: 2024/3/9 21:5:7; Game ID: 76 0.25/0.50 Alder (Hold'em); Seat 3 is the button
    Seat 1: Ida (50).; Seat 2: Bo (42.10).; Seat 3: Eva (61.35).
    Player Ida has small blind (0.25); Player Bo has big blind (0.50)
    Player Ida received a card.; Player Ida received a card.; Player Bo received a card.
    Player Bo received a card.; Player Eva received card: [As]; Player Eva received card: [Ks]
    Player Eva raises (1.50); Player Ida folds; Player Bo calls (1)
    *** FLOP ***: [2c 7d Kh]; Player Bo checks; Player Eva bets (2); Player Bo calls (2)
    *** TURN ***: [2c 7d Kh] [9s]; Player Bo checks; Player Eva checks
    *** RIVER ***: [2c 7d Kh 9s] [4h]; Player Bo bets (3); Player Eva calls (3)
    ------ Summary ------; Pot: 12.65. Rake 0.55. JP fee 0.05; Board: [2c 7d Kh 9s 4h]
    Player Ida does not show cards.Bets: 0.25. Collects: 0. Loses: 0.25.
    Player Bo shows: One pair of Qs [Qd Qc]. Bets: 6.50. Collects: 0. Loses: 6.50.
    *Player Eva shows: One pair of Ks [As Ks]. Bets: 6.50. Collects: 12.65. Wins: 6.15.
    Game ended at: 2024/3/9 21:6:0""",
    "49.75 35.60 67.50",
)
IGNITION = hand(
    "ignition",
    """Ignition Hand #77 TBL#9 HOLDEM No Limit - 2024-03-09 21:05:07
    Seat 1: Small Blind ($50 in chips); Seat 2: Big Blind ($42.10 in chips)
    Seat 3: Dealer [ME] ($61.35 in chips); Dealer  [ME] : Set dealer [3]
    Small Blind : Small Blind $0.25; Big Blind : Big blind $0.50; *** HOLE CARDS ***
    Small Blind : Card dealt to a spot [8c 3d]; Big Blind : Card dealt to a spot [Qd Qc]
    Dealer  [ME] : Card dealt to a spot [As Ks]
    Dealer  [ME] : Raises $1.50 to $1.50; Small Blind : Folds (timeout); Big Blind : Calls $1
    *** FLOP *** [2c 7d Kh]; Big Blind : Checks; Dealer  [ME] : Bets $2; Big Blind : Calls $2
    *** TURN *** [2c 7d Kh] [9s]; Big Blind : Checks; Table deposit $5; Dealer  [ME] : Checks
    *** RIVER *** [2c 7d Kh 9s] [4h]; Big Blind : Bets $3; Dealer  [ME] : Calls $3
    Big Blind : Showdown [Qd Qc Kh 9s 7d] (One pair); Dealer  [ME] : Showdown [Ks Kh As 9s 7d] (One pair)
    Dealer  [ME] : Hand result $12.65
    *** SUMMARY ***; Total Pot($13.25); Board [2c 7d Kh 9s 4h]
    Seat+1: Small Blind Folded before the FLOP; Seat+3: Dealer $12.65  with One pair""",
    "49.75 35.60 67.50",
)
COINPOKER = hand(
    "coinpoker",
    """CoinPoker Hand #78: NLH (₮0.25/₮0.50) 2024/03/09 22:05:07 CET; Table '20' 6-max Seat #3 is the button
    Seat 1: Ida (₮50 in chips); Seat 2: Bo (₮42.10 in chips); Seat 3: Eva (₮61.35 in chips)
    Ida: posts small blind ₮0.25; Bo: posts big blind ₮0.50
    *** HOLE CARDS ***; Dealt to Ida; Dealt to Bo; Dealt to Eva [As Ks]
    Eva: raises ₮1 to ₮1.50; Ida: folds; Bo: calls ₮1
    *** FLOP *** [2c 7d Kh]; Bo: checks; Eva: bets ₮2; Bo: calls ₮2
    *** TURN *** [2c 7d Kh] [9s]; Bo: checks; Eva: checks
    *** RIVER *** [2c 7d Kh 9s] [4h]; Bo: bets ₮3; Eva: calls ₮3
    *** SHOWDOWN ***; Bo: shows [Qd Qc] (One Pair); Eva: shows [As Ks] (One Pair)
    Eva collected ₮12.65 from pot
    *** SUMMARY ***; Total pot ₮13.25 | Rake ₮0.60; Hand was run once; Board [ 2c 7d Kh 9s 4h ]
    Game ended: 2024/03/09 22:06:00 CET; Seat 3: Eva showed [As Ks] and won (₮12.65) with One Pair""",
    "49.75 35.60 67.50",
)
USUAL = [*HANDS]

hand(
    "winamax bounties and an odd chip",
    """Winamax Poker - Tournament "Le Duo" buyIn: 2,25€ + 0,25€ level: 4 - HandId: #9-1-5 - Holdem no limit \
(5/10/20) - 2024/03/09 21:05:07 UTC
    Table: 'Le Duo(4411)#002' 6-max (real money) Seat #3 is the button
    Seat 1: Al (900, 1.25€ bounty); Seat 2: Al B (300, 1€ bounty); Seat 3: Seat (900, 1€ bounty)
    *** ANTE/BLINDS ***; Al posts ante 5; Al B posts ante 5; Seat posts ante 5
    Al posts small blind 10; Al B posts big blind 20; *** PRE-FLOP ***
    Seat raises 875 to 895 and is all-in; Al folds; Al B calls 275 and is all-in
    *** FLOP *** [Ac Kd Qh]; *** TURN *** [Ac Kd Qh][Js]; *** RIVER *** [Ac Kd Qh Js][Td]
    *** SHOW DOWN ***; Al B shows [2c 3d] (Straight); Seat shows [4c 5d] (Straight)
    Seat collected 308 from main pot; Al B collected 307 from main pot; Seat collected 600 from side pot 1
    *** SUMMARY ***; Total pot 1.22k | No rake""",
    "885 307 908",
)
hand(
    "winamax hold-up and a dead blind",
    """Winamax Poker - HOLD-UP "Lyon" - HandId: #9-2-6 - Omaha8 pot limit (1€/2€) - 2024/03/09 21:05:07 UTC
    Table: 'Lyon' 6-max (real money) Seat #3 is the button
    Seat 1: Ida (50€); Seat 2: Bo (50€); Seat 3: Eva (50€); Hold-up to Pot: total 20€; *** ANTE/BLINDS ***
    Ida posts small blind 1€; Bo posts big blind 2€; Eva posts small blind 1€ out of position
    *** PRE-FLOP ***; Eva raises 5€ to 7€; Ida folds; Bo folds
    Eva collected 15€ from pot(HI); Eva collected 15€ from pot(LO)
    *** SUMMARY ***; Total pot 30€ | No rake; Seat 3: Eva won 15€; Seat 3: Eva won 15€""",
    "49 48 73",
)
hand(
    "888 runs and thousands",
    """***** 888.es Hand History for Game 81 *****; 500/1.000 Blinds No Limit Holdem - *** 01 02 2024 10:00:00
    Tournament #55 10 € + 1 € - Table #3 9 Max (Real Money); Seat 1 is the button
    Seat 1: Ida ( 12.500 ); Seat 2: Bo ( 1.020.000 )
    Ida posts small blind [500]; Bo posts big blind [1.000]; ** Dealing down cards **
    Ida raises [12.000]; Bo calls [11.500]; ** First runout **; ** Dealing flop ** [ 2t, 7d, Kc ]
    ** Dealing turn ** [ 9p ]; ** Dealing river ** [ 4c ]; ** Second runout **
    ** Dealing flop ** [ Qc, 3d, 3t ]; ** Dealing turn ** [ 5p ]; ** Dealing river ** [ 8c ]; ** Summary **
    Ida shows [ Ap, Kp ]; Bo shows [ Qd, Qt ]
    First runout Ida collected [ 12.500 ]; Second runout Bo collected [ 12.500 ]""",
    "1020000 12500",
)
hand(
    "888 walk with a dead blind",
    """***** Cassava Hand History for Game 82 *****; $1/$2 Blinds Fix Limit OmahaHL - *** 01 02 2024 10:00:00
    Table Lima (Real Money); Seat 3 is the button
    Seat 1: Ida ( $50 ); Seat 2: Bo ( $50 ); Seat 3: Eva ( $50 ); Seat 4: Al ( $50 )
    Ida posts small blind [$1]; Bo posts big blind [$2]; Eva posts dead blind [$1 + $0]; Al folds
    ** Dealing down cards **; Eva folds; Ida folds; ** Summary **; Bo collected [ $4 ]""",
    "49 52 49",
)
UNPOSTED = hand(
    "partypoker blinds that are not posted",
    """***** Hand History for Game 83 *****
    NL Texas Hold'em $5 USD Buy-in Trny:66 Level:1  Blinds(10/20) - Monday, July 16, 22:42:29 MESZ 2012
    Table Sunday (66) Table #2 (Real Money); Seat 1 is the button; Total number of players : 6/9
    Seat 5: Al ( 3,000 ); Seat 1: Eva ( 3,000 ); Seat 2: New ( 3,000 ); Seat 3: Ida ( 3,000 )
    Seat 4: Bo ( 3,000 ); Seat 6: Mo ( 3,000 ); Trny:66 Level:2; Blinds(20/40)
    ** Dealing down cards **; Mo folds; Al folds; Eva is all-In  [3,000]; Ida folds; Bo folds
    Eva does not show cards.; Eva wins 3,060 chips; Player Zed finished in 12.""",
    "2980 2960 3000 3000 3060",
)
hand(
    "wpn draw for the button",
    """Game Hand #84 - $500 GTD Tournament #67 - Omaha H/L(Pot Limit) - Level 1 (250.00/500.00)- 2024/03/09 \
21:05:07 UTC
    Table '1' 9-max Seat #1 is the button; Seat 1: Ida (30000.00); Seat 2: Bo (30000.00)
    Dealt to Ida [Ks]; Dealt to Bo [4d]; Ida posts ante 25.00; Bo posts ante 25.00
    Ida posts the small blind 250.00; Bo posts the big blind 500.00; *** HOLE CARDS ***; Main pot 50.00
    Dealt to Ida [Ks 9h 3d Th]; Ida raises 750.00 to 1000.00; Bo folds; Uncalled bet (500.00) returned to Ida
    Ida does not show; *** SUMMARY ***; Total pot 1050.00; Seat 1: Ida did not show and won 1050.00""",
    "29475 30525",
)
hand(
    "ignition all-in on the forced bets",
    """Bovada Hand #85: HOLDEM Tournament #68 TBL#4, Turbo- Level 8 (200/400) - 2024-03-09 21:05:07
    Seat 301: UTG (30 in chips); Seat 17: UTG+1 [ME] (5,000 in chips); Seat 9: Small Blind (5,000 in chips)
    Seat 120: Big Blind (340 in chips); UTG : All-in 30; UTG+1 [ME] : Ante chip 40; Small Blind : Ante chip 40
    Big Blind : Ante chip 40; Small Blind : Small blind 200; Big Blind : All-in 300; *** HOLE CARDS ***
    UTG : Card dealt to a spot [As Ks]; UTG+1 [ME] : Card dealt to a spot [8c 3d]
    Small Blind : Card dealt to a spot [8d 3c]; Big Blind : Card dealt to a spot [Qd Qc]
    UTG+1 [ME] : Folds; Small Blind : Fold(Blind Disconnected)
    Big Blind : Return uncalled portion of bet 100; *** FLOP *** [2c 7d Kh]; *** TURN *** [2c 7d Kh] [9s]
    *** RIVER *** [2c 7d Kh 9s] [4h]; Big Blind : Showdown [Qd Qc Kh 9s 7d] (One pair)
    UTG : Showdown [Ks Kh As 9s 7d] (One pair); Big Blind : Hand Result-Side Pot 430; UTG : Hand Result 120
    *** SUMMARY ***; Total Pot(550)""",
    "4760 530 120 4960",
)
hand(
    "ignition stud",
    """Bodog Hand #86 TBL#5 7CARD Fixed Limit - 2012-05-07 03:40:07
    Seat+1: $20 in chips; Seat+3 [ME]: $20 in chips; Seat+1 : Ante chip $0.10; Seat+3 [ME] : Ante chip $0.10
    *** HOLE CARDS ***; Seat+1 : Card dealt to a spot [7h 8c 2c]
    Seat+3 [ME] : Card dealt to a spot [Jh Qh Th]; Seat+1 : Bring_in chip $0.25; Seat+3 [ME] : Raises $1
    Seat+1 : Calls $0.75; Seat+1 : Card dealt to a spot [9c]; Seat+3 [ME] : Card dealt to a spot [Tc]
    Seat+3 [ME] : D bets $2; Seat+1 : Folds; Seat+3 [ME] : Return uncalled portion of bet $2
    Seat+3 [ME] : Hand result $2.10; *** SUMMARY ***; Total Pot($2.20) | Rake ($0.10)""",
    "18.90 21",
)
SPLASH = hand(
    "coinpoker splash and straddle",
    """CoinPoker Hand #87: PLO 5 (₮1/₮2) 2024/03/09 22:05:07 CET; Table '20' 6-max Seat #3 is the button
    Seat 1: Ida (₮7 in chips); Seat 2: Bo (₮50 in chips); Seat 3: Eva (₮50 in chips); MEGA SPLASH dropped ₮20
    Ida: posts small blind ₮1; Bo: posts big blind ₮2; *** HOLE CARDS ***; Eva: STRADDLE ₮4
    Ida: ALLIN ₮6; Bo: folds; Eva: folds; Ida: RETURN ₮3; *** SHOWDOWN ***; Ida collected ₮10 from pot
    *** SUMMARY ***; Total pot ₮30 | Rake ₮0 | Splash Fee ₮0; Seat 1: Ida won (₮10)""",
    "33 48 46",
)
EVERY = "".join(HANDS.values())
