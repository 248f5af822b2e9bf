//! Reads the clipboard. sway and KDE show it to any program; GNOME only to the window that has the keyboard, so there
//! a window of one clear pixel opens for a moment.

use std::fs::File;
use std::io::{self, Read};
use std::os::fd::{AsFd, BorrowedFd};
use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use rustix::fs::{MemfdFlags, memfd_create};
use wayland_client::protocol::wl_buffer::WlBuffer;
use wayland_client::protocol::wl_compositor::WlCompositor;
use wayland_client::protocol::wl_data_device::{self, WlDataDevice};
use wayland_client::protocol::wl_data_device_manager::WlDataDeviceManager;
use wayland_client::protocol::wl_data_offer::{self, WlDataOffer};
use wayland_client::protocol::wl_seat::WlSeat;
use wayland_client::protocol::wl_shm::{Format, WlShm};
use wayland_client::protocol::wl_shm_pool::WlShmPool;
use wayland_client::protocol::wl_surface::WlSurface;
use wayland_client::{Connection, Dispatch, Proxy, QueueHandle, delegate_noop, event_created_child};
use wayland_protocols::xdg::shell::client::xdg_surface::{self, XdgSurface};
use wayland_protocols::xdg::shell::client::xdg_toplevel::XdgToplevel;
use wayland_protocols::xdg::shell::client::xdg_wm_base::XdgWmBase;
use wayland_protocols_wlr::data_control::v1::client::zwlr_data_control_device_v1::{self, ZwlrDataControlDeviceV1};
use wayland_protocols_wlr::data_control::v1::client::zwlr_data_control_manager_v1::ZwlrDataControlManagerV1;
use wayland_protocols_wlr::data_control::v1::client::zwlr_data_control_offer_v1::{self, ZwlrDataControlOfferV1};

use super::Result;
use super::registry::{ANSWER_TIME, Registry, dispatch_until, gone, is_readable};
use crate::DesktopError;

const FOCUS_TIME: Duration = Duration::from_secs(3);

type Types = Mutex<Vec<String>>;

/// What is on the clipboard: its types, and the way to have one written to a pipe.
#[derive(Default)]
struct Selection {
    types: Vec<String>,
    #[allow(clippy::type_complexity, reason = "it is named nowhere else")]
    receive: Option<Box<dyn Fn(String, BorrowedFd)>>,
}

#[derive(Default)]
struct Paster {
    selection: Option<Selection>,
    window: Option<(WlSurface, WlBuffer)>,
}

/// The first of these MIME `types` that Wayland's clipboard holds, with up to `limit` bytes of it.
///
/// It fails with [`DesktopError::NoDisplay`] if there is no Wayland display.
pub fn paste_on_wayland<'a>(types: &[&'a str], limit: usize) -> Result<Option<(&'a str, Vec<u8>)>> {
    let registry = Registry::connect()?;
    let mut queue = registry.connection.new_event_queue();
    let (handle, mut paster) = (queue.handle(), Paster::default());
    let seat: WlSeat = registry.bind(&handle, 1..=1)?;
    if let Ok(manager) = registry.bind::<ZwlrDataControlManagerV1, _>(&handle, 1..=1) {
        manager.get_data_device(&seat, &handle, ());
    } else {
        registry.bind::<WlDataDeviceManager, _>(&handle, 1..=1)?.get_data_device(&seat, &handle, ());
        paster.window = Some(open_window(&registry, &handle)?);
    }
    dispatch_until(&mut queue, &mut paster, FOCUS_TIME, |paster| paster.selection.is_some())?;
    let hidden =
        "the desktop shows the clipboard only to the window that has the keyboard, and gave it to none of ours";
    let selection = paster.selection.ok_or_else(|| DesktopError::Failed(hidden.into()))?;
    let wanted = types.iter().find(|&wanted| selection.types.iter().any(|held| held == wanted));
    let Some((&wanted, receive)) = wanted.zip(selection.receive) else { return Ok(None) };

    let (mut reader, writer) = io::pipe().map_err(gone)?;
    receive(wanted.into(), writer.as_fd());
    queue.flush().map_err(gone)?;
    drop(writer);
    let (mut bytes, mut piece) = (Vec::new(), vec![0; 1 << 16]);
    while bytes.len() < limit {
        if !is_readable(&reader, ANSWER_TIME) {
            return Err(DesktopError::Failed("the program that was copied from does not answer".into()));
        }
        match reader.read(&mut piece).map_err(gone)? {
            0 => break,
            count => bytes.extend(&piece[..count.min(limit - bytes.len())]),
        }
    }
    Ok(Some((wanted, bytes)))
}

fn open_window(registry: &Registry, queue: &QueueHandle<Paster>) -> Result<(WlSurface, WlBuffer)> {
    let pixel = File::from(memfd_create("pixel", MemfdFlags::CLOEXEC).map_err(gone)?);
    pixel.set_len(4).map_err(gone)?;
    let pool = registry.bind::<WlShm, _>(queue, 1..=1)?.create_pool(pixel.as_fd(), 4, queue, ());
    let surface = registry.bind::<WlCompositor, _>(queue, 1..=1)?.create_surface(queue, ());
    let window = registry.bind::<XdgWmBase, _>(queue, 1..=1)?.get_xdg_surface(&surface, queue, ());
    window.get_toplevel(queue, ()).set_title("MineFinder reads the clipboard".into());
    surface.commit();
    Ok((surface, pool.create_buffer(0, 1, 1, 4, Format::Argb8888, queue, ())))
}

impl Dispatch<XdgSurface, ()> for Paster {
    fn event(
        it: &mut Self,
        window: &XdgSurface,
        event: xdg_surface::Event,
        (): &(),
        _: &Connection,
        _: &QueueHandle<Self>,
    ) {
        if let (xdg_surface::Event::Configure { serial }, Some((surface, buffer))) = (event, &it.window) {
            window.ack_configure(serial);
            surface.attach(Some(buffer), 0, 0);
            surface.commit();
        }
    }
}

/// The two protocols differ only in their names.
macro_rules! follow_selection {
    ($device_events:ident::$device:ident, $offer_events:ident::$offer:ident) => {
        impl Dispatch<$device, ()> for Paster {
            fn event(it: &mut Self, _: &$device, event: $device_events::Event, (): &(), _: &Connection, _: &QueueHandle<Self>) {
                if let $device_events::Event::Selection { id } = event {
                    it.selection = Some(id.map_or_else(Selection::default, |offer| Selection {
                        types: offer.data::<Types>().and_then(|it| Some(it.lock().ok()?.clone())).unwrap_or_default(),
                        receive: Some(Box::new(move |kind, pipe| offer.receive(kind, pipe))),
                    }));
                }
            }

            event_created_child!(Paster, $device, [$device_events::EVT_DATA_OFFER_OPCODE => ($offer, Types::default())]);
        }

        impl Dispatch<$offer, Types> for Paster {
            fn event(_: &mut Self, _: &$offer, event: $offer_events::Event, types: &Types, _: &Connection, _: &QueueHandle<Self>) {
                if let $offer_events::Event::Offer { mime_type } = event {
                    types.lock().unwrap_or_else(PoisonError::into_inner).push(mime_type);
                }
            }
        }
    };
}

follow_selection!(wl_data_device::WlDataDevice, wl_data_offer::WlDataOffer);
follow_selection!(
    zwlr_data_control_device_v1::ZwlrDataControlDeviceV1,
    zwlr_data_control_offer_v1::ZwlrDataControlOfferV1
);

delegate_noop!(Paster: WlCompositor);
delegate_noop!(Paster: WlDataDeviceManager);
delegate_noop!(Paster: WlShmPool);
delegate_noop!(Paster: ZwlrDataControlManagerV1);
delegate_noop!(Paster: ignore WlBuffer);
delegate_noop!(Paster: ignore WlSeat);
delegate_noop!(Paster: ignore WlShm);
delegate_noop!(Paster: ignore WlSurface);
delegate_noop!(Paster: ignore XdgToplevel);
delegate_noop!(Paster: ignore XdgWmBase);
