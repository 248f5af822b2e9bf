//! D-Bus values, and their wire format.

/// Numbers of one width share a variant with their type's code, as do strings, paths and signatures.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Value {
    /// The code, and the bits.
    Number(u8, u64),
    Text(u8, String),
    /// The signature of an item, and the items.
    Array(String, Vec<Value>),
    /// A struct, or if it has `{` an entry of a dictionary.
    Fields(u8, Vec<Value>),
    Variant(Box<Value>),
}

fn width(code: u8) -> Option<usize> {
    match code {
        b'y' => Some(1),
        b'n' | b'q' => Some(2),
        b'b' | b'i' | b'u' | b'h' => Some(4),
        b'x' | b't' | b'd' => Some(8),
        _ => None,
    }
}

fn alignment(signature: &str) -> usize {
    match signature.as_bytes().first() {
        Some(b'g' | b'v') | None => 1,
        Some(b'(' | b'{') => 8,
        Some(&code) => width(code).unwrap_or(4),
    }
}

/// The first whole type of a signature, and the rest.
fn split(signature: &str) -> Option<(&str, &str)> {
    let mut depth = 0;
    let last = signature.bytes().position(|code| {
        depth += i32::from(b"({".contains(&code)) - i32::from(b")}".contains(&code));
        depth == 0 && code != b'a'
    })?;
    signature.split_at_checked(last + 1)
}

impl From<u32> for Value {
    fn from(number: u32) -> Self {
        Self::Number(b'u', number.into())
    }
}

impl From<i32> for Value {
    fn from(number: i32) -> Self {
        Self::Number(b'i', number.cast_unsigned().into())
    }
}

impl From<f64> for Value {
    fn from(number: f64) -> Self {
        Self::Number(b'd', number.to_bits())
    }
}

impl From<bool> for Value {
    fn from(truth: bool) -> Self {
        Self::Number(b'b', truth.into())
    }
}

impl From<&str> for Value {
    fn from(text: &str) -> Self {
        Self::Text(b's', text.into())
    }
}

impl Value {
    pub fn path(path: &str) -> Self {
        Self::Text(b'o', path.into())
    }

    /// An `a{sv}`.
    pub fn options<'a>(entries: impl IntoIterator<Item = (&'a str, Self)>) -> Self {
        let entry = |(key, value): (&str, Self)| Self::Fields(b'{', vec![key.into(), Self::Variant(value.into())]);
        Self::Array("{sv}".into(), entries.into_iter().map(entry).collect())
    }

    fn inner(&self) -> &Self {
        if let Self::Variant(inner) = self { inner.inner() } else { self }
    }

    pub fn number(&self) -> Option<u32> {
        if let &Self::Number(_, bits) = self.inner() { bits.try_into().ok() } else { None }
    }

    pub fn text(&self) -> Option<&str> {
        if let Self::Text(_, text) = self.inner() { Some(text) } else { None }
    }

    /// The items of an array, or the fields of a struct.
    pub fn items(&self) -> &[Self] {
        if let Self::Array(_, items) | Self::Fields(_, items) = self.inner() { items } else { &[] }
    }

    pub fn at(&self, index: usize) -> Option<&Self> {
        self.items().get(index)
    }

    /// The value of `key` in a dictionary.
    pub fn get(&self, key: &str) -> Option<&Self> {
        self.items().iter().find(|entry| entry.at(0).and_then(Self::text) == Some(key))?.at(1)
    }

    pub fn signature(&self) -> String {
        match self {
            Self::Number(code, _) | Self::Text(code, _) => char::from(*code).into(),
            Self::Array(item, _) => format!("a{item}"),
            Self::Fields(b'{', fields) => format!("{{{}}}", String::from_iter(fields.iter().map(Self::signature))),
            Self::Fields(_, fields) => format!("({})", String::from_iter(fields.iter().map(Self::signature))),
            Self::Variant(_) => "v".into(),
        }
    }

    /// Appends it, little-endian, to a message.
    pub fn write(&self, out: &mut Vec<u8>) {
        let align = |out: &mut Vec<u8>, to: usize| out.resize(out.len().next_multiple_of(to), 0);
        match self {
            Self::Number(code, bits) => {
                let width = width(*code).unwrap_or(8);
                align(out, width);
                out.extend(&bits.to_le_bytes()[..width]);
            }
            Self::Text(code, text) => {
                Self::Number(if *code == b'g' { b'y' } else { b'u' }, text.len() as u64).write(out);
                out.extend(text.bytes().chain([0]));
            }
            Self::Array(item, items) => {
                Self::from(0u32).write(out);
                let length_at = out.len() - 4;
                align(out, alignment(item));
                let start = out.len();
                items.iter().for_each(|item| item.write(out));
                let length = (out.len() - start) as u32;
                out[length_at..][..4].copy_from_slice(&length.to_le_bytes());
            }
            Self::Fields(_, fields) => {
                align(out, 8);
                fields.iter().for_each(|field| field.write(out));
            }
            Self::Variant(inner) => [&Self::Text(b'g', inner.signature()), inner].iter().for_each(|it| it.write(out)),
        }
    }
}

/// Reads a message, which the bus has checked to be well formed and of bounded depth.
pub(crate) struct Reader<'a> {
    pub bytes: &'a [u8],
    pub at: usize,
}

impl Reader<'_> {
    fn take(&mut self, count: usize) -> Option<&[u8]> {
        let taken = self.bytes.get(self.at..)?.get(..count)?;
        self.at += count;
        Some(taken)
    }

    /// Reads values of the types in `signature` as the fields of a struct.
    pub fn fields(&mut self, mut signature: &str) -> Option<Vec<Value>> {
        self.at = self.at.next_multiple_of(8);
        let mut fields = Vec::new();
        while let Some((first, rest)) = split(signature) {
            fields.push(self.value(first)?);
            signature = rest;
        }
        Some(fields)
    }

    fn value(&mut self, signature: &str) -> Option<Value> {
        let (code, rest) = (*signature.as_bytes().first()?, signature.get(1..)?);
        self.at = self.at.next_multiple_of(alignment(signature));
        Some(match code {
            b's' | b'o' | b'g' => {
                let length = self.value(if code == b'g' { "y" } else { "u" })?.number()? as usize;
                Value::Text(code, String::from_utf8_lossy(&self.take(length + 1)?[..length]).into())
            }
            b'a' => {
                let length = self.value("u")?.number()? as usize;
                self.at = self.at.next_multiple_of(alignment(rest));
                let (end, mut items) = (self.at + length, Vec::new());
                while self.at < end {
                    items.push(self.value(rest)?);
                }
                Value::Array(rest.into(), items)
            }
            b'(' | b'{' => Value::Fields(code, self.fields(rest.strip_suffix([')', '}'])?)?),
            b'v' => {
                let signature = self.value("g")?;
                Value::Variant(self.value(signature.text()?)?.into())
            }
            _ => {
                let is_big_endian = self.bytes.first() == Some(&b'B');
                let (bytes, push) = (self.take(width(code)?)?.iter(), |bits, &byte| bits << 8 | u64::from(byte));
                Value::Number(code, if is_big_endian { bytes.fold(0, push) } else { bytes.rev().fold(0, push) })
            }
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The D-Bus specification's example: an array of one 64-bit 5, big-endian, here after 8 other bytes.
    #[test]
    fn an_array_is_padded_to_its_items_in_either_byte_order() {
        let array = Value::Array("t".into(), vec![Value::Number(b't', 5)]);
        let bytes = b"B\0\0\0\0\0\0\0\0\0\0\x08\0\0\0\0\0\0\0\0\0\0\0\x05";
        assert_eq!(Reader { bytes, at: 8 }.fields("at"), Some(vec![array.clone()]));
        let mut written = Vec::new();
        array.write(&mut written);
        assert_eq!(written, b"\x08\0\0\0\0\0\0\0\x05\0\0\0\0\0\0\0");
    }

    #[test]
    fn nested_values_come_back_and_cut_ones_do_not() {
        let stream = Value::Fields(b'(', vec![7u32.into(), Value::options([("scale", 1.5.into())])]);
        let streams = Value::Array("(ua{sv})".into(), vec![stream]);
        let fields = vec![Value::path("/a"), Value::options([("é", true.into()), ("streams", streams)]), (-3).into()];
        let mut bytes = Vec::new();
        fields.iter().for_each(|field| field.write(&mut bytes));
        assert_eq!(Reader { bytes: &bytes, at: 0 }.fields("oa{sv}i"), Some(fields));
        assert!((0..bytes.len()).all(|end| Reader { bytes: &bytes[..end], at: 0 }.fields("oa{sv}i").is_none()));
    }
}
