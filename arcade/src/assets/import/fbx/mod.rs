//! Reads an FBX file, version 7, into a blueprint.
//!
//! `binary` and `text` parse the two forms of the file into the same tree of `records`, which
//! `objects` indexes. Each object of the class Model becomes a part. Its `placement` says where it
//! stands, and `materials`, `meshes` and `animations` read the objects that are connected to it.

mod animations;
mod binary;
mod materials;
mod meshes;
mod objects;
mod placement;
mod polygons;
mod records;
mod text;

use fyrox::{fxhash::FxHashMap, scene::transform::TransformBuilder};

use self::{
    materials::Materials,
    objects::{Object, Objects},
    records::Record,
};
use super::model::{
    Import,
    blueprint::{Beam, Blueprint, Content, Light, Part},
    warnings,
};
use crate::engine::*;

const OLDEST_VERSION: f64 = 7000.0;
const CENTIMETRES_IN_A_METRE: f32 = 100.0;
const CURVES: &str = "curves and NURBS are not drawn; turn them into meshes";
const OWN_SCALE: &str = "a node takes its parent's scale, though the file says that it does not; \
    switch off Segment Scale Compensate, or export glTF";

/// The index of each Model's part, by the Model's id.
type PartIndices = FxHashMap<i64, usize>;

pub async fn read(bytes: &[u8], import: &mut Import<'_>) -> Result<Blueprint> {
    let file = if bytes.starts_with(binary::MARK) {
        binary::parse(bytes, &mut import.limits)?
    } else {
        text::parse(bytes, &mut import.limits)?
    };
    let header = file.child("FBXHeaderExtension");
    let version = header.and_then(|header| header.child("FBXVersion")?.number(0));
    ensure!(
        version.context("it is not FBX")? >= OLDEST_VERSION,
        "it is a kind of FBX from before 2011; export it as a newer FBX, or as glTF"
    );

    let objects = Objects::of(&file);
    let models: Vec<Object> = objects.of_class("Model").collect();
    ensure!(!models.is_empty(), "it holds no model");
    import.limits.nodes.spend(models.len())?;
    let mut indices = PartIndices::default();
    for (index, model) in models.iter().enumerate() {
        indices.insert(model.id, index);
    }
    let mut blueprint = lay_out(&models, &indices, import)?;

    let mut materials = Materials::default();
    for (index, model) in models.iter().enumerate() {
        let geometry = model.children("Geometry").next();
        let attribute = model.children("NodeAttribute").next();
        let content = match geometry.or(attribute) {
            Some(mesh) if mesh.kind() == "Mesh" => {
                let paints = materials.of_model(*model, import).await?;
                let skins = &mut blueprint.skins;
                Content::Mesh(meshes::read(
                    *model, mesh, &paints, &indices, skins, import,
                )?)
            }
            Some(light) if light.kind() == "Light" => Content::Light(read_light(light)),
            Some(camera) if camera.kind() == "Camera" => {
                import.warnings.add(warnings::CAMERAS, "");
                Content::Empty
            }
            Some(_) if geometry.is_some() => {
                import.warnings.add(CURVES, model.name());
                Content::Empty
            }
            _ => Content::Empty,
        };
        blueprint.parts[index].content = content;
    }
    blueprint.clips = animations::read_all(&objects, &indices, import)?;
    convert_units(&mut blueprint, &file);
    Ok(blueprint)
}

/// Makes an empty part of each Model.
fn lay_out(models: &[Object], indices: &PartIndices, import: &mut Import) -> Result<Blueprint> {
    const IGNORES_PARENTS_SCALE: f32 = 2.0;

    let mut blueprint = Blueprint::default();
    for model in models {
        let parent = model.parents("Model").next();
        // In the engine, a hidden node would hide its children too.
        let is_leaf = model.children("Model").next().is_none();
        blueprint.parts.push(Part {
            name: model.name().into(),
            parent: parent.and_then(|parent| indices.get(&parent.id).copied()),
            transform: placement::transform(*model),
            is_hidden: is_leaf && model.number("Visibility") == Some(0.0),
            ..Default::default()
        });

        let parents_scale = parent.and_then(|parent| parent.vector("Lcl Scaling"));
        let is_scaled = parents_scale.is_some_and(|scale| scale.add_scalar(-1.0).amax() > 0.01);
        if is_scaled && model.number("InheritType") == Some(IGNORES_PARENTS_SCALE) {
            import.warnings.add(OWN_SCALE, model.name());
        }
    }
    blueprint.check_nesting()?;
    Ok(blueprint)
}

fn read_light(light: Object) -> Light {
    const DIRECTIONAL: f32 = 1.0;
    const SPOT: f32 = 2.0;

    let reach = light.number("DecayStart").filter(|reach| *reach > 0.0);
    let reach = reach.unwrap_or(10.0);
    let beam = match light.number("LightType") {
        Some(DIRECTIONAL) => Beam::Directional,
        Some(SPOT) => {
            let inner = light.number("HotSpot").or(light.number("InnerAngle"));
            let outer = light.number("Cone angle").or(light.number("OuterAngle"));
            Beam::Spot {
                reach,
                inner: inner.unwrap_or(90.0).to_radians(),
                outer: outer.unwrap_or(95.0).to_radians(),
            }
        }
        _ => Beam::Point { reach },
    };
    let color = light.vector("Color").unwrap_or(Vec3::repeat(1.0));
    Light {
        color: Color::from(color),
        beam,
    }
}

/// Makes a metre the unit, and y the way up. The root's own transform is the designer's to set, so
/// a new part above all the others takes the correction.
fn convert_units(blueprint: &mut Blueprint, file: &Record) {
    let setting = |name| file.child("GlobalSettings")?.property(name)?.number(4);
    let centimetres = setting("UnitScaleFactor").map(|scale| scale as f32);
    let centimetres = centimetres.filter(|scale| scale.is_normal()).unwrap_or(1.0);

    let quarter_turn = std::f32::consts::FRAC_PI_2;
    let sign = setting("UpAxisSign").unwrap_or(1.0).signum() as f32;
    let tilt = match setting("UpAxis") {
        Some(0.0) => Vec3::z() * quarter_turn * sign,
        Some(2.0) => Vec3::x() * -quarter_turn * sign,
        _ => Vec3::x() * quarter_turn * (1.0 - sign),
    };

    let units = blueprint.parts.len();
    for part in &mut blueprint.parts {
        part.parent.get_or_insert(units);
    }
    blueprint.parts.push(Part {
        name: "FBX units".into(),
        transform: TransformBuilder::new()
            .with_local_scale(Vec3::repeat(centimetres / CENTIMETRES_IN_A_METRE))
            .with_local_rotation(UnitQuaternion::from_scaled_axis(tilt))
            .build(),
        ..Default::default()
    });
}
