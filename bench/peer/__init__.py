"""Runs other simulators beside Pliant. `bench/peers.py` is the entry."""
