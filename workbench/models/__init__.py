"""Lexical models: functions from arrays to arrays."""
