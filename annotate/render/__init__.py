"""Results as tables, JSON, Markdown, HTML and plots."""
