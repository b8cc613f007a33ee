"""TeX, from a page or a result to typeset HTML."""
