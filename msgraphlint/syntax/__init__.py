"""What the text of a program says by itself: its trees, its scopes and its layout."""
