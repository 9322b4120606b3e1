"""Judging someone's list of merges: read it (`reading`), replay it (`replay`), and explain it (`causes`)."""
