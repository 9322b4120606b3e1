"""What every page needs from the server: the visitor's view, the shell, routes and jobs."""
