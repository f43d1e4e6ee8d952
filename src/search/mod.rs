//! Which documents match a query, or resemble this one.
