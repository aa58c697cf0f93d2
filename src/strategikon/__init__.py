"""The umpire for ancient and medieval map wargames."""
