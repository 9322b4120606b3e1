"""The controls and actions that several screens have."""
