"""Learners of concepts from labelled forms. `registry.py` lists them."""
