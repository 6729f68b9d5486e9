"""Results as text, one module for each format. Archive text is untrusted in all of them."""
