"""The indexer's click commands, and the options and output that all commands share."""
