"""What stands around the pages: who may connect, and the life of the library."""
