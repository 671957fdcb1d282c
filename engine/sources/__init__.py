"""Where articles come from: Wikipedia, the library and what is imported into it."""
