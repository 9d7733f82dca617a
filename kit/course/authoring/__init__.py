"""The commands for a course's author: `kit verify`, `kit refresh` and `kit mutate`."""
