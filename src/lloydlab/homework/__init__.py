"""Homework: printable sheets, answer keys, a CSV of answers and Moodle XML."""
