"""Problem generators with computed answers. `practice/problems.py` registers them by kind.

A generator takes a `random.Random` and returns a `Problem`. Most use rejection sampling to get
small integer answers. Changing the order or arguments of a generator's random draws changes every
seeded sheet, and the quiz variants that saved work refers to.
"""
