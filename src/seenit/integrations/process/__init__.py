"""Running a command as if seenit were not there, while keeping a transcript of what it prints."""
