//! The parts of the engine that no data can make a game run.

use anyhow::{Result, ensure};

use super::functions::Function;

/// These are called, and now do nothing.
const EMPTIED: &[&str] = &[
    // They would mirror nodes into the physics, which is switched off.
    "rigidbody::RigidBody as fyrox_impl::scene::node::NodeTrait>::sync_native",
    "collider::Collider as fyrox_impl::scene::node::NodeTrait>::sync_native",
    "joint::Joint as fyrox_impl::scene::node::NodeTrait>::sync_native",
];

/// These are never called, though pointers lead to many of them.
const UNREACHED: &[&str] = &[
    // The physics has no shapes, and takes no step.
    "rapier2d::pipeline::physics_pipeline::PhysicsPipeline::step",
    "rapier3d::pipeline::physics_pipeline::PhysicsPipeline::step",
    "parry2d::query::",
    "parry3d::query::",
    "parry2d::shape::",
    "parry3d::shape::",
    // No sound is rendered for headphones.
    "rustfft::",
    // An inspector widget is never given anything to edit.
    "PropertyEditorDefinition>::create_",
    "PropertyEditorDefinition>::translate_",
    "Reflect>::try_clone_box",
    // Nothing prints a whole scene or interface.
    "::summary::h",
];

/// Every scene makes, copies and drops empty containers of such things, and outlines for debugging.
const UPKEEP: &[&str] = &[" as core::", "::transformation::", "Cylinder::new"];
/// The compiler may have made a shorter function stand for its equals, of any name.
const LEAST_BYTES: usize = 24;

const TRAP: [u8; 3] = [0, 0x00, 0x0b];
const RETURN: [u8; 2] = [0, 0x0b];

pub fn snip(functions: &mut [Function]) -> Result<()> {
    for (patterns, code) in [(UNREACHED, &TRAP[..]), (EMPTIED, &RETURN)] {
        for pattern in patterns {
            let is_upkeep = |name: &str| {
                name.starts_with("core::") || UPKEEP.iter().any(|part| name.contains(part))
            };
            let is_wanted = |it: &&mut Function| {
                it.name.contains(pattern)
                    && !is_upkeep(&it.name)
                    && it.skeleton.len() >= LEAST_BYTES
            };
            let mut count = 0;
            for function in functions.iter_mut().filter(is_wanted) {
                ensure!(
                    code == TRAP || !function.has_results,
                    "{} has a result, and cannot be emptied",
                    function.name
                );
                (function.skeleton, function.calls) = (code.into(), Vec::new());
                count += 1;
            }
            ensure!(count > 0, "the wasm has no function named {pattern}");
        }
    }
    Ok(())
}
