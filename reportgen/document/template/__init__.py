"""Reads a university's Word template: how its body chapters look, whatever its styles are called.

A template is a sample thesis. `outline` finds its chapters, by the numbers that `labels` reads.
`appearance` works out how a paragraph looks, and `tables` how a table is ruled. `sample` puts
these together: for each kind of paragraph, the look that most of that kind have.
"""
