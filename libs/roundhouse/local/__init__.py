"""`roundhouse up`: starts, supervises and stops the whole platform on one machine."""
