"""One module for each kind of site. Each has a `fetch(visit)`."""
