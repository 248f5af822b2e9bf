//! PipeWire's "plain old data", in which a stream's format is agreed. The numbers are those of SPA's headers.

use crate::wayland::feed::Format;

const ID: u32 = 3;
const INT: u32 = 4;
const RECTANGLE: u32 = 10;
const OBJECT: u32 = 15;
const CHOICE: u32 = 19;
const RANGE: u32 = 1;
const ENUM: u32 = 3;

pub(super) const FORMAT_PARAM: u32 = 4;
pub(super) const CURSOR_META: u32 = 5;
const VIDEO_FORMAT: u32 = 0x2_0001;
const VIDEO_SIZE: u32 = 0x2_0003;
/// BGRx, RGBx, BGRA and RGBA.
const FORMATS: [(u32, Format); 4] = [(8, Format::Xrgb), (7, Format::Xbgr), (12, Format::Xrgb), (11, Format::Xbgr)];

/// A pod, on the 8-byte boundary that it needs.
#[repr(C, align(8))]
pub(super) struct Pod([u32; 64]);

fn pod(kind: u32, body: &[u32]) -> Vec<u32> {
    [&[4 * body.len() as u32, kind], body, &[0][..body.len() % 2]].concat()
}

/// The first of `values` is the default.
fn choice(how: u32, kind: u32, values: &[u32]) -> Vec<u32> {
    pod(CHOICE, &[&[how, 0, 4, kind], values].concat())
}

fn object(kind: u32, param: u32, properties: &[(u32, Vec<u32>)]) -> Pod {
    let properties = properties.iter().flat_map(|(key, value)| [&[*key, 0], &value[..]].concat());
    let words = pod(OBJECT, &[kind, param].into_iter().chain(properties).collect::<Vec<_>>());
    let mut whole = Pod([0; 64]);
    whole.0[..words.len()].copy_from_slice(&words);
    whole
}

/// `EnumFormat`: raw video of any size and rate. With no modifier offered, it comes in plain memory.
pub(super) fn formats() -> Pod {
    let formats = choice(ENUM, ID, &[&[FORMATS[0].0], &FORMATS.map(|(id, _)| id)[..]].concat());
    object(0x4_0003, 3, &[(1, pod(ID, &[2])), (2, pod(ID, &[1])), (VIDEO_FORMAT, formats)])
}

/// `Buffers`: in a pointer's memory or a file's.
pub(super) fn buffers() -> Pod {
    object(0x4_0004, 5, &[(6, pod(INT, &[1 << 1 | 1 << 2]))])
}

/// `Meta`: the cursor, with room for whatever picture of it the compositor insists on.
pub(super) fn cursor() -> Pod {
    let size = |side: u32| 48 + 4 * side * side;
    object(0x4_0005, 6, &[(1, pod(ID, &[CURSOR_META])), (2, choice(RANGE, INT, &[size(64), size(1), size(1024)]))])
}

/// The pixel format, width and height in the `body` of an agreed `Format`.
pub(super) fn agreed(body: &[u32]) -> Option<(Format, usize, usize)> {
    let value = |wanted: u32, wanted_kind: u32| {
        let mut rest = body.get(2..)?;
        loop {
            let (&[key, _, size, kind], after) = rest.split_first_chunk()?;
            match (kind, after) {
                _ if key != wanted => rest = after.get((size as usize).div_ceil(8) * 2..)?,
                (CHOICE, [_, _, _, kind, values @ ..]) => return (*kind == wanted_kind).then_some(values),
                _ => return (kind == wanted_kind).then_some(after),
            }
        }
    };
    let (id, &[width, height]) = (value(VIDEO_FORMAT, ID)?.first()?, value(VIDEO_SIZE, RECTANGLE)?.first_chunk()?);
    Some((FORMATS.iter().find(|(known, _)| known == id)?.1, width as usize, height as usize))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_format_is_read_whether_or_not_its_values_are_choices() {
        let size = (VIDEO_SIZE, pod(RECTANGLE, &[1280, 800]));
        for format in [pod(ID, &[7]), choice(0, ID, &[7, 8, 7])] {
            let Pod(words) =
                object(0x4_0003, FORMAT_PARAM, &[(1, pod(ID, &[2])), (VIDEO_FORMAT, format), size.clone()]);
            let body = &words[2..][..words[0] as usize / 4];
            assert_eq!(agreed(body), Some((Format::Xbgr, 1280, 800)));
            assert_eq!(agreed(&body[..body.len() - 1]), None);
        }
    }
}
