"""The playground: edit points in the browser, and see the run with its worked solution."""
