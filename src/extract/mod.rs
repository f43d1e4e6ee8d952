//! What text is in a file.
