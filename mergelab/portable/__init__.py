"""The player without a server: as one HTML file, and in a notebook."""
