"""Q1 to Q4: superior and inferior troops, for the companion and for campaigns alike."""
