"""What operators see and do. A change and its line in the audit log commit together."""
