"""Tokenizers side by side, for the Vocabulary page, `mergelab measure` and saved figures."""
