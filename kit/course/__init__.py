"""The course as a whole: a learner's workspace, the proof of the lessons, a class's grades."""
