//! An FBX file's objects, and the connections between them.
//!
//! The file lists all its objects side by side, each with an id. A connection makes one the child
//! of another, or of one of its properties: a Geometry of a Model, or a Texture of a Material's
//! DiffuseColor. A property that an object does not state has the value in its class's template.

use fyrox::fxhash::FxHashMap;

use super::records::Record;
use crate::engine::*;

/// The far end of a connection.
struct Connection<'a> {
    other: i64,
    /// The parent's property, or nothing if the connection is to the whole object.
    property: &'a str,
}

#[derive(Default)]
pub struct Objects<'a> {
    /// In the file's order.
    ids: Vec<i64>,
    records: FxHashMap<i64, &'a Record>,
    children: FxHashMap<i64, Vec<Connection<'a>>>,
    parents: FxHashMap<i64, Vec<Connection<'a>>>,
    /// By class.
    templates: FxHashMap<&'a str, &'a Record>,
    /// The program that wrote the file, in its own words.
    creator: &'a str,
}

impl<'a> Objects<'a> {
    pub fn of(file: &'a Record) -> Self {
        let section = |name| {
            file.child(name)
                .map_or(&[][..], |section| &section.children)
        };
        let header = file.child("FBXHeaderExtension");
        let mut objects = Self {
            creator: header.map_or("", |header| header.text_of("Creator")),
            ..Self::default()
        };
        for record in section("Objects") {
            if let Some(id) = record.whole(0)
                && objects.records.insert(id, record).is_none()
            {
                objects.ids.push(id);
            }
        }
        for record in section("Connections") {
            if let Some(child) = record.whole(1)
                && let Some(parent) = record.whole(2)
            {
                objects.connect(child, parent, record.text(3));
            }
        }
        for class in section("Definitions") {
            if let Some(template) = class.child("PropertyTemplate") {
                objects.templates.insert(class.text(0), template);
            }
        }
        objects
    }

    pub fn are_from_blender(&self) -> bool {
        self.creator.starts_with("Blender")
    }

    fn connect(&mut self, child: i64, parent: i64, property: &'a str) {
        let to = |other| Connection { other, property };
        self.children.entry(parent).or_default().push(to(child));
        self.parents.entry(child).or_default().push(to(parent));
    }

    fn get(&'a self, id: i64) -> Option<Object<'a>> {
        Some(Object {
            id,
            record: self.records.get(&id)?,
            all: self,
        })
    }

    pub fn of_class(&'a self, class: &'static str) -> impl Iterator<Item = Object<'a>> {
        let objects = self.ids.iter().filter_map(|id| self.get(*id));
        objects.filter(move |object| object.class() == class)
    }
}

/// An object at the far end of a connection, and the property that the connection is to.
#[derive(Clone, Copy)]
pub struct Connected<'a> {
    pub object: Object<'a>,
    pub property: &'a str,
}

#[derive(Clone, Copy)]
pub struct Object<'a> {
    pub id: i64,
    pub record: &'a Record,
    pub all: &'a Objects<'a>,
}

impl<'a> Object<'a> {
    /// Such as Model, Geometry or Material.
    pub fn class(self) -> &'a str {
        &self.record.name
    }

    /// Which sort of its class it is, such as Mesh or Light.
    pub fn kind(self) -> &'a str {
        self.record.text(2)
    }

    /// The binary form has the class after the name, and the text form before it.
    pub fn name(self) -> &'a str {
        let whole = self.record.text(1);
        if let Some((name, _)) = whole.split_once('\0') {
            return name;
        }
        whole.split_once("::").map_or(whole, |(_, name)| name)
    }

    fn connected(
        self,
        connections: Option<&'a Vec<Connection<'a>>>,
    ) -> impl Iterator<Item = Connected<'a>> {
        connections
            .into_iter()
            .flatten()
            .filter_map(move |connection| {
                Some(Connected {
                    object: self.all.get(connection.other)?,
                    property: connection.property,
                })
            })
    }

    pub fn connected_children(self) -> impl Iterator<Item = Connected<'a>> {
        self.connected(self.all.children.get(&self.id))
    }

    pub fn connected_parents(self) -> impl Iterator<Item = Connected<'a>> {
        self.connected(self.all.parents.get(&self.id))
    }

    /// Those of one class that are connected to the whole object, and not to a property.
    pub fn children(self, class: &'static str) -> impl Iterator<Item = Object<'a>> {
        whole_objects(self.connected_children(), class)
    }

    pub fn parents(self, class: &'static str) -> impl Iterator<Item = Object<'a>> {
        whole_objects(self.connected_parents(), class)
    }

    pub fn property(self, name: &str) -> Option<&'a Record> {
        let in_template = || self.all.templates.get(self.class())?.property(name);
        self.record.property(name).or_else(in_template)
    }

    pub fn number(self, name: &str) -> Option<f32> {
        Some(self.property(name)?.number(4)? as f32)
    }

    pub fn vector(self, name: &str) -> Option<Vec3> {
        let property = self.property(name)?;
        let vector = Vector3::new(
            property.number(4)?,
            property.number(5)?,
            property.number(6)?,
        );
        Some(vector.cast())
    }
}

fn whole_objects<'a>(
    connected: impl Iterator<Item = Connected<'a>>,
    class: &'static str,
) -> impl Iterator<Item = Object<'a>> {
    connected
        .filter(move |connected| connected.property.is_empty() && connected.object.class() == class)
        .map(|connected| connected.object)
}
