"""The frozen values that the verbs return. Their fields are the JSON keys."""
