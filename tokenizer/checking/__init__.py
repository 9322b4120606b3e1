"""Judging someone's list of merges."""
