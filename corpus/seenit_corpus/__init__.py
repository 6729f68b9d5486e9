"""Data only: the starter notes and the catalogue of public archives."""
