"""From checked hands to columns, totals and a graph."""
