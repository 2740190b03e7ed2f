"""The judging page and the page of the lead."""
