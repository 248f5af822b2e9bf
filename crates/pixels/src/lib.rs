//! The picture and rectangle types that MineFinder's crates share.
