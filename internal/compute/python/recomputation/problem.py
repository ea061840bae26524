"""The error for whatever is wrong with a bundle."""


class Problem(Exception):
    """Something is wrong with the bundle. The message is for the person who checks it."""


class NoColumn(Problem):
    """A file lacks a column. A population need not have those of a group of periods."""
