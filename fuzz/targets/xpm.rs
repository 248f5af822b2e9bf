//! so_long's XPM textures. A picture has as many pixels as it says, and Windows line ends do not change it.
#![no_main]

use so_long::xpm::decode;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Ok(picture) = decode(bytes) else { return };
    assert_eq!(picture.rgba.len(), 4 * picture.width as usize * picture.height as usize);

    let Ok(text) = str::from_utf8(bytes) else { return };
    let breaks_a_string = text.lines().any(|line| line.matches('"').count() % 2 == 1);
    if !breaks_a_string && !text.contains('/') {
        assert_eq!(decode(text.replace('\n', "\r\n").as_bytes()), Ok(picture));
    }
});
