"""Functions from a run to HTML, chart specs and scenes. Each screen has a folder."""
