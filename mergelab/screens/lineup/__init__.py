"""The tokenizers that Segment, Real models and Vocabulary show side by side. It is no page by itself."""
