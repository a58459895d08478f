"""Functions of pandas and Arrow objects, under the module names that PySpark has for them."""
