"""Mailman 2's archives. A volume, usually a month, is there as a text file, a folder of pages, or both."""
