"""Stories: named sets of remarks and items across a town's meetings. `storylines` finds them.

With a library open, `reading` lists and shows them, and `deciding` keeps, names, merges and corrects them.
"""
