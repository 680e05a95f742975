"""The original words and the log of fixes, to the corrected words and what people have settled."""
