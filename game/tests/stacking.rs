use fyrox::core::math::{Rect, TriangleDefinition};
use proptest::prelude::*;

use super::support;
use crate::render::stacking;

/// Each piece's place in the drawing order, and the number of draw calls.
fn stacked(pieces: &[(u8, Rect<f32>)]) -> (Vec<usize>, usize) {
    let mut calls = Vec::new();
    for (&(kind, bounds), index) in pieces.iter().zip(0..) {
        stacking::place(&mut calls, kind, bounds).push(TriangleDefinition([index, kind.into(), 0]));
    }
    assert!(calls.iter().all(|call| {
        call.triangles
            .iter()
            .all(|piece| piece[1] == u32::from(call.kind))
    }));
    let drawn: Vec<_> = calls
        .iter()
        .flat_map(|call| &call.triangles)
        .map(|piece| piece[0] as usize)
        .collect();
    let place = |index| drawn.iter().position(|piece| *piece == index).unwrap();
    ((0..pieces.len()).map(place).collect(), calls.len())
}

#[test]
fn a_row_of_buttons_takes_one_call_for_the_panels_and_one_for_the_words() {
    let button =
        |index: u8| [0, 1].map(|kind| (kind, Rect::new(f32::from(index) * 20.0, 0.0, 10.0, 10.0)));
    assert_eq!(stacked(&(0..9).flat_map(button).collect::<Vec<_>>()).1, 2);
}

proptest! {
    #![proptest_config(support::seeded(200))]

    #[test]
    fn of_two_pieces_that_overlap_the_later_is_drawn_later(
        pieces in prop::collection::vec((0..3_u8, [0.0..100.0_f32, 0.0..100.0, 1.0..40.0, 1.0..40.0]), 0..30),
    ) {
        let pieces: Vec<_> = pieces.into_iter().map(|(kind, [x, y, w, h])| (kind, Rect::new(x, y, w, h))).collect();
        let (order, _) = stacked(&pieces);
        for (later, (_, bounds)) in pieces.iter().enumerate() {
            for earlier in (0..later).filter(|earlier| pieces[*earlier].1.intersects(*bounds)) {
                prop_assert!(order[earlier] < order[later]);
            }
        }
    }
}
