"""Building the app that needs no server. Start at `building.py`."""
