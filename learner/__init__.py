"""The games, the ways of learning them, and the exam. Plain Python: no I/O and no Discord."""
