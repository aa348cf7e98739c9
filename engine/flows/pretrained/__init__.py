"""The jobs that ask a pretrained language model."""
