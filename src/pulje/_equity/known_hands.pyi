from pulje._core.ranker import Ranker

def known_cards(
    ranker: Ranker, hole_size: int, board_size: int, players: object, board: object, dead: object, /
) -> tuple[list[list[int] | dict[int, float]], list[int], list[int]] | None: ...
