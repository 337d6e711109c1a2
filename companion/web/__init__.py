"""The pages and the API: two thin doors onto the store."""
