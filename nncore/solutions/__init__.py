"""The worked solution of a problem: `outline` has what it says, and `documents` writes that out."""
