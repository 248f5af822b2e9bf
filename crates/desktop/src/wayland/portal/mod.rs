//! The way in on GNOME, KDE and the rest: the RemoteDesktop and ScreenCast portals.

mod atspi;
mod openings;
mod pipewire;
mod pod;
mod route;
mod session;

use std::sync::Arc;
use std::time::{Duration, Instant};

use minefinder_pixels::Point;
use wayland_client::protocol::wl_seat::Capability;

use self::atspi::Names;
use self::openings::Openings;
use self::pipewire::Receiver;
use self::route::{Route, Units};
use self::session::{PORTAL, REMOTE_DESKTOP, Session, failed, no_portal};
use super::dbus::{Bus, Value};
use super::feed::Feed;
use super::registry::{ANSWER_TIME, Registry};
use super::{Act, Compositor, PLUG_TIME, Place, Result, Toplevel};
use crate::keysym::{ALT, CONTROL, SHIFT, keysym};
use crate::{Access, Capabilities, Consent, DesktopError, Key, KeyCode};

/// No key has it, so no window gets one.
const VOID_SYMBOL: u32 = 0xff_ffff;
const CALIBRATING_TIME: Duration = Duration::from_secs(3);

pub(super) struct Portal {
    _receiver: Receiver,
    bus: Bus,
    session: Session,
    feed: Arc<Feed>,
    names: Option<Names>,
    openings: Openings,
    units: Units,
}

impl Portal {
    pub fn new(registry: &Registry, access: Access, consent: &mut dyn Consent, feed: &Arc<Feed>) -> Result<Self> {
        let mut bus = Bus::session().map_err(|error| no_portal("a portal", &error))?;
        pipewire::check_installed()?;
        let session = Session::start(&mut bus, access, consent)?;
        let nodes: Vec<u32> = session.streams.iter().map(|stream| stream.node).collect();
        let receiver = Receiver::start(session.open_pipewire(&mut bus)?, &nodes, feed)?;
        feed.await_first(nodes.len(), |monitor| receiver.restart(monitor))?;
        bus.listen("org.gnome.Shell", "org.gnome.Shell.Introspect").map_err(failed)?;
        let (names, feed, openings) = (Names::connect(&mut bus), Arc::clone(feed), Openings::default());
        let mut portal = Self { _receiver: receiver, bus, session, feed, names, openings, units: Units::usual() };
        if access == Access::Control {
            // A compositor may plug in a virtual device only when it is first used.
            portal.notify("NotifyPointerMotion", &[0.0.into(), 0.0.into()])?;
            if portal.session.has_keyboard && !registry.devices.contains(Capability::Keyboard) {
                portal.strike(&[VOID_SYMBOL])?;
            }
            portal.calibrate()?;
        }
        // The dialog, too, takes a moment to go.
        std::thread::sleep(PLUG_TIME);
        Ok(portal)
    }

    /// The portal handles each call on a thread, so only waiting for each reply keeps them in order.
    fn notify(&mut self, member: &str, arguments: &[Value]) -> Result<()> {
        let arguments = [&[Value::path(&self.session.handle), Value::options([])], arguments].concat();
        let called = self.bus.call(PORTAL, &format!("{REMOTE_DESKTOP}.{member}"), &arguments, ANSWER_TIME);
        called.map(drop).or_else(|error| self.hear().and(Err(failed(error))))
    }

    /// Takes in the signals that have come.
    fn hear(&mut self) -> Result<()> {
        while let Some(signal) = self.bus.signal(Duration::ZERO).map_err(failed)? {
            match signal.member() {
                "Closed" => self.feed.end(DesktopError::Takeover(crate::Takeover::Sharing)),
                "WindowsChanged" => self.openings.note_signal(Instant::now()),
                _ => {}
            }
        }
        self.feed.shot(&[]).map(drop)
    }

    /// Presses the keys in order, and releases them in reverse.
    fn strike(&mut self, symbols: &[u32]) -> Result<()> {
        let strokes = symbols.iter().map(|symbol| (symbol, 1u32)).chain(symbols.iter().rev().map(|symbol| (symbol, 0)));
        let mut send = |(symbol, state): (&u32, u32)| {
            self.notify("NotifyKeyboardKeysym", &[symbol.cast_signed().into(), state.into()])
        };
        // Even after a failure, so that no key stays down.
        strokes.map(&mut send).collect::<Vec<_>>().into_iter().collect()
    }

    fn move_to(&mut self, place: Place) -> Result<()> {
        let stream = &self.session.streams[place.monitor];
        let Route { absolute: [x, y], relative } = Route::to(place, stream.size, self.units);
        self.notify("NotifyPointerMotionAbsolute", &[stream.node.into(), x.into(), y.into()])?;
        relative.map_or(Ok(()), |[dx, dy]| self.notify("NotifyPointerMotion", &[dx.into(), dy.into()]))
    }

    /// Finds out which units the compositor takes, by a move on a monitor where they differ.
    fn calibrate(&mut self) -> Result<()> {
        for (monitor, size) in Vec::from_iter(self.session.streams.iter().map(|stream| stream.size).enumerate()) {
            let frame = self.feed.shot(&[monitor])?.bounds();
            let Some([width, _]) = size.filter(|&[width, _]| width != frame.width) else { continue };
            let (place, began) = (Place { monitor, at: frame.center(), frame }, Instant::now());
            let usual = std::mem::replace(&mut self.units, Units::Logical);
            while self.session.reports_pointer && began.elapsed() < CALIBRATING_TIME {
                self.move_to(place)?;
                std::thread::sleep(CALIBRATING_TIME / 30);
                let reported = self.feed.pointer().filter(|it| it.monitor == monitor).map(|it| it.at.x);
                let outcomes = [(Units::Logical, place.at.x), (Units::Pixels, width / 2)];
                if let Some((units, _)) = outcomes.iter().find(|(_, x)| reported.is_some_and(|it| (it - x).abs() <= 2))
                {
                    self.units = *units;
                    return Ok(());
                }
            }
            self.units = usual;
            break;
        }
        Ok(())
    }
}

impl Compositor for Portal {
    fn capabilities(&self) -> Capabilities {
        Capabilities { pointer_position: self.session.reports_pointer, ..Capabilities::NONE }
    }

    fn monitors(&self) -> Vec<String> {
        (1..=self.session.streams.len()).map(|number| format!("Screen {number}")).collect()
    }

    fn toplevels(&mut self) -> Result<Vec<Toplevel>> {
        self.hear()?;
        Ok(self.names.as_mut().map(Names::all).unwrap_or_default())
    }

    fn toplevel(&mut self, id: u64) -> Result<Toplevel> {
        self.hear()?;
        let toplevel = self.names.as_mut().ok_or(DesktopError::Closed)?.one(id)?;
        self.hear()?;
        self.openings.note_focus(id, toplevel.is_active, Instant::now());
        Ok(toplevel)
    }

    fn is_window_coming(&mut self) -> Result<bool> {
        self.hear().map(|()| self.openings.is_one_due(Instant::now()))
    }

    /// No portal can.
    fn activate(&mut self, _id: u64) -> Result<()> {
        Ok(())
    }

    /// Escape is to a dialog what its close button is.
    fn close(&mut self, id: u64) -> Result<()> {
        if self.toplevel(id)?.is_active {
            self.type_key(Key::plain(KeyCode::Escape))
        } else {
            Err(DesktopError::Unfocused)
        }
    }

    fn waypoint(&self, place: Place) -> Option<Place> {
        let Route { absolute: [x, y], relative } =
            Route::to(place, self.session.streams[place.monitor].size, self.units);
        relative.map(|_| Place { at: Point::new(x as i32, y as i32), ..place })
    }

    fn act(&mut self, acts: &[Act]) -> Result<()> {
        acts.iter().try_for_each(|&act| match act {
            Act::Move(place) => self.move_to(place),
            Act::Press(button) => self.notify("NotifyPointerButton", &[button.cast_signed().into(), 1u32.into()]),
            Act::Release(button) => self.notify("NotifyPointerButton", &[button.cast_signed().into(), 0u32.into()]),
        })
    }

    fn type_key(&mut self, key: Key) -> Result<()> {
        if !self.session.has_keyboard {
            return Err(DesktopError::Unsupported("keyboard to share"));
        }
        let held = [(key.ctrl, CONTROL), (key.alt, ALT), (key.shift, SHIFT), (true, keysym(key.code))];
        self.strike(&Vec::from_iter(held.into_iter().filter_map(|(is_held, symbol)| is_held.then_some(symbol))))
    }
}
