//! Replays in every format, and grades against brute force.

mod files;
mod grades;
