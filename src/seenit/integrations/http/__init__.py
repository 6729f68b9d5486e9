"""The read-only HTTP API: `app` has the routes, and `server` puts them on a socket."""
