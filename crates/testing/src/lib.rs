//! What the tests share with the benchmarks.
#![allow(missing_docs, reason = "it is no public interface")]

#[cfg(windows)]
#[allow(unsafe_code)]
pub mod handles;
#[cfg(unix)]
pub mod pty;
pub mod records;
