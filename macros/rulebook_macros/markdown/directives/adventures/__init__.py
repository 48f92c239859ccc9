"""Turns an adventure's file into its first scene, and prints that scene in brief."""
