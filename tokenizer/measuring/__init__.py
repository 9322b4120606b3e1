"""What a vocabulary holds, and how it does on unseen text."""
