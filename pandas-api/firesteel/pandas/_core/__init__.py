"""The lazy core, which knows nothing of the public classes.

A `Table` is some `Rows` of the engine, with `Field`s for its index and columns. A field's `Kind` ties a pandas dtype
to the type in which the engine holds it. Every missing value is null there, so no float is ever NaN.

Wherever it can, pandas itself decides: it is run on labels alone, or on one made-up row, to learn a result's labels,
its dtypes and the errors. What the engine has no function for, pandas computes in the workers, a batch at a time.
"""
