//! The eye against pictures whose right reading is known.

mod corrections;
mod first_look;
mod shared;
mod support;
mod tracker;
