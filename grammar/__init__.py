"""The Lark grammar: the only place where syntax is defined."""
