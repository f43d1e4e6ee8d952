//! Which terms a text holds, whatever its script.
