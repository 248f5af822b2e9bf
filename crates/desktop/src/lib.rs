//! Lists, captures and clicks windows on X11 and Windows.
