"""The pages: roles, views and event streams."""
