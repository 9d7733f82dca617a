"""Find the first difference between two runs. It reads only their records.

steps       walks through both runs, and stops at the first difference
values      finds the place at which two values differ
ids_and_times  tells whether two texts or numbers differ only by an id or by the clock
difference  what was found, and its sentence
"""
