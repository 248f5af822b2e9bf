//! Both readers, through their public interface.

mod cells;
mod counters;
