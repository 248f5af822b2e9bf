//! Asks the portals, and through them the user, for the screen and the mouse.

use std::os::fd::OwnedFd;
use std::time::{Duration, Instant};

use crate::wayland::Result;
use crate::wayland::dbus::{self, Bus, Object, Value};
use crate::wayland::registry::ANSWER_TIME;
use crate::{Access, Consent, DesktopError};

pub(super) const PORTAL: Object =
    Object { owner: "org.freedesktop.portal.Desktop", path: "/org/freedesktop/portal/desktop" };
pub(super) const REMOTE_DESKTOP: &str = "org.freedesktop.portal.RemoteDesktop";
const SCREEN_CAST: &str = "org.freedesktop.portal.ScreenCast";

const KEYBOARD: u32 = 1;
const POINTER: u32 = 2;
const MONITOR: u32 = 1;
const CURSOR_HIDDEN: u32 = 1;
const CURSOR_IN_METADATA: u32 = 4;
const UNTIL_REVOKED: u32 = 2;

/// The first call may have to start the portal.
const STARTING_TIME: Duration = Duration::from_secs(30);
/// A token that is still good is honoured sooner, so after this long there is a dialog after all.
const RESTORING_TIME: Duration = Duration::from_millis(1500);
const GLANCE: Duration = Duration::from_millis(50);

/// It ends with the connection to the bus.
pub(super) struct Session {
    pub handle: String,
    /// The monitors that the user has shared, from the left.
    pub streams: Vec<Stream>,
    pub has_keyboard: bool,
    pub reports_pointer: bool,
}

pub(super) struct Stream {
    pub node: u32,
    /// In the desktop's own units, which need not be pixels.
    pub size: Option<[i32; 2]>,
    position: Option<[i32; 2]>,
}

pub(super) fn failed(error: dbus::Error) -> DesktopError {
    DesktopError::Failed(format!("the desktop's portal failed: {error}"))
}

fn stream(entry: &Value) -> Option<Stream> {
    let pair = |key| {
        let pair = entry.at(1)?.get(key)?;
        Some([pair.at(0)?.number()?, pair.at(1)?.number()?].map(u32::cast_signed))
    };
    Some(Stream { node: entry.at(0)?.number()?, size: pair("size"), position: pair("position") })
}

struct Asker<'a> {
    bus: &'a mut Bus,
    consent: &'a mut dyn Consent,
    access: Access,
    /// When to tell the user about the dialog.
    explain_at: Option<Instant>,
}

impl Asker<'_> {
    fn property(&mut self, interface: &str, name: &str) -> Result<u32> {
        let value = self.bus.property(PORTAL, interface, name, STARTING_TIME);
        value.map(|value| value.number().unwrap_or(0)).map_err(|error| no_portal(interface, &error))
    }

    /// Calls a method that answers with a `Response` signal, and gives the results in that.
    fn request(&mut self, interface: &str, member: &str, first: &[Value], options: &[(&str, Value)]) -> Result<Value> {
        let options = Value::options(options.iter().cloned().chain([("handle_token", member.into())]));
        let call = self.bus.call(PORTAL, &format!("{interface}.{member}"), &[first, &[options]].concat(), ANSWER_TIME);
        let request = call.map_err(failed)?;
        loop {
            if self.explain_at.take_if(|&mut due| due <= Instant::now()).is_some() {
                self.consent.explain(match self.access {
                    Access::Control => {
                        "In the desktop's dialog, switch on \"Allow remote interaction\", choose the screen that shows \
                         the game, and press Share."
                    }
                    Access::View => "In the desktop's dialog, choose the screen that shows the game, and press Share.",
                });
            }
            if self.consent.is_cancelled() {
                return Err(DesktopError::Failed("stopped before the desktop's dialog was answered".into()));
            }
            let Some(signal) = self.bus.signal(GLANCE).map_err(failed)? else { continue };
            if signal.member() == "NameOwnerChanged" {
                return Err(DesktopError::Failed("the desktop's portal has ended with no answer".into()));
            }
            if signal.member() == "Response" && Some(signal.path()) == request.text() {
                return match (signal.body.at(0).and_then(Value::number), signal.body.at(1)) {
                    (Some(0), Some(results)) => Ok(results.clone()),
                    (Some(1), _) => Err(DesktopError::Failed(
                        "sharing was refused, so the game cannot be seen: run this again, and press Share in the \
                         desktop's dialog"
                            .into(),
                    )),
                    _ => Err(DesktopError::Failed(format!(
                        "the desktop would not share its screen ({member} failed): unlock it, and run this again"
                    ))),
                };
            }
        }
    }
}

pub(super) fn no_portal(interface: &str, why: &dyn std::fmt::Display) -> DesktopError {
    DesktopError::NoDisplay(format!(
        "this Wayland desktop has neither the wlr protocols nor {interface} ({why}): install xdg-desktop-portal and \
         its back end for this desktop"
    ))
}

impl Session {
    pub fn start(bus: &mut Bus, access: Access, consent: &mut dyn Consent) -> Result<Self> {
        let controls = access == Access::Control;
        let interface = if controls { REMOTE_DESKTOP } else { SCREEN_CAST };
        let mut asker = Asker { bus, consent, access, explain_at: None };
        let persists = asker.property(interface, "version")? >= if controls { 2 } else { 4 };
        let cursor_modes = asker.property(SCREEN_CAST, "AvailableCursorModes").unwrap_or(0);
        let restart = format!("type='signal',member='NameOwnerChanged',arg0='{}'", PORTAL.owner);
        asker.bus.ask_daemon("AddMatch", &[restart.as_str().into()]).map_err(failed)?;
        for signals in ["org.freedesktop.portal.Request", "org.freedesktop.portal.Session"] {
            asker.bus.listen(PORTAL.owner, signals).map_err(failed)?;
        }

        let created =
            asker.request(interface, "CreateSession", &[], &[("session_handle_token", "minefinder".into())])?;
        let handle = created.get("session_handle").and_then(Value::text).unwrap_or_default().to_owned();
        let session = [Value::path(&handle)];
        // A token is a UUID, and the portal turns down a request with anything else.
        let is_uuid = |token: &String| token.split('-').map(str::len).eq([8, 4, 4, 4, 12]);
        let is_hex = |token: &String| token.chars().all(|it| it == '-' || it.is_ascii_hexdigit());
        let token = asker.consent.token(access).filter(|token| persists && is_uuid(token) && is_hex(token));
        let mut persistence = Vec::from_iter(persists.then(|| ("persist_mode", UNTIL_REVOKED.into())));
        persistence.extend(token.as_deref().map(|token| ("restore_token", token.into())));
        let reports_pointer = controls && cursor_modes & CURSOR_IN_METADATA != 0;
        let cursor_mode = if reports_pointer { CURSOR_IN_METADATA } else { cursor_modes & CURSOR_HIDDEN };
        let mut sources = vec![("types", MONITOR.into()), ("multiple", true.into())];
        sources.extend((cursor_mode != 0).then(|| ("cursor_mode", cursor_mode.into())));
        // A remote desktop persists as a whole, by its devices.
        if controls {
            persistence.push(("types", (KEYBOARD | POINTER).into()));
            asker.request(REMOTE_DESKTOP, "SelectDevices", &session, &persistence)?;
        } else {
            sources.append(&mut persistence);
        }
        // Some portals show their dialog at this step, and others at the next.
        asker.explain_at = Some(Instant::now() + if token.is_some() { RESTORING_TIME } else { Duration::ZERO });
        asker.request(SCREEN_CAST, "SelectSources", &session, &sources)?;
        let started = asker.request(interface, "Start", &[Value::path(&handle), "".into()], &[])?;

        let devices = started.get("devices").and_then(Value::number).unwrap_or(0);
        if controls && devices & POINTER == 0 {
            return Err(DesktopError::Failed(
                "the screen was shared without the mouse, so nothing can be clicked: run this again, and switch on \
                 \"Allow remote interaction\" before you press Share"
                    .into(),
            ));
        }
        let mut streams =
            Vec::from_iter(started.get("streams").map_or(&[][..], Value::items).iter().filter_map(stream));
        if streams.is_empty() {
            return Err(DesktopError::Failed("no screen was shared: run this again, and choose the game's".into()));
        }
        streams.sort_by_key(|stream| stream.position);
        if let Some(token) = started.get("restore_token").and_then(Value::text) {
            consent.keep_token(access, token);
        }
        Ok(Self { handle, streams, has_keyboard: devices & KEYBOARD != 0, reports_pointer })
    }

    pub fn open_pipewire(&self, bus: &mut Bus) -> Result<OwnedFd> {
        let arguments = [Value::path(&self.handle), Value::options([])];
        bus.call(PORTAL, &format!("{SCREEN_CAST}.OpenPipeWireRemote"), &arguments, ANSWER_TIME).map_err(failed)?;
        bus.received_fd.take().ok_or(DesktopError::Unsupported("PipeWire connection to give"))
    }
}
