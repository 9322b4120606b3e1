"""One text under several tokenizers. Segment and Real models are this screen, with two opening lineups."""
