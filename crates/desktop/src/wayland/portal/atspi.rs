//! The windows that programs name on the accessibility bus, since no portal lists them. It reads their titles and
//! which has the keyboard, and nothing of what is in them. GTK's programs are there; others only when a screen reader is.

use std::collections::HashMap;
use std::time::{Duration, Instant};

use crate::DesktopError;
use crate::wayland::dbus::{Bus, Error, Object, Value};
use crate::wayland::registry::ANSWER_TIME;
use crate::wayland::{FIRST_TOPLEVEL, Result, Toplevel};

const ACCESSIBLE: &str = "org.a11y.atspi.Accessible";
const ROOT: &str = "/org/a11y/atspi/accessible/root";
/// Bits of the first word of a state set.
const ACTIVE: u32 = 1 << 1;
const DEFUNCT: u32 = 1 << 6;
const ICONIFIED: u32 = 1 << 15;
const SHOWING: u32 = 1 << 25;
/// A tooltip, and a window with no frame.
const POPUP_ROLES: [u32; 2] = [64, 69];
/// These name their panels and menus, and hang while they draw.
const SHELLS: [&str; 2] = ["gnome-shell", "plasmashell"];

/// A program that takes longer to answer is taken to be as it was, and unless it is the game, left alone for a while.
const PATIENCE: Duration = Duration::from_millis(500);
const REST: Duration = Duration::from_secs(10);
/// An answer about one window is good for this long, so that a batch of clicks does not wait for one at each.
const FRESH: Duration = Duration::from_millis(50);

type Answer<T> = std::result::Result<T, Error>;

pub(super) struct Names {
    bus: Bus,
    /// By their names on the bus.
    programs: HashMap<String, Program>,
    ever_listed: u64,
    /// The window that was last asked about alone, and when it answered.
    followed: Option<(u64, Instant)>,
}

#[derive(Default)]
struct Program {
    name: Option<String>,
    process: Option<u32>,
    /// By their paths.
    windows: Vec<(String, Toplevel)>,
    hung_at: Option<Instant>,
}

/// The owner and the path of each child.
fn children(bus: &mut Bus, object: Object, timeout: Duration) -> Answer<Vec<[String; 2]>> {
    let children = bus.call(object, &format!("{ACCESSIBLE}.GetChildren"), &[], timeout)?;
    let reference = |child: &Value| Some([child.at(0)?.text()?.to_owned(), child.at(1)?.text()?.to_owned()]);
    Ok(children.items().iter().filter_map(reference).collect())
}

fn name(bus: &mut Bus, object: Object) -> Answer<String> {
    Ok(bus.property(object, ACCESSIBLE, "Name", PATIENCE)?.text().unwrap_or_default().to_owned())
}

fn is_popup(bus: &mut Bus, object: Object) -> Answer<bool> {
    let role = bus.call(object, &format!("{ACCESSIBLE}.GetRole"), &[], PATIENCE)?.number();
    Ok(role.is_some_and(|role| POPUP_ROLES.contains(&role)))
}

/// Brings `toplevel`'s state up to date, and says whether it is still open.
fn is_open(bus: &mut Bus, object: Object, toplevel: &mut Toplevel, timeout: Duration) -> Answer<bool> {
    let state = match bus.call(object, &format!("{ACCESSIBLE}.GetState"), &[], timeout) {
        Err(Error::Refused(..)) => DEFUNCT,
        answer => answer?.at(0).and_then(Value::number).unwrap_or(DEFUNCT),
    };
    (toplevel.is_active, toplevel.is_minimised) = (state & ACTIVE != 0, state & ICONIFIED != 0);
    Ok(state & DEFUNCT == 0 && state & (SHOWING | ICONIFIED | ACTIVE) != 0)
}

impl Program {
    fn update(&mut self, bus: &mut Bus, owner: &str, ever_listed: &mut u64) -> Answer<()> {
        let root = Object { owner, path: ROOT };
        if self.name.is_none() {
            self.process = bus.ask_daemon("GetConnectionUnixProcessID", &[owner.into()])?.number();
            self.name = Some(name(bus, root)?);
        }
        let class = self.name.clone().unwrap_or_default();
        let listed = if SHELLS.contains(&&*class) { Vec::new() } else { children(bus, root, PATIENCE)? };
        let mut windows = Vec::new();
        for [_, path] in listed {
            let known = self.windows.iter().find(|(known, _)| *known == path).map(|(_, toplevel)| toplevel.id);
            let mut toplevel = Toplevel { class: class.clone(), process: self.process, ..Toplevel::default() };
            let window = Object { owner, path: &path };
            if is_open(bus, window, &mut toplevel, PATIENCE)?
                && (known.is_some() || toplevel.is_active || !is_popup(bus, window)?)
            {
                toplevel.title = name(bus, window)?;
                toplevel.id = known.unwrap_or(FIRST_TOPLEVEL + *ever_listed);
                *ever_listed += u64::from(known.is_none());
                windows.push((path, toplevel));
            }
        }
        self.windows = windows;
        Ok(())
    }
}

impl Names {
    /// `None` if the session has no accessibility bus.
    pub fn connect(session: &mut Bus) -> Option<Self> {
        let launcher = Object { owner: "org.a11y.Bus", path: "/org/a11y/bus" };
        let address = session.call(launcher, "org.a11y.Bus.GetAddress", &[], ANSWER_TIME).ok()?;
        Some(Self {
            bus: Bus::connect(address.text()?).ok()?,
            programs: HashMap::new(),
            ever_listed: 0,
            followed: None,
        })
    }

    pub fn all(&mut self) -> Vec<Toplevel> {
        let registry = Object { owner: "org.a11y.atspi.Registry", path: ROOT };
        if let Ok(listed) = children(&mut self.bus, registry, 4 * PATIENCE) {
            self.programs.retain(|known, _| listed.iter().any(|[owner, _]| owner == known));
            for [owner, _] in listed {
                let program = self.programs.entry(owner.clone()).or_default();
                let is_game = program.windows.iter().any(|(_, it)| self.followed.is_some_and(|(id, _)| id == it.id));
                if is_game || program.hung_at.is_none_or(|then| then.elapsed() > REST) {
                    let updated = program.update(&mut self.bus, &owner, &mut self.ever_listed);
                    program.hung_at = matches!(updated, Err(Error::Timeout)).then(Instant::now);
                }
            }
        }
        let windows = self.programs.values().flat_map(|program| &program.windows);
        let mut all: Vec<Toplevel> = windows.map(|(_, toplevel)| toplevel.clone()).collect();
        all.sort_by_key(|toplevel| toplevel.id);
        all
    }

    pub fn one(&mut self, id: u64) -> Result<Toplevel> {
        let mut windows = (self.programs.iter_mut())
            .flat_map(|(owner, program)| program.windows.iter_mut().map(move |window| (owner, window)));
        let (owner, (path, toplevel)) = windows.find(|(_, (_, it))| it.id == id).ok_or(DesktopError::Closed)?;
        if self.followed.is_none_or(|(followed, then)| followed != id || then.elapsed() > FRESH) {
            match is_open(&mut self.bus, Object { owner, path }, toplevel, 4 * PATIENCE) {
                Ok(true) => self.followed = Some((id, Instant::now())),
                Ok(false) => return Err(DesktopError::Closed),
                Err(Error::Timeout) => return Err(DesktopError::Hung),
                Err(error) => return Err(DesktopError::Disconnected(error.to_string())),
            }
        }
        Ok(toplevel.clone())
    }
}
