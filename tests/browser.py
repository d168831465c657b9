"""The Chromium or Chrome that is installed, for the tests and for the pictures in the docs."""

from shutil import which

PATH = next(filter(None, map(which, ("chromium", "chromium-browser", "google-chrome"))), None)
