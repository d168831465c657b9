"""One folder for each feature, with its logic, its screens and its commands."""
