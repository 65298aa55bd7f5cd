"""How much the lab accepts. The limits of the mathematics are the core's."""

MEGABYTE = 2**20
MAX_POINTS = 50_000
MAX_FEATURES = 784  # the pixels of an MNIST digit
MAX_NUMBERS = 10_000_000  # points times features
MAX_FILE_BYTES = 100 * MEGABYTE  # room for any table that the lab reads, with every digit
MAX_GENERATED = 5_000
MAX_PICKS = 1_000
MAX_SEED = 2**31 - 1
