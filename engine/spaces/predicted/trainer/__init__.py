"""The compiled trainer: what is sampled, one step, and the loop round it."""
