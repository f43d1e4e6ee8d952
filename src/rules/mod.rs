//! Which expert phrases occur in a text, and what they score.
