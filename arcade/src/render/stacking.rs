//! Sorts the parts of an interface into few draw calls, without changing what covers what.
//!
//! Parts arrive from the bottom up. Each sinks through the stacks below it for as long as it touches
//! nothing in them, and joins the first that is of its own kind. If it is stopped before that, it starts
//! a new stack on top. So a row of buttons takes one call for all the panels, and one for all the words.

use fyrox::core::math::{Rect, TriangleDefinition};

/// The parts that one call draws.
pub struct Stack<K> {
    pub kind: K,
    pub triangles: Vec<TriangleDefinition>,
    /// The bounds of each part.
    covered: Vec<Rect<f32>>,
}

/// Finds the stack for a part that lies on top of all so far, and returns the list to add its triangles to.
pub fn place<K: PartialEq>(
    stacks: &mut Vec<Stack<K>>,
    kind: K,
    bounds: Rect<f32>,
) -> &mut Vec<TriangleDefinition> {
    let index = match sink(stacks, &kind, bounds) {
        Some(index) => index,
        None => {
            stacks.push(Stack {
                kind,
                triangles: Vec::new(),
                covered: Vec::new(),
            });
            stacks.len() - 1
        }
    };

    let stack = &mut stacks[index];
    stack.covered.push(bounds);
    &mut stack.triangles
}

/// The index of the highest stack of this kind, unless something above that is in the way.
fn sink<K: PartialEq>(stacks: &[Stack<K>], kind: &K, bounds: Rect<f32>) -> Option<usize> {
    for (index, stack) in stacks.iter().enumerate().rev() {
        if stack.kind == *kind {
            return Some(index);
        }
        if stack.covered.iter().any(|other| other.intersects(bounds)) {
            return None;
        }
    }
    None
}
