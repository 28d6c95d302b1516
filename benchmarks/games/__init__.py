"""Games to train that are no examples. Each has a `module:attribute`."""
