"""The exercises that “Use my own rules” opens on: what is given, and the words to split."""

EXAMPLES = {
    "rules": ("e s, es t, l o, lo w", "lowest"),
    "vocabulary": ("▁J et ▁makers ▁fe ud", "Jet makers feud"),
}
