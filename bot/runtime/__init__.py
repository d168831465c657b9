"""What the program needs of its host: settings, typed input, logs, signals, memory and exit codes."""
