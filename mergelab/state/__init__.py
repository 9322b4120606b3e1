"""All that one tab holds, as plain data, and the ways to change it, link to it and keep it."""
