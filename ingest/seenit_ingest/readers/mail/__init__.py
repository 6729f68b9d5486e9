"""Mail in every shape: mbox, single messages, the pages of list archives, and Bugzilla's notifications."""
