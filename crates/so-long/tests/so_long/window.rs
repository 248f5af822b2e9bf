//! The game in a real window, on an X server of its own, with real key presses.

use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};

use image::{Rgb, RgbImage};

use crate::cli::{Folder, parts};
use crate::wait_for;

const MAP: &str = "1111111\n1P0C001\n10000E1\n1111111\n";
/// Tiles of one colour each, which a screenshot can be searched for.
const TILES: [(&str, [u8; 3]); 6] = [
    ("wall", [90, 90, 90]),
    ("floor", [1, 2, 3]),
    ("collectible", [250, 250, 0]),
    ("exit", [250, 0, 0]),
    ("exit_open", [0, 250, 0]),
    ("player", [250, 0, 250]),
];

/// Ends with its owner.
struct Process(Option<Child>);

impl Drop for Process {
    fn drop(&mut self) {
        if let Some(child) = &mut self.0 {
            // A server that is asked to stop removes its socket.
            let _ = Command::new("sh").args(["-c", &format!("kill {}", child.id())]).status();
            let _ = child.wait();
        }
    }
}

struct Desktop {
    game: Process,
    _servers: Vec<Process>,
    folder: Folder,
    display: String,
    window: String,
}

impl Desktop {
    fn playing(map: &str, flags: &[&str], scale: &str) -> Desktop {
        let folder = Folder::with(&[("a.ber", map)]);
        for (name, [red, green, blue]) in &TILES[..3] {
            let xpm = format!(
                "/* XPM */\nstatic char *t[] = {{\n\"1 1 1 1\",\n\". c #{red:02x}{green:02x}{blue:02x}\",\n\".\"\n}};\n"
            );
            std::fs::write(folder.path().join(format!("{name}.xpm")), xpm).unwrap();
        }
        for &(name, colour) in &TILES[3..] {
            RgbImage::from_pixel(48, 48, Rgb(colour)).save(folder.path().join(format!("{name}.png"))).unwrap();
        }
        let arguments = ["-displayfd", "1", "-screen", "0", "1000x700x24", "-nolisten", "tcp", "-noreset"];
        let mut server =
            Command::new("Xvfb").args(arguments).stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
        let output = server.stdout.take().unwrap();
        let mut servers = vec![Process(Some(server))];
        let display = format!(":{}", BufReader::new(output).lines().next().unwrap().unwrap());
        let mut manager = Command::new("openbox");
        manager.args(["--startup", "touch managed"]).current_dir(folder.path());
        manager.env("DISPLAY", &display).env("HOME", folder.path()).stdout(Stdio::null()).stderr(Stdio::null());
        servers.insert(0, Process(Some(manager.spawn().unwrap())));
        wait_for("the window manager", || folder.path().join("managed").exists().then_some(()));

        let mut game = folder.command(&["a.ber"]);
        let game = game.args(flags).env("DISPLAY", &display).env("WINIT_X11_SCALE_FACTOR", scale).spawn().unwrap();
        let mut desktop =
            Desktop { game: Process(Some(game)), _servers: servers, folder, display, window: String::new() };
        desktop.window = wait_for("the window", || {
            // A window manager that has just started can miss a request until the next event wakes it.
            desktop.xdotool("set_desktop 0");
            Some(desktop.xdotool("search --onlyvisible --name so_long.-.a.ber")).filter(|id| !id.is_empty())
        });
        desktop.focus();
        desktop
    }

    /// `%` stands for the game's window.
    fn xdotool(&self, words: &str) -> String {
        let words = words.replace('%', &self.window);
        let output = Command::new("xdotool").args(words.split(' ')).env("DISPLAY", &self.display).output().unwrap();
        String::from_utf8(output.stdout).unwrap().trim().into()
    }

    fn focus(&self) {
        wait_for("the focus", || (self.xdotool("windowactivate % getwindowfocus") == self.window).then_some(()));
    }

    /// Waits until the count of pixels in the colour of `tile` is `area`.
    fn wait_to_show(&self, tile: &str, area: usize) {
        let colour = TILES.iter().find(|(name, _)| *name == tile).unwrap().1;
        wait_for(&format!("{area} pixels of {tile}"), || {
            let mut import = Command::new("import");
            import.args(["-silent", "-window", "root", "-depth", "8", "rgb:-"]).current_dir(self.folder.path());
            let screen = import.env("DISPLAY", &self.display).output().unwrap().stdout;
            (!screen.is_empty() && screen.chunks(3).filter(|pixel| *pixel == colour).count() == area).then_some(())
        });
    }

    /// Waits for the game to end.
    fn outcome(mut self) -> (i32, String, String) {
        wait_for("the game to end", || self.game.0.as_mut().unwrap().try_wait().unwrap());
        parts(self.game.0.take().unwrap().wait_with_output().unwrap())
    }
}

#[test]
#[ignore = "needs Xvfb"]
fn live_keys_move_undo_restart_and_win() {
    let desktop = Desktop::playing(MAP, &[], "1");
    desktop.xdotool("key w Left s Up d u Down r Right d Right d s");
    let (status, out, error) = desktop.outcome();
    assert_eq!((status, &*out), (0, "1\n2\n3\n3\n1\n2\n3\n4\n5\n"));
    assert!(error.starts_with("You won in 5 moves"), "{error}");
}

#[test]
#[ignore = "needs Xvfb"]
fn live_own_textures_show_the_exit_opening_and_escape_quits() {
    let desktop = Desktop::playing(MAP, &["--textures", "."], "1");
    desktop.wait_to_show("exit", 32 * 32);
    desktop.xdotool("key d d");
    // Once on the map, and once beside the score.
    desktop.wait_to_show("exit_open", 2 * 32 * 32);
    desktop.wait_to_show("collectible", 0);
    desktop.xdotool("key Escape");
    assert_eq!(desktop.outcome(), (0, "1\n2\n".into(), String::new()));
}

#[test]
#[ignore = "needs Xvfb"]
fn live_a_large_map_scrolls_when_scaled_minimised_and_resized_and_the_window_closes() {
    let wall = "1".repeat(44);
    let desktop = Desktop::playing(&format!("{wall}\n1CP{}E1\n{wall}\n", "0".repeat(39)), &["--textures", "."], "1.5");
    desktop.wait_to_show("player", 48 * 48);
    desktop.wait_to_show("exit", 0);
    desktop.xdotool("windowminimize %");
    desktop.wait_to_show("player", 0);
    desktop.focus();
    desktop.xdotool("windowsize % 700 400 key --repeat 39 Right");
    desktop.wait_to_show("exit", 48 * 48);
    desktop.wait_to_show("player", 48 * 48);
    desktop.xdotool("key alt+F4");
    let (status, out, _) = desktop.outcome();
    assert_eq!((status, out.lines().last()), (0, Some("39")));
}

#[test]
#[ignore = "needs Xvfb"]
fn live_a_patrol_catches_the_player() {
    let desktop = Desktop::playing("11111111\n1EC0X0P1\n11111111\n", &["--bonus"], "1");
    desktop.xdotool("key a a Escape");
    assert_eq!(desktop.outcome(), (0, "1\n".into(), "note: par ignores the patrols\nA patrol caught you.\n".into()));
}
