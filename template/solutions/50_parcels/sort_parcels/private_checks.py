# Learners do not get this file. Its checks run only on an answer that has passed checks.py.
from exercises.sort_parcels.checks import try_weight


def check(answer):
    try_weight(answer, 501, "parcel", "The limit is too high: 501 grams is already a parcel.")
    try_weight(answer, 499, "letter", "The limit is too low: 499 grams is still a letter.")
