"""Rule lists with as few errors as the language allows, then as few conditions as can be found.

A rule is *consistent* if it covers none of the negatives that reach it.

    ordering           which class is the default, and which list wins
    pool               a cheap set of consistent rules for one class
    consistent_rules   the searches for one such rule
    proof              the proof that no rules are smaller
"""
