"""The rules, as functions from numbers to results that carry their working."""
