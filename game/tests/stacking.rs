//! Sorting an interface into few draw calls never changes what covers what.

use arcade::internals::render::stacking;
use fyrox::core::math::{Rect, TriangleDefinition};
use proptest::prelude::*;

use super::support;

#[derive(Debug)]
struct Part {
    kind: u8,
    bounds: Rect<f32>,
}

/// The indices of the parts that each draw call holds, in the order of drawing.
fn draw_calls(parts: &[Part]) -> Vec<Vec<usize>> {
    // Each part is one triangle, whose corners all have the part's index.
    let mut stacks = Vec::new();
    for (index, part) in (0..).zip(parts) {
        let triangles = stacking::place(&mut stacks, part.kind, part.bounds);
        triangles.push(TriangleDefinition([index; 3]));
    }

    let mut calls = Vec::new();
    for stack in stacks {
        let call: Vec<_> = stack
            .triangles
            .iter()
            .map(|triangle| triangle[0] as usize)
            .collect();
        for &index in &call {
            assert_eq!(parts[index].kind, stack.kind);
        }
        calls.push(call);
    }
    calls
}

#[test]
fn a_row_of_buttons_takes_one_call_for_the_panels_and_one_for_the_words() {
    const PANEL: u8 = 0;
    const WORDS: u8 = 1;

    let mut parts = Vec::new();
    for button in 0..9 {
        let bounds = Rect::new(button as f32 * 20.0, 0.0, 10.0, 10.0);
        for kind in [PANEL, WORDS] {
            parts.push(Part { kind, bounds });
        }
    }
    assert_eq!(draw_calls(&parts).len(), 2);
}

fn any_part() -> impl Strategy<Value = Part> {
    let bounds = [0.0..100.0_f32, 0.0..100.0, 1.0..40.0, 1.0..40.0];
    (0..3_u8, bounds).prop_map(|(kind, [x, y, width, height])| Part {
        kind,
        bounds: Rect::new(x, y, width, height),
    })
}

proptest! {
    #![proptest_config(support::seeded(200))]

    #[test]
    fn of_two_parts_that_overlap_the_later_is_drawn_later(
        parts in prop::collection::vec(any_part(), 0..30),
    ) {
        let drawn = draw_calls(&parts).concat();
        let turn_of = |part| drawn.iter().position(|index| *index == part).unwrap();
        let turns: Vec<_> = (0..parts.len()).map(turn_of).collect();

        for later in 0..parts.len() {
            for earlier in 0..later {
                if parts[earlier].bounds.intersects(parts[later].bounds) {
                    prop_assert!(turns[earlier] < turns[later]);
                }
            }
        }
    }
}
