"""The Perceptron Lab page and command line."""
