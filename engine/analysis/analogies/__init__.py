"""What directions mean: analogies, sums, axes and bias."""
