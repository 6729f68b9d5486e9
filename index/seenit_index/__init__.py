"""Records and a parsed paste in, ranked hits out. Internal to seenit."""
