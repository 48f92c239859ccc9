"""Nodes and datalines on grid paper."""
