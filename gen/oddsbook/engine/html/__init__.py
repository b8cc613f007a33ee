"""The writer for a site builder: HTML, and the files that go with it."""
