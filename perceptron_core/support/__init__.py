"""What the algorithms lean on: checked input, errors, orders, deadlines and printing."""
