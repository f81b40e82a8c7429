"""Numbers, tables, MathML, templates and progress as text. Independent of K-means."""
