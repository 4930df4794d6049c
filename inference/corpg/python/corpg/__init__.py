"""Trains CoRPG (Lin, Cai and Wan 2021). `parapanel train-corpg` tokenises for it, runs it and validates its models."""
