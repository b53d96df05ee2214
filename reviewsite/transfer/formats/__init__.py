"""One reader module for each file format. A reader recognises its files by their content."""
