//! Tools for writing rules: checking, replaying, suggesting and discovering.
