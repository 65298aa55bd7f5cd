"""Finds out whether someone's code is a perceptron, and if not, where it goes wrong."""
