"""Verb forms and the relational concepts they express, after Basili, Pazienza and Zanzotto.

corpus -> arguments -> generalised forms -> table -> feature space -> clusters, classes or scores
"""
