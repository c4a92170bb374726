# Nobody who is drawn in one of these poses of the kit can be walking a round, so a patrol that goes on gets a warning.
[lie, sit]
