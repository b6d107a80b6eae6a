"""The process: settings, logs, signals, the client, and staying connected."""
