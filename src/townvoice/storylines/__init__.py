"""Find the matters that residents keep coming back to. Nothing here needs a library.

`proposing.propose` finds a town's stories, and `joining.members_of` says what belongs to one.
"""
