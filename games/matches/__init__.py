"""A match's log, result, ratings and record, and who may open it."""
