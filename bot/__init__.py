"""An unofficial Discord dice and combat bot for ForeSight."""
