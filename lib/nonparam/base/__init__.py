"""What the estimators share: base classes, and the checks of arguments and data."""
