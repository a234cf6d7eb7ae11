//! Measures a text, and breaks it into the lines that fit a width.
//!
//! A line breaks at a space, and a new paragraph starts a new line. All widths are in interface units.

use fyrox::gui::font::Font;

/// The built-in font's own space is so narrow that, with letters snapped to pixels, small words run together.
const SPACE_WIDTH: f32 = 0.27;
/// The size that widths are measured at, so that the layout is the same at every scale.
const MEASURING_SIZE: f32 = 32.0;
/// A word that is too wide for its line shrinks to fit. One with more letters than this, such as a
/// file's name, would become too small to read, and is broken instead.
const LONGEST_WORD: usize = 20;
/// A line may be this much wider than its room, since the layout rounds that to whole units.
const SLACK: f32 = 1.0;

/// One line of a label, with its width in interface units.
pub struct Line {
    pub text: String,
    pub width: f32,
}

/// The lines that a text of this size takes when there is this much room.
pub fn wrap(text: &str, font: &mut Font, size: f32, room: f32) -> Vec<Line> {
    let mut lines = Vec::new();
    for paragraph_text in text.lines() {
        let mut paragraph = Paragraph {
            font,
            size,
            room,
            lines: Vec::new(),
        };
        for word in unbreakable_words(paragraph_text) {
            paragraph.add_word(&word);
        }
        lines.append(&mut paragraph.lines);
    }
    lines
}

/// As much of a text as fits on one line, with an ellipsis in place of the rest.
pub fn cut_short(text: &str, font: &mut Font, size: f32, room: f32) -> Line {
    let text = text.replace('\n', " ");
    let width = width_of(font, &text) * size;
    if width <= room + SLACK {
        return Line { text, width };
    }

    let mut line = Line {
        text: String::new(),
        width: width_of(font, "…") * size,
    };
    for (letter, advance) in advances(font, &text) {
        if line.width + advance * size > room + SLACK {
            break;
        }
        line.text.push(letter);
        line.width += advance * size;
    }
    line.text.push('…');
    line
}

/// The lines of one paragraph, as its words are added.
struct Paragraph<'a> {
    font: &'a mut Font,
    size: f32,
    room: f32,
    lines: Vec<Line>,
}

impl Paragraph<'_> {
    /// Adds a word whole, or else letter by letter if it is too wide for any line and too long to shrink.
    fn add_word(&mut self, word: &str) {
        let width = self.width_of(word);
        let space = self.width_of(" ");
        if width <= self.room + SLACK || word.chars().count() <= LONGEST_WORD {
            self.add(" ", space, word, width);
            return;
        }
        for (index, letter) in word.chars().map(String::from).enumerate() {
            let width = self.width_of(&letter);
            if index == 0 {
                self.add(" ", space, &letter, width);
            } else {
                self.add("", 0.0, &letter, width);
            }
        }
    }

    /// Adds a piece to the last line after a `gap`, or else starts a line with it.
    fn add(&mut self, gap: &str, gap_width: f32, piece: &str, width: f32) {
        if let Some(line) = self.lines.last_mut()
            && line.width + gap_width + width <= self.room + SLACK
        {
            line.text.push_str(gap);
            line.text.push_str(piece);
            line.width += gap_width + width;
        } else {
            self.lines.push(Line {
                text: piece.into(),
                width,
            });
        }
    }

    fn width_of(&mut self, text: &str) -> f32 {
        width_of(self.font, text) * self.size
    }
}

/// The width of a line in a text of size 1.
fn width_of(font: &mut Font, line: &str) -> f32 {
    let advances = advances(font, line);
    advances.iter().map(|(_, advance)| advance).sum()
}

/// Each letter, with how far it moves the pen in a text of size 1.
pub fn advances(font: &mut Font, line: &str) -> Vec<(char, f32)> {
    let mut advances = Vec::new();
    let mut letters = line.chars().peekable();
    while let Some(letter) = letters.next() {
        let mut advance = font.glyph_advance(letter, MEASURING_SIZE);
        if letter == ' ' {
            advance = advance.max(SPACE_WIDTH * MEASURING_SIZE);
        } else if let Some(&next) = letters.peek().filter(|next| **next != ' ') {
            let kerning = font.horizontal_kerning(MEASURING_SIZE, letter, next);
            advance += kerning.unwrap_or(0.0);
        }
        advances.push((letter, advance / MEASURING_SIZE));
    }
    advances
}

/// The words, with each lone letter kept to the word before it, as in `Press R` and `3 s`.
fn unbreakable_words(paragraph: &str) -> Vec<String> {
    let words: Vec<_> = paragraph.split(' ').collect();
    let joined = words.chunk_by(|_, next| next.trim_end_matches('.').chars().count() == 1);
    joined.map(|words| words.join(" ")).collect()
}

pub fn widest(lines: &[Line]) -> f32 {
    lines.iter().map(|line| line.width).fold(0.0, f32::max)
}
