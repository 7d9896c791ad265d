"""What any part needs: errors, argument checks, limits, pickling, threads and files."""
