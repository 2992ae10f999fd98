"""The trainer's click commands."""
