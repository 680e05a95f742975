"""Apply a meeting's log of fixes to its original words, and work out what may be published."""
