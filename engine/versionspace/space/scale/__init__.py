"""Tables that come in batches or partitions."""
