"""Running a student's code: loading it, keeping it quiet, and giving it a process of its own."""
