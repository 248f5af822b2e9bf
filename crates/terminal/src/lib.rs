//! MineFinder's terminal game, control panel and menu.
