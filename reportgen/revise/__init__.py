"""What is done with a finished result folder: `rerun`, `diff`, `verify`, `assign` and `refresh`.

label     A cluster as the method numbered it, from 0. Files are keyed by it.
number    A cluster as people see it, from 1. A rerun keeps it where it can.
snapshot  As much of a result as a comparison needs, from a folder or from a fresh analysis.
successor The new cluster that holds most of an old one, paired one to one. It takes the number.
heir      A successor with nearly the same members. It also takes the name.
"""
