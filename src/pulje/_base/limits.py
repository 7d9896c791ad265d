"""The limits that Python and compiled code share. The build writes them to a C header."""

MAX_SEATS = 10
MAX_PAYERS = 32  # seats in `settle`
MAX_CHIPS = 10**16  # in any one stack, bet or payment, so that no sum overflows
MAX_RAISES = 24  # sizes of raise in `env`
MAX_HOLE = 7
MAX_BOARD = 5
MAX_RUNS = 4  # of the board
MAX_PADDED = 32  # cells in a padded row of a batch
COMBINATIONS = 1326  # of two cards
POT_PARTS = 5040  # either half of a pot divides evenly among any number of seats
WHOLE_RATE = 100_000_000  # a rake of 100%, in millionths of a percent
