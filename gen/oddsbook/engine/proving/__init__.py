"""Deciding mathematical statements. Importing any module here imports SymPy."""
