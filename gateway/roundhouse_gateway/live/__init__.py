"""What live streams share, whatever their transport."""
