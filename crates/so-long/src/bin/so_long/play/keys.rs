//! What each key means.

use so_long::Direction;
use winit::keyboard::{Key, KeyCode, NamedKey, PhysicalKey};

use super::session::Command;

/// Moves go by the key's position, so that they are ZQSD on AZERTY. The rest go by the letter on the key, or by
/// position where the alphabet has no such letter.
pub fn command(position: PhysicalKey, meaning: &Key) -> Option<Command> {
    let code = if let PhysicalKey::Code(code) = position { Some(code) } else { None };
    let letter = meaning.to_text().filter(|text| text.is_ascii()).map(str::to_ascii_lowercase);
    let is = |wanted: &str, place: KeyCode| letter.as_deref().map_or(code == Some(place), |letter| letter == wanted);
    Some(match (code, meaning) {
        (_, Key::Named(NamedKey::Escape)) => Command::Quit,
        (Some(KeyCode::KeyW), _) | (_, Key::Named(NamedKey::ArrowUp)) => Command::Move(Direction::Up),
        (Some(KeyCode::KeyS), _) | (_, Key::Named(NamedKey::ArrowDown)) => Command::Move(Direction::Down),
        (Some(KeyCode::KeyA), _) | (_, Key::Named(NamedKey::ArrowLeft)) => Command::Move(Direction::Left),
        (Some(KeyCode::KeyD), _) | (_, Key::Named(NamedKey::ArrowRight)) => Command::Move(Direction::Right),
        (_, Key::Named(NamedKey::Backspace)) => Command::Undo,
        _ if is("u", KeyCode::KeyU) => Command::Undo,
        _ if is("r", KeyCode::KeyR) => Command::Restart,
        _ if is("h", KeyCode::KeyH) => Command::Hint,
        _ if is("b", KeyCode::KeyB) => Command::Watch,
        _ => return None,
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn press(code: KeyCode, letter: &str) -> Option<Command> {
        command(PhysicalKey::Code(code), &Key::Character(letter.into()))
    }

    #[test]
    fn moves_go_by_position_and_commands_by_letter() {
        assert_eq!(press(KeyCode::KeyW, "z"), Some(Command::Move(Direction::Up)), "AZERTY");
        assert_eq!(press(KeyCode::KeyZ, "w"), None, "AZERTY");
        assert_eq!(press(KeyCode::KeyO, "r"), Some(Command::Restart), "Dvorak");
        assert_eq!(press(KeyCode::KeyR, "к"), Some(Command::Restart), "Russian");
        assert_eq!(press(KeyCode::KeyH, "H"), Some(Command::Hint), "Caps Lock");
    }
}
