"""The showing layer: drawings, the explorer, the animation player, quizzes and exercise checks."""
