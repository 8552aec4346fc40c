"""The only way to Prolog."""
