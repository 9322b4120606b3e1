"""Finding the smallest input on which a student's own function goes wrong. Start at `debugger.py`."""
