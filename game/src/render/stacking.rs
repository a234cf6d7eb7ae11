//! Sorts the interface's pieces into few draw calls, without changing what covers what.

use fyrox::core::math::{Rect, TriangleDefinition};

pub struct Call<K> {
    pub kind: K,
    pub triangles: Vec<TriangleDefinition>,
    covered: Vec<Rect<f32>>,
}

/// The triangles of the call that a piece, on top of all so far, belongs in. It sinks to an earlier
/// call of its kind if nothing in between touches it.
pub fn place<K: PartialEq>(
    calls: &mut Vec<Call<K>>,
    kind: K,
    bounds: Rect<f32>,
) -> &mut Vec<TriangleDefinition> {
    let is_in_the_way = |call: &Call<K>| call.covered.iter().any(|other| other.intersects(bounds));
    let stop = calls
        .iter()
        .rposition(|call| call.kind == kind || is_in_the_way(call));
    let index = stop
        .filter(|index| calls[*index].kind == kind)
        .unwrap_or_else(|| {
            calls.push(Call {
                kind,
                triangles: Vec::new(),
                covered: Vec::new(),
            });
            calls.len() - 1
        });
    calls[index].covered.push(bounds);
    &mut calls[index].triangles
}
