"""What it says about itself and about its players."""
