"""How full each table of a tournament is. A set of tables is a bit mask, so no question scans the field."""


def next_table(tables: int, start: int = 0) -> int:
    """The first from `start` on, or else the lowest."""
    later = tables >> start << start or tables
    return (later & -later).bit_length() - 1


def table_numbers(tables: int) -> list[int]:
    return [number for number, digit in enumerate(reversed(f"{tables:b}")) if digit == "1"]


class Balance:
    def __init__(self, seats: int) -> None:
        self.seats, self.players = seats, 0
        self.sizes: dict[int, int] = {}  # of the tables that have players
        self.busy = 0  # in a play whose result has not been counted
        self._by_size = [0] * (seats + 1)

    def add(self, table: int, players: int) -> None:
        before = self.sizes.pop(table, 0)
        self._by_size[before] &= ~(1 << table)
        self.players += players
        if size := before + players:
            self.sizes[table] = size
            self._by_size[size] |= 1 << table

    def with_at_least(self, players: int) -> int:
        return sum(self._by_size[players:])

    def shortest(self, among: int = -1) -> int:
        return next((tables & among for tables in self._by_size if tables & among), 0)

    def donor(self) -> int | None:
        """The fullest table that is between plays, if it has two players more than the shortest."""
        least = self.sizes[next_table(self.shortest())]
        for tables in reversed(self._by_size[least + 2 :]):
            if tables & ~self.busy:
                return next_table(tables & ~self.busy)
        return None

    @property
    def has_spare_table(self) -> bool:
        return self.players <= (len(self.sizes) - 1) * self.seats

    @property
    def final_table_is_due(self) -> bool:
        return self.has_spare_table and self.players <= self.seats
