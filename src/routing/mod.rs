//! Which category, how sure, and whether the document may go by itself.
