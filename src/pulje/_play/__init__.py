"""The table: `Rules`, `Play`, `View` and `settle`, as checks and Python classes around `engine`."""
