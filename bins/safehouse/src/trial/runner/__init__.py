"""Runs inside the sandbox: loads one plugin through Hermes' own loaders, and calls what it registers.

It reports what only Python can see, as JSON lines on the socket that it is given as stdin. It judges nothing.
"""
