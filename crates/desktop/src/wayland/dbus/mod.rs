//! As much of a D-Bus client as the portals need: calls, signals and received file descriptors.
//!
//! zbus would bring an async runtime and its macros into every build, and the dbus crate needs a system package.

mod value;

use std::collections::VecDeque;
use std::ffi::OsString;
use std::io::{self, BufRead, BufReader, IoSliceMut, Write};
use std::mem::MaybeUninit;
use std::os::fd::OwnedFd;
use std::os::unix::ffi::OsStringExt;
use std::os::unix::net::UnixStream;
use std::time::{Duration, Instant};

use rustix::net::{RecvAncillaryBuffer, RecvAncillaryMessage, RecvFlags, recvmsg};

use self::value::Reader;
pub(super) use self::value::Value;
use super::registry::{ANSWER_TIME, is_readable};

const CALL: u8 = 1;
const ERROR: u8 = 3;
const SIGNAL: u8 = 4;
/// The codes of a message's header fields.
const PATH: u8 = 1;
const INTERFACE: u8 = 2;
const MEMBER: u8 = 3;
const ERROR_NAME: u8 = 4;
const REPLY_SERIAL: u8 = 5;
const DESTINATION: u8 = 6;
const SIGNATURE: u8 = 8;

const DAEMON: Object = Object { owner: "org.freedesktop.DBus", path: "/org/freedesktop/DBus" };

#[derive(Clone, Copy)]
pub(super) struct Object<'a> {
    pub owner: &'a str,
    pub path: &'a str,
}

#[derive(Debug, thiserror::Error)]
pub(super) enum Error {
    #[error("D-Bus: {0}")]
    Io(#[from] io::Error),
    #[error("no answer came")]
    Timeout,
    /// The error's name, and its message.
    #[error("{1}")]
    Refused(String, String),
}

type Result<T> = std::result::Result<T, Error>;

pub(super) struct Message {
    kind: u8,
    header: Value,
    /// The arguments, as a struct.
    pub body: Value,
}

impl Message {
    fn field(&self, code: u8) -> Option<&Value> {
        self.header.items().iter().find(|field| field.at(0).and_then(Value::number) == Some(code.into()))?.at(1)
    }

    pub fn path(&self) -> &str {
        self.field(PATH).and_then(Value::text).unwrap_or_default()
    }

    pub fn member(&self) -> &str {
        self.field(MEMBER).and_then(Value::text).unwrap_or_default()
    }

    /// The first message in `bytes` and its length, if all of it is there.
    fn parse(bytes: &[u8]) -> Option<(Self, usize)> {
        let mut reader = Reader { bytes, at: 0 };
        let [_, kind, _, _, length, _, header] = <[Value; 7]>::try_from(reader.fields("yyyyuua(yv)")?).ok()?;
        let end = reader.at.next_multiple_of(8) + length.number()? as usize;
        reader.bytes = bytes.get(..end)?;
        let mut message = Self { kind: kind.number()? as u8, header, body: Value::Fields(b'(', Vec::new()) };
        let signature = message.field(SIGNATURE).and_then(Value::text).unwrap_or_default();
        message.body = Value::Fields(b'(', reader.fields(signature).unwrap_or_default());
        Some((message, end))
    }
}

pub(super) struct Bus {
    socket: UnixStream,
    unread: Vec<u8>,
    serial: u32,
    signals: VecDeque<Message>,
    /// The last file descriptor that came with a message.
    pub received_fd: Option<OwnedFd>,
    /// Our own name on the bus.
    pub name: String,
}

fn open(address: &str) -> Option<UnixStream> {
    let unescape = |value| Vec::from_iter(percent_encoding::percent_decode_str(value));
    address.strip_prefix("unix:")?.split(',').find_map(|pair| match pair.split_once('=')? {
        ("path", path) => UnixStream::connect(OsString::from_vec(unescape(path))).ok(),
        #[cfg(target_os = "linux")]
        ("abstract", name) => {
            use std::os::linux::net::SocketAddrExt;
            UnixStream::connect_addr(&std::os::unix::net::SocketAddr::from_abstract_name(unescape(name)).ok()?).ok()
        }
        _ => None,
    })
}

impl Bus {
    pub fn session() -> Result<Self> {
        let usual = |_| std::env::var("XDG_RUNTIME_DIR").map(|folder| format!("unix:path={folder}/bus"));
        Self::connect(&std::env::var("DBUS_SESSION_BUS_ADDRESS").or_else(usual).unwrap_or_default())
    }

    pub fn connect(addresses: &str) -> Result<Self> {
        let socket = addresses.split(';').find_map(open).ok_or_else(|| io::Error::other("the bus is not there"))?;
        socket.set_read_timeout(Some(ANSWER_TIME))?;
        socket.set_write_timeout(Some(ANSWER_TIME))?;
        let user = rustix::process::geteuid().as_raw().to_string();
        let user = String::from_iter(user.bytes().map(|digit| format!("{digit:02x}")));
        for (said, expected) in [(&*format!("\0AUTH EXTERNAL {user}"), "OK"), ("NEGOTIATE_UNIX_FD", "AGREE")] {
            (&socket).write_all(format!("{said}\r\n").as_bytes())?;
            let answer = BufReader::new(&socket).lines().next().transpose()?;
            answer.filter(|it| it.starts_with(expected)).ok_or_else(|| io::Error::other("the bus turns us away"))?;
        }
        (&socket).write_all(b"BEGIN\r\n")?;
        let (signals, name) = (VecDeque::new(), String::new());
        let mut bus = Self { socket, unread: Vec::new(), serial: 0, signals, received_fd: None, name };
        bus.name = bus.ask_daemon("Hello", &[])?.text().unwrap_or_default().into();
        Ok(bus)
    }

    pub fn ask_daemon(&mut self, member: &str, arguments: &[Value]) -> Result<Value> {
        self.call(DAEMON, &format!("org.freedesktop.DBus.{member}"), arguments, ANSWER_TIME)
    }

    /// Has the bus pass on the signals that `owner` sends on this interface.
    pub fn listen(&mut self, owner: &str, interface: &str) -> Result<()> {
        let rule = format!("type='signal',sender='{owner}',interface='{interface}'");
        self.ask_daemon("AddMatch", &[rule.as_str().into()]).map(drop)
    }

    pub fn property(&mut self, object: Object, interface: &str, name: &str, timeout: Duration) -> Result<Value> {
        self.call(object, "org.freedesktop.DBus.Properties.Get", &[interface.into(), name.into()], timeout)
    }

    /// Calls `method`, which is an interface, a dot and a member, and gives the first value of its reply.
    pub fn call(&mut self, object: Object, method: &str, arguments: &[Value], timeout: Duration) -> Result<Value> {
        let (interface, member) = method.rsplit_once('.').unwrap_or_default();
        let mut body = Vec::new();
        arguments.iter().for_each(|argument| argument.write(&mut body));
        let byte = |byte: u8| Value::Number(b'y', byte.into());
        let fields = [
            (PATH, Value::path(object.path)),
            (INTERFACE, interface.into()),
            (MEMBER, member.into()),
            (DESTINATION, object.owner.into()),
            (SIGNATURE, Value::Text(b'g', arguments.iter().map(Value::signature).collect())),
        ];
        let fields = fields.map(|(code, value)| Value::Fields(b'(', vec![byte(code), Value::Variant(value.into())]));
        self.serial = self.serial.wrapping_add(1).max(1);
        let mut message = vec![b'l', CALL, 0, 1];
        for value in [(body.len() as u32).into(), self.serial.into(), Value::Array("(yv)".into(), fields.into())] {
            value.write(&mut message);
        }
        message.resize(message.len().next_multiple_of(8), 0);
        self.socket.write_all(&[message, body].concat())?;

        let deadline = Instant::now() + timeout;
        loop {
            let reply = self.receive(deadline)?.ok_or(Error::Timeout)?;
            if reply.field(REPLY_SERIAL).and_then(Value::number) == Some(self.serial) {
                let text = |value: Option<&Value>| value.and_then(Value::text).unwrap_or_default().to_owned();
                return match reply.kind {
                    ERROR => Err(Error::Refused(text(reply.field(ERROR_NAME)), text(reply.body.at(0)))),
                    _ => Ok(reply.body.at(0).unwrap_or(&reply.body).clone()),
                };
            }
            self.signals.extend(Some(reply).filter(|message| message.kind == SIGNAL));
        }
    }

    /// The next signal, if one comes within `timeout`.
    pub fn signal(&mut self, timeout: Duration) -> Result<Option<Message>> {
        let deadline = Instant::now() + timeout;
        while self.signals.is_empty()
            && let Some(message) = self.receive(deadline)?
        {
            self.signals.extend(Some(message).filter(|message| message.kind == SIGNAL));
        }
        Ok(self.signals.pop_front())
    }

    fn receive(&mut self, deadline: Instant) -> Result<Option<Message>> {
        loop {
            if let Some((message, length)) = Message::parse(&self.unread) {
                self.unread.drain(..length);
                return Ok(Some(message));
            }
            if !is_readable(&self.socket, deadline.saturating_duration_since(Instant::now())) {
                if Instant::now() < deadline {
                    continue;
                }
                return Ok(None);
            }
            let (mut bytes, mut space) = ([0; 4096], [MaybeUninit::uninit(); rustix::cmsg_space!(ScmRights(1))]);
            let mut attached = RecvAncillaryBuffer::new(&mut space);
            let got = recvmsg(&self.socket, &mut [IoSliceMut::new(&mut bytes)], &mut attached, RecvFlags::CMSG_CLOEXEC);
            match got.map_err(io::Error::from)?.bytes {
                0 => return Err(io::Error::other("the bus has gone").into()),
                count => self.unread.extend(&bytes[..count]),
            }
            if let Some(RecvAncillaryMessage::ScmRights(mut fds)) = attached.drain().next() {
                self.received_fd = fds.next();
            }
        }
    }
}
