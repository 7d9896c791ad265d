from pulje._play.sight import Sight

def checked_sight(view: object, fields: tuple[str, ...]) -> Sight: ...

__pyx_capi__: dict[str, object]
