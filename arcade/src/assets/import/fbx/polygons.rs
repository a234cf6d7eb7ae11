//! Cuts a polygon into triangles. The engine's way of doing so never ends on a tangled polygon.

use crate::engine::*;

/// Cutting takes time with the cube of the corners at worst, so a larger polygon is cut as a fan.
pub const MOST_CORNERS: usize = 1000;

/// Gives triangles of indices into `corners`, wound as the polygon is.
///
/// An "ear" is a corner that points outwards, and whose triangle with its two neighbours holds no
/// other corner. Ears are cut off one by one. A tangled polygon may have none, and then the rest of
/// it becomes a fan.
pub fn triangulate(corners: &[Vec3]) -> Vec<[usize; 3]> {
    let mut left: Vec<usize> = (0..corners.len()).collect();
    let mut triangles = Vec::new();
    if (4..=MOST_CORNERS).contains(&corners.len()) {
        let normal = normal_of(corners);
        let mut place = 1;
        let mut misses = 0;
        while left.len() > 3 && misses < left.len() {
            place %= left.len();
            let triangle = [left.len() - 1, 0, 1].map(|step| left[(place + step) % left.len()]);
            if is_ear(triangle, &left, corners, normal) {
                triangles.push(triangle);
                left.remove(place);
                misses = 0;
            } else {
                place += 1;
                misses += 1;
            }
        }
    }
    for index in 2..left.len() {
        triangles.push([left[0], left[index - 1], left[index]]);
    }
    triangles
}

fn normal_of(corners: &[Vec3]) -> Vec3 {
    let mut normal = Vec3::zeros();
    for edge in corners.windows(2) {
        normal += (edge[0] - corners[0]).cross(&(edge[1] - corners[0]));
    }
    normal
}

fn is_ear(triangle: [usize; 3], left: &[usize], corners: &[Vec3], normal: Vec3) -> bool {
    // Above 0 if the way from the first point through the second bends inwards to the third.
    let bend =
        |from: Vec3, through: Vec3, to: Vec3| (through - from).cross(&(to - from)).dot(&normal);
    let [a, b, c] = triangle.map(|index| corners[index]);
    let holds = |point: Vec3| {
        let is_own = [a, b, c].contains(&point);
        !is_own && bend(a, b, point) >= 0.0 && bend(b, c, point) >= 0.0 && bend(c, a, point) >= 0.0
    };
    bend(a, b, c) > 0.0 && !left.iter().any(|index| holds(corners[*index]))
}
