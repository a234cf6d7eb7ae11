//! Neon signs, bent out of tubes.

use crate::kit::prelude::*;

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
/// Half a letter's width and height, and half the board's width, where a letter's cell is 1 high.
const LETTER: Vec2 = Vec2::new(0.28, 0.33);
const BOARD: f32 = 0.6;

/// A board that reads downwards and stands on its node's origin. The node's scale sizes a letter.
#[derive(Visit, Reflect, Default, Debug, Clone, TypeUuidProvider, ComponentProvider)]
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
    /// Decides the word.
    #[visit(skip)]
    #[reflect(hidden)]
    pub number: u64,
}

fn tubes(letter: char) -> Option<&'static str> {
    LETTERS
        .iter()
        .find(|(known, _)| known.eq_ignore_ascii_case(&letter))
        .map(|(_, tubes)| *tubes)
}

impl ScriptTrait for Sign {}

impl Drawable for Sign {
    fn draw(&self, at: &Placement, batch: &mut Batch) {
        let words: Vec<_> = self.words.split_whitespace().collect();
        let Some(word) = SplitMix::new(self.number).one_of(&words) else {
            return;
        };
        // It reads the right way round from whichever side is seen.
        let side = at
            .vector(Vec3::z())
            .dot(&(batch.camera.eye - at.point(Vec3::zeros())))
            .signum();
        let point = |x: f32, y: f32, lift: f32| at.point(Vec3::new(x * side, y, lift * side));
        let height = word.chars().count() as f32 + 0.3;
        let corners = [
            (-BOARD, 0.0),
            (BOARD, 0.0),
            (BOARD, height),
            (-BOARD, height),
        ];
        batch
            .sheets
            .quad(corners.map(|(x, y)| Vertex::unlit(point(x, y, 0.0), *self.board)));
        let (across, up) = (
            at.vector(Vec3::x()) * 3.0 * BOARD,
            at.vector(Vec3::y()) * (height / 2.0 + 1.5),
        );
        batch.disc(
            point(0.0, height / 2.0, 0.05),
            across,
            up,
            Ink::light(faded(at.coat, *self.halo), 1.0),
        );

        let mut bend = |from: Vec2, to: Vec2, color: Color| {
            let [from, to] = [from, to].map(|end| point(end.x, end.y, 0.1));
            let overlap = (to - from).normalize() * *self.tube / 2.0;
            batch.line(
                from - overlap,
                to + overlap,
                *self.tube,
                Ink::paint(color, 0.6),
            );
        };
        for (from, to) in corners.iter().zip(corners.iter().cycle().skip(1)) {
            bend(Vec2::new(from.0, from.1), Vec2::new(to.0, to.1), at.coat);
        }
        for (letter, row) in word.chars().rev().zip(0_u16..u16::MAX) {
            let key = |digit: u8| {
                let (column, line) = (f32::from((digit - b'1') % 3), f32::from((digit - b'1') / 3));
                Vec2::new(column - 1.0, 1.0 - line).component_mul(&LETTER)
                    + Vec2::y() * (f32::from(row) + 0.65)
            };
            for pair in tubes(letter)
                .unwrap_or_default()
                .split(' ')
                .flat_map(|path| path.as_bytes().windows(2))
            {
                bend(key(pair[0]), key(pair[1]), at.coat.lerp(Color::WHITE, 0.6));
            }
        }
    }
}

impl Validate for Sign {
    fn validate(&self, validator: &mut Validator) {
        if let Some(odd) = self
            .words
            .chars()
            .find(|letter| !letter.is_whitespace() && tubes(*letter).is_none())
        {
            validator.add(
                "words",
                format!("a sign has only A to Z and 0 to 9, and no `{odd}`"),
            );
        }
    }
}
