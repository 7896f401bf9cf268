COUNTER_MODULUS = 10_000  # the mechanical counters have four digits
BATCH_SIZE = 500
