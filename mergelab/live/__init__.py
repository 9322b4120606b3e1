"""The host that needs no server: the app in a browser's worker, under Pyodide. Start at `host.py`."""
