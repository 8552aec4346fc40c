"""Rule lists with as few errors as the language allows, then as few conditions as can be found.

A rule is *consistent* if it covers none of the negatives that reach it.

    ordering           which class is the default, and which list wins
    consistent_rules   a cover of one class by consistent rules
    proof              the proof that no rules are smaller
"""
