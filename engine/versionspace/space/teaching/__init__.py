"""Choosing the next instance to ask about, and the dialogue with a teacher (`lesson.py`).

`asking.py` has two searches. The first tries instances and counts their votes: `cells.py` and
`choices.py` give each column a few cells, and `instances.py` combines them. The second, in
`solving.py`, states a problem of `disputes.py` for Z3 through `solver.py` and `variables.py`. It
goes by no votes, but it sees through formulas, and can prove that no question is left.
"""
