"""The facts that the interpreter records: values, ranges, sizes, paths, objects and events."""
