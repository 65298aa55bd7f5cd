"""Learners as source text: the lab's own, to show, and a student's, to run and review."""
