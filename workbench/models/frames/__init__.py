"""Verb frames: the arguments that each verb takes."""
