"""The package's version, which a homework key records."""

VERSION = "0.4.0"
