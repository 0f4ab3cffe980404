"""The teaching layer: the figures, exercises and quiz of each lesson."""
