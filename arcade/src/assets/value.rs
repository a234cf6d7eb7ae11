//! A field's value as text, both ways. `--set` reads this text, and replays store it.

use std::any::Any;

use fyrox::core::math::curve::{CurveKey, CurveKeyKind};

use super::registry::{EnumType, Registry};
use crate::engine::*;

/// A value as `--set` takes it. It is `None` for a group, a list or a link.
pub fn print(registry: &Registry, value: &dyn Reflect) -> Option<String> {
    let any = value.as_any_raw();
    if let Some(color) = any.downcast_ref::<Color>() {
        Some(hex(*color))
    } else if let Some(curve) = any.downcast_ref::<Curve>() {
        let keys: Vec<_> = curve.keys().iter().map(print_key).collect();
        Some(keys.join(" "))
    } else if let Some(text) = any.downcast_ref::<String>() {
        serde_json::to_string(text).ok()
    } else if any.is::<u32>() || any.is::<i32>() || any.is::<bool>() {
        Some(format!("{value:?}"))
    } else if let Some(choice) = choice(registry, any) {
        (choice.name_of)(any).map(String::from)
    } else {
        let parts: Vec<_> = floats(any)?.iter().map(f32::to_string).collect();
        Some(parts.join(","))
    }
}

/// A colour as text, as in `#80c0ff`. One that is not opaque has two more digits.
pub fn hex(Color { r, g, b, a }: Color) -> String {
    if a == u8::MAX {
        format!("#{r:02x}{g:02x}{b:02x}")
    } else {
        format!("#{r:02x}{g:02x}{b:02x}{a:02x}")
    }
}

/// Whether it is a word or a colour, which no rule may depend on.
pub fn is_look(value: &dyn Reflect) -> bool {
    let any = value.as_any_raw();
    any.is::<String>() || any.is::<Color>()
}

/// Whether it is of an enum that was registered as a choice.
pub fn is_choice(registry: &Registry, value: &dyn Reflect) -> bool {
    choice(registry, value.as_any_raw()).is_some()
}

fn choice<'a>(registry: &'a Registry, value: &dyn Any) -> Option<&'a EnumType> {
    registry.choices.get(&value.type_id())
}

fn floats(any: &dyn Any) -> Option<&[f32]> {
    if let Some(number) = any.downcast_ref::<f32>() {
        Some(std::slice::from_ref(number))
    } else if let Some(vector) = any.downcast_ref::<Vec2>() {
        Some(vector.as_slice())
    } else {
        any.downcast_ref::<Vec3>().map(Vec3::as_slice)
    }
}

/// The numbers in a value, to hold against its field's range.
pub fn numbers(value: &dyn Reflect) -> Vec<f32> {
    let any = value.as_any_raw();
    if let Some(curve) = any.downcast_ref::<Curve>() {
        curve.keys().iter().map(|key| key.value).collect()
    } else if let Some(&whole) = any.downcast_ref::<u32>() {
        vec![whole as f32]
    } else if let Some(&whole) = any.downcast_ref::<i32>() {
        vec![whole as f32]
    } else {
        floats(any).unwrap_or_default().to_vec()
    }
}

/// Reads `text` as a value of the same type as `like`.
pub fn parse(registry: &Registry, like: &dyn Reflect, text: &str) -> Result<Box<dyn Reflect>> {
    let any = like.as_any_raw();
    if any.is::<f32>() {
        Ok(Box::new(number(text)?))
    } else if any.is::<u32>() {
        Ok(Box::new(whole_number(text)?))
    } else if any.is::<i32>() {
        let whole = text.parse::<i32>().ok();
        let whole = whole.with_context(|| format!("`{text}` is not a whole number"))?;
        Ok(Box::new(whole))
    } else if any.is::<bool>() {
        let switch = text.to_lowercase().parse::<bool>().ok();
        let switch = switch.with_context(|| format!("`{text}` is not true or false"))?;
        Ok(Box::new(switch))
    } else if any.is::<String>() {
        // The quotes that `print` adds may be left out.
        let unquoted = serde_json::from_str::<String>(text);
        Ok(Box::new(unquoted.unwrap_or_else(|_| text.to_owned())))
    } else if any.is::<Color>() {
        let color =
            color(text).with_context(|| format!("`{text}` is not a colour like #80c0ff"))?;
        Ok(Box::new(color))
    } else if any.is::<Vec2>() {
        Ok(Box::new(Vec2::from(vector::<2>(text)?)))
    } else if any.is::<Vec3>() {
        Ok(Box::new(Vec3::from(vector::<3>(text)?)))
    } else if any.is::<Curve>() {
        let keys: Result<Vec<_>> = text.split_whitespace().map(parse_key).collect();
        Ok(Box::new(Curve::from(keys?)))
    } else if let Some(choice) = choice(registry, any) {
        let mut names = choice.names.iter();
        let name = names.find(|name| name.eq_ignore_ascii_case(text));
        let parsed = name.and_then(|name| (choice.parse)(name));
        parsed.with_context(|| format!("`{text}` is not one of {}", choice.names.join(", ")))
    } else {
        bail!("only the editor can change it")
    }
}

/// Reads a whole number, which may also be written as `3.0` or `1e6`.
pub fn whole_number(text: &str) -> Result<u32> {
    match text.parse::<f64>() {
        Ok(number) if number == f64::from(number as u32) => Ok(number as u32),
        _ => bail!("`{text}` is not a whole number from 0 up"),
    }
}

fn number(text: &str) -> Result<f32> {
    match text.trim().parse::<f32>() {
        Ok(number) if number.is_finite() => Ok(number),
        _ => bail!("`{text}` is not a finite number like 1.5"),
    }
}

fn vector<const N: usize>(text: &str) -> Result<[f32; N]> {
    let parts: Vec<_> = text.split(',').map(number).collect::<Result<_>>()?;
    let vector = parts.try_into().ok();
    vector.with_context(|| format!("`{text}` is not {N} numbers with commas between"))
}

fn color(text: &str) -> Option<Color> {
    let digits = text.strip_prefix('#').unwrap_or(text);
    let number = u32::from_str_radix(digits, 16).ok()?;
    let with_alpha = match digits.len() {
        6 => number << 8 | 0xff,
        8 => number,
        _ => return None,
    };
    let [r, g, b, a] = with_alpha.to_be_bytes();
    Some(Color::from_rgba(r, g, b, a))
}

/// `x:y` is a straight key, `x:y:step` a constant one and `x:y:left:right` a cubic one.
fn print_key(key: &CurveKey) -> String {
    let point = format!("{}:{}", key.location, key.value);
    match key.kind {
        CurveKeyKind::Linear => point,
        CurveKeyKind::Constant => format!("{point}:step"),
        CurveKeyKind::Cubic {
            left_tangent,
            right_tangent,
        } => format!("{point}:{left_tangent}:{right_tangent}"),
    }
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
