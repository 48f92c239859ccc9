"""The figures that the book prints."""
