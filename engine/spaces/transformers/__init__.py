"""Pretrained models that read each word in its context."""
