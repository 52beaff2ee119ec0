"""Each file has one blueprint, named `views`, which the app registers."""
