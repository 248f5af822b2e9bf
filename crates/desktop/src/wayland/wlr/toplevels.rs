//! The list of windows, from `zwlr_foreign_toplevel_manager_v1`.

use std::time::Instant;

use wayland_client::{Connection, Dispatch, Proxy, QueueHandle, event_created_child};
use wayland_protocols_wlr::foreign_toplevel::v1::client::zwlr_foreign_toplevel_handle_v1::{
    Event, State as Flag, ZwlrForeignToplevelHandleV1 as Handle,
};
use wayland_protocols_wlr::foreign_toplevel::v1::client::zwlr_foreign_toplevel_manager_v1::{
    self as manager, ZwlrForeignToplevelManagerV1 as Manager,
};

use super::State;
use crate::DesktopError;
use crate::wayland::{FIRST_TOPLEVEL, Result, Toplevel};

#[derive(Default)]
pub(super) struct Toplevels {
    open: Vec<(Handle, Toplevel)>,
    ever_opened: u64,
    pub last_opening: Option<Instant>,
}

impl Toplevels {
    pub fn all(&self) -> Vec<Toplevel> {
        self.open.iter().map(|(_, toplevel)| toplevel.clone()).collect()
    }

    pub fn handle(&self, id: u64) -> Result<&Handle> {
        self.open.iter().find(|(_, toplevel)| toplevel.id == id).map(|(handle, _)| handle).ok_or(DesktopError::Closed)
    }

    fn find(&mut self, handle: &Handle) -> Option<&mut Toplevel> {
        self.open.iter_mut().find(|(known, _)| known == handle).map(|(_, toplevel)| toplevel)
    }
}

impl Dispatch<Manager, ()> for State {
    fn event(state: &mut Self, _: &Manager, event: manager::Event, (): &(), _: &Connection, _: &QueueHandle<Self>) {
        if let manager::Event::Toplevel { toplevel: handle } = event {
            let list = &mut state.toplevels;
            list.open.push((handle, Toplevel { id: FIRST_TOPLEVEL + list.ever_opened, ..Toplevel::default() }));
            list.ever_opened += 1;
            list.last_opening = Some(Instant::now());
        }
    }

    event_created_child!(State, Manager, [manager::EVT_TOPLEVEL_OPCODE => (Handle, ())]);
}

impl Dispatch<Handle, ()> for State {
    fn event(state: &mut Self, handle: &Handle, event: Event, (): &(), _: &Connection, _: &QueueHandle<Self>) {
        let list = &mut state.toplevels;
        let owner = match &event {
            Event::Parent { parent: Some(parent) } => list.find(parent).map(|parent| parent.id),
            _ => None,
        };
        let Some(toplevel) = list.find(handle) else { return };
        match event {
            Event::Title { title } => toplevel.title = title,
            Event::AppId { app_id } => toplevel.class = app_id,
            Event::Parent { .. } => toplevel.owner = owner,
            Event::OutputEnter { output } => {
                toplevel.monitors.extend(output.data::<usize>());
                toplevel.monitors.sort_unstable();
                toplevel.monitors.dedup();
            }
            Event::OutputLeave { output } => toplevel.monitors.retain(|monitor| Some(monitor) != output.data()),
            Event::State { state } => {
                let has = |flag: Flag| state.as_chunks().0.contains(&u32::from(flag).to_ne_bytes());
                (toplevel.is_active, toplevel.is_minimised) = (has(Flag::Activated), has(Flag::Minimized));
            }
            Event::Closed => {
                list.open.retain(|(known, _)| known != handle);
                handle.destroy();
            }
            _ => {}
        }
    }
}
