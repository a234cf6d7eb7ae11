//! A glTF clip moves its model as the specification says.

use proptest::prelude::*;

use super::*;
use crate::support::seeded;

/// The square, with one clip that has a key at 0 and one at 2 seconds.
fn animated<const N: usize>(path: &str, interpolation: &str, values: &[[f32; N]]) -> Scene {
    let mut model = Gltf::square();
    let input = model.add_floats(&[[0.0], [2.0]]);
    let output = model.add_floats(values);
    model.primitive()["targets"] = json!([{"POSITION": 8}]);
    model.json["animations"] = json!([{
        "channels": [{"sampler": 0, "target": {"node": 0, "path": path}}],
        "samplers": [{"input": input, "output": output, "interpolation": interpolation}],
    }]);
    scene(&model.files())
}

fn about_z(degrees: f32) -> [f32; 4] {
    UnitQuaternion::from_scaled_axis(Vec3::z() * degrees.to_radians())
        .coords
        .into()
}

#[test]
fn a_rotation_takes_the_short_way_whichever_sign_its_key_has() {
    let negated = about_z(90.0).map(|number| -number);
    let mut scene = animated("rotation", "LINEAR", &[about_z(0.0), negated]);
    assert_near(turn(&posed(&mut scene, 0, 1.0)), 45.0, 0.1);
}

#[test]
fn a_wide_turn_goes_at_an_even_pace() {
    let mut scene = animated("rotation", "LINEAR", &[about_z(0.0), about_z(170.0)]);
    assert_near(turn(&posed(&mut scene, 0, 0.5)), 42.5, 0.1);
}

#[test]
fn a_slight_scale_or_turn_is_kept() {
    let mut breathing = animated("scale", "LINEAR", &[[1.0; 3], [1.04; 3]]);
    assert_near(reach(&posed(&mut breathing, 0, 1.0)).x, 1.02, 1e-5);
    let mut swaying = animated("rotation", "LINEAR", &[about_z(0.0), about_z(0.5)]);
    assert_near(turn(&posed(&mut swaying, 0, 1.0)), 0.25, 1e-3);
}

#[test]
fn a_stepped_key_holds_until_the_next() {
    let mut scene = animated("translation", "STEP", &[[0.0; 3], [3.0, 0.0, 0.0]]);
    assert_eq!(reach(&posed(&mut scene, 0, 1.999)).x, 1.0);
    assert_eq!(reach(&posed(&mut scene, 0, 2.0)).x, 4.0);
}

#[test]
fn a_clip_moves_a_blend_shape() {
    // The shape moves the top corners across by 1, each to the middle.
    let mut scene = animated("weights", "LINEAR", &[[0.0], [1.0]]);
    let batch = posed(&mut scene, 0, 0.5);
    let top = batch.points().filter(|point| point.y > 0.0);
    assert_near(top.map(|point| point.x).fold(0.0, f32::max), 0.75, 1e-3);
}

proptest! {
    #![proptest_config(seeded(12))]

    #[test]
    fn a_cubic_spline_follows_the_specifications_formula(
        to in prop_oneof![Just(0.0_f32), -3.0_f32..3.0],
        slope_out in -3.0_f32..3.0,
        slope_in in -3.0_f32..3.0,
    ) {
        let rows = [9.0, 0.0, slope_out, slope_in, to, 9.0].map(|x| [x, 0.0, 0.0]);
        let mut scene = animated("translation", "CUBICSPLINE", &rows);
        for t in [0.1_f32, 0.37, 0.5, 0.9] {
            let expected = 2.0 * (t.powi(3) - 2.0 * t * t + t) * slope_out
                + (-2.0 * t.powi(3) + 3.0 * t * t) * to
                + 2.0 * (t.powi(3) - t * t) * slope_in;
            let seen = posed(&mut scene, 0, 2.0 * t).pieces[0].transform.m14;
            prop_assert!((seen - expected).abs() < 2e-3, "{seen} is not {expected}");
        }
    }
}
