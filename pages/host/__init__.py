"""The Streamlit host: it keeps each visitor's state, draws their page, and does their work."""
