"""The whole workflow on a generated collection, judged by simulated annotators."""
