"""One short file for each family. The catalogue finds them."""
