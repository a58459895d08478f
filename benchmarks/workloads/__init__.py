"""The workloads, a module for each family. `benchmarks.catalog` lists them."""
