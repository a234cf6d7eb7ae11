//! Neon signs, bent out of tubes.
//!
//! A sign picks one of its words, and draws a board, a halo, a tube round the edge, and the word's
//! letters one below the other. It uses no font: each letter is a few straight tubes, listed below.

use arcade::view::*;

/// Each letter's tubes, as paths over a telephone's keypad: 1 is the top left, 9 the bottom right.
#[rustfmt::skip]
const LETTERS: [(char, &str); 36] = [
    ('A', "74269 46"), ('B', "7125 4697"), ('C', "3179"), ('D', "712687"), ('E', "3179 45"), ('F', "317 45"),
    ('G', "317965"), ('H', "17 39 46"), ('I', "13 28 79"), ('J', "3974"), ('K', "17 349"), ('L', "179"),
    ('M', "71539"), ('N', "7193"), ('O', "13971"), ('P', "71364"), ('Q', "13971 59"), ('R', "713649"),
    ('S', "314697"), ('T', "13 28"), ('U', "1793"), ('V', "183"), ('W', "17593"), ('X', "19 37"),
    ('Y', "153 58"), ('Z', "1379"), ('0', "13971"), ('1', "28"), ('2', "136479"), ('3', "1397 56"),
    ('4', "146 39"), ('5', "314697"), ('6', "317964"), ('7', "138"), ('8', "13971 46"), ('9', "641397"),
];
/// Half a letter's width and height, where a letter's cell is 1 high.
const LETTER: Vec2 = Vec2::new(0.28, 0.33);
/// Half the board's width.
const BOARD: f32 = 0.6;
/// The board reaches this far above the first letter's cell, and below the last.
const MARGIN: f32 = 0.15;
/// How far the halo and the tubes stand out from the board.
const HALO_LIFT: f32 = 0.05;
const TUBE_LIFT: f32 = 0.1;

/// A board that reads downwards and stands on its node's origin. The node's scale sizes a letter.
#[derive(Visit, Reflect, Debug, Clone, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "a92a49c2-0ad1-4d1c-bd9c-81b008347c1d")]
#[visit(optional)]
pub struct Sign {
    /// Words of letters and digits, with spaces between. Each building shows one.
    pub words: Tunable<String>,
    /// The colour behind the letters. The tubes take the building's neon colour.
    pub board: Tunable<Color>,
    /// Half the thickness of a tube, in units.
    #[reflect(min_value = 0.0, max_value = 1.0, step = 0.01)]
    pub tube: Tunable<f32>,
    /// Strength of the glow round the board, from 0 to 1.
    #[reflect(min_value = 0.0, max_value = 1.0, step = 0.05)]
    pub halo: Tunable<f32>,
    /// The number that decides the word. Its building sets it.
    #[visit(skip)]
    #[reflect(hidden)]
    pub number: u64,
}

impl Default for Sign {
    fn default() -> Self {
        Self {
            words: String::from("PIZZA HOTEL JAZZ").into(),
            board: Color::opaque(0x0b, 0x08, 0x20).into(),
            tube: 0.085.into(),
            halo: 0.42.into(),
            number: 0,
        }
    }
}

impl Drawable for Sign {
    fn draw(&self, at: &Placement, batch: &mut Batch) {
        let words: Vec<_> = self.words.split_whitespace().collect();
        let Some(word) = SplitMix::new(self.number).one_of(&words) else {
            return;
        };
        let to_camera = batch.camera.eye - at.point(Vec3::zeros());
        let face = Face {
            at,
            side: at.vector(Vec3::z()).dot(&to_camera).signum(),
        };

        let height = word.chars().count() as f32 + 2.0 * MARGIN;
        self.draw_board(&face, height, batch);

        // The board stands on its foot, so the rows are counted up from the last letter.
        for (row, letter) in word.chars().rev().enumerate() {
            let middle = Vec2::y() * (row as f32 + 0.5 + MARGIN);
            self.draw_letter(&face, letter, middle, batch);
        }
    }
}

impl Sign {
    fn draw_board(&self, face: &Face, height: f32, batch: &mut Batch) {
        let corners = [
            Vec2::new(-BOARD, 0.0),
            Vec2::new(BOARD, 0.0),
            Vec2::new(BOARD, height),
            Vec2::new(-BOARD, height),
        ];
        let vertices = corners.map(|corner| Vertex::unlit(face.point(corner, 0.0), *self.board));
        batch.sheets.quad(vertices);

        let middle = face.point(Vec2::y() * height / 2.0, HALO_LIFT);
        let across = face.at.vector(Vec3::x()) * 3.0 * BOARD;
        let up = face.at.vector(Vec3::y()) * (height / 2.0 + 1.5);
        let glow = Ink::light(faded(face.at.coat, *self.halo), 1.0);
        batch.disc(middle, across, up, glow);

        for (index, corner) in corners.iter().enumerate() {
            let next = corners[(index + 1) % corners.len()];
            self.draw_tube(face, *corner, next, face.at.coat, batch);
        }
    }

    fn draw_letter(&self, face: &Face, letter: char, middle: Vec2, batch: &mut Batch) {
        let color = face.at.coat.lerp(Color::WHITE, 0.6);
        for path in tubes(letter).unwrap_or_default().split(' ') {
            for keys in path.as_bytes().windows(2) {
                let from = middle + keypad_point(keys[0]);
                let to = middle + keypad_point(keys[1]);
                self.draw_tube(face, from, to, color, batch);
            }
        }
    }

    fn draw_tube(&self, face: &Face, from: Vec2, to: Vec2, color: Color, batch: &mut Batch) {
        let from = face.point(from, TUBE_LIFT);
        let to = face.point(to, TUBE_LIFT);
        // Each tube runs a little past its ends, which closes the corners.
        let overlap = (to - from).normalize() * *self.tube / 2.0;
        let ink = Ink::paint(color, 0.6);
        batch.line(from - overlap, to + overlap, *self.tube, ink);
    }
}

/// The side of a board that the camera sees. Drawing on it makes a word read the right way round.
struct Face<'a> {
    at: &'a Placement<'a>,
    /// It is 1 for the front, and −1 for the back.
    side: f32,
}

impl Face<'_> {
    /// The place in the scene of a point on the board, or `lift` in front of it.
    fn point(&self, on_board: Vec2, lift: f32) -> Vec3 {
        let local = Vec3::new(on_board.x * self.side, on_board.y, lift * self.side);
        self.at.point(local)
    }
}

/// A letter's paths in `LETTERS`, or `None` if a sign cannot show it.
fn tubes(letter: char) -> Option<&'static str> {
    LETTERS
        .iter()
        .find(|(known, _)| known.eq_ignore_ascii_case(&letter))
        .map(|(_, tubes)| *tubes)
}

/// Where a keypad's digit lies, from the middle of a letter.
fn keypad_point(digit: u8) -> Vec2 {
    let index = digit - b'1';
    let column = f32::from(index % 3);
    let row = f32::from(index / 3);
    Vec2::new(column - 1.0, 1.0 - row).component_mul(&LETTER)
}

impl Validate for Sign {
    fn validate(&self, validator: &mut Validator) {
        let is_unknown = |letter: &char| !letter.is_whitespace() && tubes(*letter).is_none();
        if let Some(letter) = self.words.chars().find(is_unknown) {
            let problem = format!("a sign has only A to Z and 0 to 9, and no `{letter}`");
            validator.add("words", problem);
        }
    }
}

impl ScriptTrait for Sign {}
