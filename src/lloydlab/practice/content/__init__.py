"""Teaching text. Edit the TOML files; the Python modules load and validate them."""
