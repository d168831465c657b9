"""The Discord face: commands and clicks come in, and screens drawn from committed state go out."""
