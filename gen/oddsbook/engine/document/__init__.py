"""The finished document, and the function that computes it. It knows no writer."""
