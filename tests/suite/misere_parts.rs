//! Misère play in parts, against the search of whole positions.
