"""Homework: exercises, the marking of answers, feedback on them, and worksheets to print."""
