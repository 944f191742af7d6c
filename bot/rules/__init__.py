"""The game itself: no I/O, no async, no Discord and no prose.

The files here are the core, which every rule builds on. Each folder holds one topic or one edition.
"""
