"""The rules of the DBA campaign."""
