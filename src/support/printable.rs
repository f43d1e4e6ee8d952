//! Names as senders give them, made fit to store and to show.

const MAX_CHARS: usize = 255;

/// Drops what could break a line of output, move a terminal's cursor, or turn the text around.
pub fn printable(name: &str) -> String {
    let turns_text = |c: &char| matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    let kept: String = name
        .chars()
        .filter(|c| !c.is_control() && !turns_text(c))
        .take(MAX_CHARS)
        .collect();
    match kept.trim() {
        "" => "unnamed".to_owned(),
        name => name.to_owned(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn controls_are_dropped_and_letters_kept() {
        assert_eq!(
            printable("при\0каз\n\u{1b}[2J\u{202e} oʻquv.pdf"),
            "приказ[2J oʻquv.pdf"
        );
        assert_eq!(printable("\0 "), "unnamed");
    }
}
