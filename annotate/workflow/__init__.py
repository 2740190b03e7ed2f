"""Collections, systems, campaigns, the queue, judgments and reports."""
