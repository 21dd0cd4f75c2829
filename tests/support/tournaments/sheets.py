"""Sheets of entrants as other programs write them."""

import csv
import io


def forms_export(answers):
    """The CSV file of a Google Form, from pairs of name and division. One name has one address."""
    sheet, addresses = io.StringIO(), {}
    writer = csv.writer(sheet)
    writer.writerow(["Timestamp", "Email Address", "Your name", "Division"])
    for minute, (name, division) in enumerate(answers):
        address = addresses.setdefault(name, f"player{minute}@example.org")
        writer.writerow([f"3/14/2026 {9 + minute // 60}:{minute % 60:02}:07", address, name, division])
    return sheet.getvalue().encode()
