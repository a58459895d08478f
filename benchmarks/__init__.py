"""Times Firesteel beside its peers, and checks that their answers agree. See docs/benchmarks.md."""
