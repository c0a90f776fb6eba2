"""The words that every part shares: cell, check, cause, verdict and errors."""
