"""The dice notation, grown into the language of rules files. A formula is read into a tree, and never run as code."""
