//! A field's value as text, both ways.

use std::any::Any;

use fyrox::core::math::curve::{CurveKey, CurveKeyKind};

use super::registry::{Choice, Registry};
use crate::engine::*;

/// `None` for a value that is no plain tunable: a group, a list or a link.
pub fn print(registry: &Registry, value: &dyn Reflect) -> Option<String> {
    let any = value.as_any_raw();
    if let Some(color) = any.downcast_ref::<Color>() {
        Some(hex(*color))
    } else if let Some(curve) = any.downcast_ref::<Curve>() {
        Some(
            curve
                .keys()
                .iter()
                .map(print_key)
                .collect::<Vec<_>>()
                .join(" "),
        )
    } else if let Some(text) = any.downcast_ref::<String>() {
        serde_json::to_string(text).ok()
    } else if any.is::<u32>() || any.is::<bool>() || choice(registry, any).is_some() {
        Some(format!("{value:?}"))
    } else {
        Some(
            floats(any)?
                .iter()
                .map(f32::to_string)
                .collect::<Vec<_>>()
                .join(","),
        )
    }
}

pub fn hex(Color { r, g, b, a }: Color) -> String {
    format!(
        "#{r:02x}{g:02x}{b:02x}{}",
        if a == u8::MAX {
            String::new()
        } else {
            format!("{a:02x}")
        }
    )
}

fn choice<'a>(registry: &'a Registry, value: &dyn Any) -> Option<&'a Choice> {
    registry
        .all::<Choice>()
        .find(|choice| choice.type_id == value.type_id())
}

fn floats(any: &dyn Any) -> Option<&[f32]> {
    let number = any.downcast_ref::<f32>().map(std::slice::from_ref);
    number
        .or_else(|| any.downcast_ref::<Vec2>().map(Vec2::as_slice))
        .or_else(|| any.downcast_ref::<Vec3>().map(Vec3::as_slice))
}

/// The numbers in a value, to hold against its field's range.
pub fn numbers(value: &dyn Reflect) -> Vec<f32> {
    let any = value.as_any_raw();
    if let Some(curve) = any.downcast_ref::<Curve>() {
        curve.keys().iter().map(|key| key.value).collect()
    } else if let Some(&whole) = any.downcast_ref::<u32>() {
        vec![whole as f32]
    } else {
        floats(any).unwrap_or_default().to_vec()
    }
}

/// Reads `text` as a value of the same type as `like`.
pub fn parse(registry: &Registry, like: &dyn Reflect, text: &str) -> Result<Box<dyn Reflect>> {
    let any = like.as_any_raw();
    Ok(if any.is::<f32>() {
        Box::new(number(text)?)
    } else if any.is::<u32>() {
        let whole = text
            .parse::<f64>()
            .ok()
            .filter(|n| n.fract() == 0.0 && (0.0..=f64::from(u32::MAX)).contains(n));
        Box::new(whole.with_context(|| format!("`{text}` is not a whole number from 0 up"))? as u32)
    } else if any.is::<bool>() {
        Box::new(
            text.to_lowercase()
                .parse::<bool>()
                .map_err(|_| anyhow!("`{text}` is not true or false"))?,
        )
    } else if any.is::<String>() {
        Box::new(serde_json::from_str::<String>(text).unwrap_or_else(|_| text.to_owned()))
    } else if any.is::<Color>() {
        Box::new(color(text).with_context(|| format!("`{text}` is not a colour like #80c0ff"))?)
    } else if any.is::<Vec2>() {
        Box::new(Vec2::from(vector::<2>(text)?))
    } else if any.is::<Vec3>() {
        Box::new(Vec3::from(vector::<3>(text)?))
    } else if any.is::<Curve>() {
        Box::new(Curve::from(
            text.split_whitespace()
                .map(parse_key)
                .collect::<Result<Vec<_>>>()?,
        ))
    } else if let Some(choice) = choice(registry, any) {
        let name = choice
            .names
            .iter()
            .find(|name| name.eq_ignore_ascii_case(text));
        let parsed = name.and_then(|name| (choice.parse)(name));
        parsed.with_context(|| format!("`{text}` is not one of {}", choice.names.join(", ")))?
    } else {
        bail!("only the editor can change it")
    })
}

fn number(text: &str) -> Result<f32> {
    let parsed = text
        .trim()
        .parse::<f32>()
        .ok()
        .filter(|number| number.is_finite());
    parsed.with_context(|| format!("`{text}` is not a finite number like 1.5"))
}

fn vector<const N: usize>(text: &str) -> Result<[f32; N]> {
    let parts = text.split(',').map(number).collect::<Result<Vec<_>>>()?;
    parts
        .try_into()
        .map_err(|_| anyhow!("`{text}` is not {N} numbers with commas between"))
}

fn color(text: &str) -> Option<Color> {
    let digits = text.strip_prefix('#').unwrap_or(text);
    let packed = u32::from_str_radix(digits, 16).ok()?;
    let [r, g, b, a] = match digits.len() {
        6 => packed << 8 | 0xff,
        8 => packed,
        _ => return None,
    }
    .to_be_bytes();
    Some(Color::from_rgba(r, g, b, a))
}

/// `x:y` is a straight key, `x:y:step` a constant one and `x:y:left:right` a cubic one.
fn print_key(key: &CurveKey) -> String {
    let kind = match key.kind {
        CurveKeyKind::Linear => String::new(),
        CurveKeyKind::Constant => ":step".into(),
        CurveKeyKind::Cubic {
            left_tangent,
            right_tangent,
        } => format!(":{left_tangent}:{right_tangent}"),
    };
    format!("{}:{}{kind}", key.location, key.value)
}

fn parse_key(text: &str) -> Result<CurveKey> {
    let parts: Vec<_> = text.split(':').collect();
    let kind = match parts[..] {
        [_, _] => CurveKeyKind::Linear,
        [_, _, "step"] => CurveKeyKind::Constant,
        [_, _, left, right] => CurveKeyKind::Cubic {
            left_tangent: number(left)?,
            right_tangent: number(right)?,
        },
        _ => bail!("`{text}` is not a curve key like 0.5:1"),
    };
    Ok(CurveKey::new(number(parts[0])?, number(parts[1])?, kind))
}
