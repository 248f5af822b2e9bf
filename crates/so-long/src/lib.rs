//! Checks the 42 school's so_long maps, proves their shortest routes and plays them.
