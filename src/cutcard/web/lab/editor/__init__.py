"""A rule file as a form: its fields, the changes made in it, and its mistakes."""
