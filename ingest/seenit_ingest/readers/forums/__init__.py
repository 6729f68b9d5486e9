"""Forum engines. Each reader fills in a `Topic`."""
