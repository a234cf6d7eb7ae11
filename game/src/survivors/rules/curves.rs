//! Makes the curves that scripts have until a designer draws others.

use arcade::rules::*;
use fyrox::core::math::curve::{CurveKey, CurveKeyKind};

/// A curve of straight lines through these points, each given as x and then y.
pub fn straight_curve(points: &[(f32, f32)]) -> Curve {
    let mut keys = Vec::new();
    for &(x, y) in points {
        keys.push(CurveKey::new(x, y, CurveKeyKind::Linear));
    }
    Curve::from(keys)
}
