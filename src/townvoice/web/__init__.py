"""The web site: its settings, its look and the pages that anyone may read."""
