"""Groups and their games in a database. Every query is scoped to one group."""
