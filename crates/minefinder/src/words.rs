//! Counts and chances as the answers write them.

/// `1 guess`, `2 guesses`.
pub fn counted(number: usize, one: &str, several: &str) -> String {
    format!("{number} {}", if number == 1 { one } else { several })
}

/// A risk in two characters. Only a certain cell may show 0 or 100, and those have marks of their own.
pub fn short_percent(risk: f64) -> String {
    match (risk * 100.0).round() {
        ..1.0 => "<1".to_owned(),
        percent => format!("{:02}", percent.min(99.0)),
    }
}

/// A chance to a tenth of a percent, which is 0% or 100% only if it is exactly that.
pub fn percent(chance: f64) -> String {
    match (chance * 1000.0).round() {
        ..1.0 if chance > 0.0 => "under 0.1%".to_owned(),
        1000.0.. if chance < 1.0 => "over 99.9%".to_owned(),
        tenths => format!("{}%", tenths / 10.0),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn rounding_never_makes_a_cell_look_certain() {
        let chances = [0.0, 1e-9, 0.0834, 0.5, 0.99999, 1.0];
        assert_eq!(chances.map(percent), ["0%", "under 0.1%", "8.3%", "50%", "over 99.9%", "100%"]);
        assert_eq!([1e-9, 0.0834, 0.99999].map(short_percent), ["<1", "08", "99"]);
    }
}
