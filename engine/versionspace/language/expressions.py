"""Derived attributes."""


class Scope:
    def __init__(self, declared):
        pass

    def add(self, name, kind, field):
        pass

    def derive(self, name, stated, node):
        raise name.mistake("derived attributes are not available", "Compute it in the table.")
