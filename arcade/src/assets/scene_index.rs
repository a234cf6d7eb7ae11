//! An index of a scene's text: where each node is stored, and the few facts about it that are needed
//! before it is read.

use std::{borrow::Cow, ops::Range};

use super::regions::{self, Region, Regions, Step};
use crate::engine::*;

/// The most nodes in one scene, counting those of the prefabs in it. The largest shipped scene has under 200.
pub const MOST_NODES: usize = 50_000;

const GRAPH: [&str; 3] = ["__ROOT__", "Scene", "Graph"];
const RECORDS: [&str; 5] = ["__ROOT__", "Scene", "Graph", "Pool", "Records"];

/// One node, as the file has it.
pub struct StoredNode<'a> {
    pub handle: Handle<Node>,
    /// The name of its region, such as `Item7`.
    pub region: &'a str,
    pub instance_id: Option<Uuid>,
    pub children: Vec<Handle<Node>>,
    /// The types of its scripts.
    pub scripts: Vec<Uuid>,
    /// Where it is in the text.
    span: Range<usize>,
    /// What `SceneIndex::text_of` leaves out of the `span`.
    cuts: Vec<Cut>,
}

/// A stretch of the text that is left out, and what takes its place.
struct Cut {
    stretch: Range<usize>,
    replacement: &'static str,
}

impl Cut {
    fn new(stretch: Range<usize>, replacement: &'static str) -> Self {
        Self {
            stretch,
            replacement,
        }
    }
}

pub struct SceneIndex<'a> {
    text: &'a str,
    pub root: Handle<Node>,
    pub nodes: Vec<StoredNode<'a>>,
    /// What `text_without_nodes` leaves out.
    cuts: Vec<Cut>,
}

/// A region that has opened and not yet closed.
struct Open<'a> {
    region: Region<'a>,
    /// How many regions have opened directly inside it.
    inner_regions: usize,
}

impl<'a> SceneIndex<'a> {
    pub fn of(text: &'a str) -> Result<Self> {
        let mut indexer = Indexer {
            index: Self {
                text,
                root: Handle::NONE,
                nodes: Vec::new(),
                cuts: Vec::new(),
            },
            open: Vec::new(),
            slots: 0,
            node: None,
        };
        let mut regions = Regions::of(text);
        while let Some(step) = regions.next_step()? {
            match step {
                Step::Open(region) => indexer.open(region)?,
                Step::Close(end) => indexer.close(end)?,
            }
        }
        Ok(indexer.index)
    }

    /// A file that holds these nodes' regions and nothing else, for the engine to read.
    ///
    /// A node has no children there. An embedded resource that an earlier node has stored is linked by
    /// its id, as a file would be.
    pub fn text_of(&self, nodes: &[StoredNode]) -> String {
        let mut file = format!("{}__ROOT__[]{{", regions::header(self.text));
        for node in nodes {
            file.push_str(&self.cut(node.span.clone(), &node.cuts));
        }
        file.push('}');
        file
    }

    /// The same file with no nodes, which leaves the scene's settings.
    pub fn text_without_nodes(&self) -> Cow<'a, str> {
        self.cut(0..self.text.len(), &self.cuts)
    }

    fn cut(&self, span: Range<usize>, cuts: &[Cut]) -> Cow<'a, str> {
        if cuts.is_empty() {
            return self.text[span].into();
        }
        let mut kept = String::new();
        let mut at = span.start;
        for Cut {
            stretch,
            replacement,
        } in cuts
        {
            // One cut can lie inside another only in a damaged file.
            if stretch.start >= at {
                kept.push_str(&self.text[at..stretch.start]);
                kept.push_str(replacement);
                at = stretch.end;
            }
        }
        kept.push_str(&self.text[at..span.end]);
        kept.into()
    }
}

impl StoredNode<'_> {
    pub fn bytes(&self) -> usize {
        self.span.len()
    }
}

/// Refuses a scene of too many nodes. It reads only the first few lines.
pub fn refuse_too_many_nodes(text: &str) -> Result<()> {
    let mut regions = Regions::of(text);
    while let Ok(Some(step)) = regions.next_step() {
        if let Step::Open(region) = step
            && region.name == "Records"
        {
            return check_node_count(region.field("Length").unwrap_or(0));
        }
    }
    Ok(())
}

pub fn check_node_count(count: usize) -> Result<()> {
    ensure!(
        count <= MOST_NODES,
        "it has {count} nodes, and the limit is {MOST_NODES}; delete some, or merge them into a model"
    );
    Ok(())
}

struct Indexer<'a> {
    index: SceneIndex<'a>,
    open: Vec<Open<'a>>,
    /// How many nodes the file says that it has room for.
    slots: usize,
    /// The node that the open regions are in.
    node: Option<StoredNode<'a>>,
}

impl<'a> Indexer<'a> {
    fn open(&mut self, region: Region<'a>) -> Result<()> {
        if self.node.is_some() {
            self.open_in_node(region)?;
        } else if self.is_in(&RECORDS) {
            self.begin_node(region)?;
        } else if self.is_in(&RECORDS[..4]) && region.name == "Records" {
            self.slots = region.field("Length").unwrap_or(0);
            check_node_count(self.slots)?;
        } else if self.is_in(&GRAPH) && region.name == "Root" {
            self.index.root = region.handle().unwrap_or_default();
        }

        if let Some(parent) = self.open.last_mut() {
            parent.inner_regions += 1;
        }
        self.open.push(Open {
            region,
            inner_regions: 0,
        });
        Ok(())
    }

    fn begin_node(&mut self, region: Region<'a>) -> Result<()> {
        let slot = region.name.strip_prefix("Item");
        let slot = slot.and_then(|number| number.parse::<u32>().ok());
        let (Some(slot), Some(generation)) = (slot, region.field("Generation")) else {
            bail!("`{:.40}` is no node", region.name);
        };
        self.node = Some(StoredNode {
            handle: Handle::new(slot, generation),
            region: region.name,
            instance_id: None,
            children: Vec::new(),
            scripts: Vec::new(),
            span: region.start..region.start,
            cuts: Vec::new(),
        });
        Ok(())
    }

    fn open_in_node(&mut self, region: Region<'a>) -> Result<()> {
        let is_child = self.is_in_list_of_node("Children");
        let (Some(node), Some(parent)) = (&mut self.node, self.open.last()) else {
            return Ok(());
        };
        if is_child {
            let child = region.handle().context("a node's child is unreadable")?;
            node.children.push(child);
        } else if region.name == "ScriptData" {
            if let Some(script) = parent.region.field("TypeUuid") {
                node.scripts.push(script);
            }
        } else if has_node_fields(&region) {
            // The id is the last field, and so cannot be mistaken for a part of the name.
            let last = region.fields.rfind("InstanceId<").unwrap_or(0);
            let fields = &region.fields[last..];
            node.instance_id = Region { fields, ..region }.field("InstanceId");
        }
        Ok(())
    }

    fn close(&mut self, end: usize) -> Result<()> {
        let is_children = self.is_in_list_of_node("Children");
        let Some(closed) = self.open.pop() else {
            return Ok(());
        };
        let name = closed.region.name;
        let span = closed.region.start..end;
        let is_shared_resource = name == "Embedded" && closed.inner_regions == 0;
        if is_children {
            ensure!(
                closed.region.field("Length") == Some(closed.inner_regions),
                "a node has more or fewer children than it says"
            );
        }

        if self.open.len() == RECORDS.len() && self.node.is_some() {
            self.end_node(span);
        } else if let Some(node) = &mut self.node {
            if is_children && closed.inner_regions > 0 {
                node.cuts.push(Cut::new(span, "Children[Length<u32:0>]{}"));
            } else if is_shared_resource {
                node.cuts.push(Cut::new(span, ""));
            }
        } else if is_shared_resource {
            self.index.cuts.push(Cut::new(span, ""));
        } else if self.is_in(&GRAPH) && name == "Root" {
            let no_root = "Root[Index<u32:0>Generation<u32:0>]{}";
            self.index.cuts.push(Cut::new(span, no_root));
        } else if self.is_in(&GRAPH) && name == "Pool" {
            let no_nodes = "Pool[]{Records[Length<u32:0>]{}FreeStack[Length<u32:0>]{}}";
            self.index.cuts.push(Cut::new(span, no_nodes));
        }
        Ok(())
    }

    /// A slot whose node has been deleted has a region too, with no node's fields in it.
    fn end_node(&mut self, span: Range<usize>) {
        if let Some(node) = self.node.take()
            && node.instance_id.is_some()
            && (node.handle.index() as usize) < self.slots
        {
            self.index.nodes.push(StoredNode { span, ..node });
        }
    }

    fn is_in(&self, path: &[&str]) -> bool {
        let names = self.open.iter().map(|open| open.region.name);
        self.open.len() == path.len() && names.eq(path.iter().copied())
    }

    /// Whether the innermost open region is this list of a node's own, and not a script's of that name.
    fn is_in_list_of_node(&self, name: &str) -> bool {
        let [.., owner, list] = &self.open[..] else {
            return false;
        };
        list.region.name == name && has_node_fields(&owner.region)
    }
}

fn has_node_fields(region: &Region) -> bool {
    region.fields.trim_start().starts_with("Name<") && region.fields.contains("IsResourceInstance<")
}
