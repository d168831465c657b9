"""All that only released brains need. No newborn uses any of it.

door      what `Brain` asks of this package: a released brain's learner, and what became of retired settings
method    `discovery` as snapshot formats 1 and 2 hold it. The other modules are its parts

A released brain goes on playing and learning with the network that it was raised with, since its weights fit no other.
"""
