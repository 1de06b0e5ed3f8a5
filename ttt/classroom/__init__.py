"""All that sets work for students, or judges it: following, grading, exam trees, the checker."""
