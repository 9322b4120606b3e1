"""One folder a screen. Each has a function from the state to elements, and the actions that it offers."""
