//! Makes the wasm a smaller download, without changing what it can do.
//!
//! 1. The engine's skybox and the editor's tooltips are blanked. No game reads them, and no cargo feature drops them.
//! 2. The functions are sorted, so that similar code compresses together.
//!
//! Each step goes by the wasm's bytes and never by a function's name, which each compiler spells in
//! its own way. No step takes out any code. One that does not find its bytes saves nothing.

mod functions;
mod ordering;
mod sizes;
mod skybox;
mod tooltips;

use std::convert::Infallible;

use anyhow::{Result, bail};
use wasm_encoder::{
    CodeSection, ElementSection, ExportSection, FunctionSection, Module, RawSection,
    reencode::{self, Reencode},
};
use wasmparser::{Parser, Payload};
use xshell::Shell;

use self::{functions::Functions, ordering::Layout};

/// A wasm that has been made smaller.
pub struct Shrunk {
    pub wasm: Vec<u8>,
    /// A line for each crate, with the size of its code.
    pub sizes_by_crate: String,
}

/// Takes a wasm that still has its names, and gives one without.
pub fn run(shell: &Shell, mut wasm: Vec<u8>) -> Result<Shrunk> {
    skybox::blank(&mut wasm)?;
    tooltips::blank(shell, &mut wasm)?;

    let functions = Functions::read(&wasm)?;
    let layout = Layout::of(&functions);
    Ok(Shrunk {
        wasm: rewrite(&wasm, &functions, &layout)?,
        sizes_by_crate: sizes::by_crate(&functions),
    })
}

/// Writes the wasm again, with its functions in their new order.
fn rewrite(wasm: &[u8], functions: &Functions, layout: &Layout) -> Result<Vec<u8>> {
    let mut signatures = FunctionSection::new();
    let mut code = CodeSection::new();
    for place in &layout.order {
        let function = &functions.own[*place];
        signatures.function(function.signature);
        code.raw(&function.encode(&layout.new_numbers));
    }

    let mut module = Module::new();
    let mut renumbering = Renumbering(&layout.new_numbers);
    for payload in Parser::new(0).parse_all(wasm) {
        match payload? {
            Payload::FunctionSection(_) => {
                module.section(&signatures);
            }
            Payload::CodeSectionStart { .. } => {
                module.section(&code);
            }
            Payload::ExportSection(old) => {
                let mut exports = ExportSection::new();
                renumbering.parse_export_section(&mut exports, old)?;
                module.section(&exports);
            }
            Payload::ElementSection(old) => {
                let mut elements = ElementSection::new();
                renumbering.parse_element_section(&mut elements, old)?;
                module.section(&elements);
            }
            Payload::StartSection { .. } => bail!("the wasm has a start function"),
            Payload::CustomSection(_) => {}
            other => {
                if let Some((id, range)) = other.as_section() {
                    let data = &wasm[range];
                    module.section(&RawSection { id, data });
                }
            }
        }
    }
    Ok(module.finish())
}

/// Copies a section, and gives each function that it mentions its new number.
struct Renumbering<'a>(&'a [u32]);

impl Reencode for Renumbering<'_> {
    type Error = Infallible;

    fn function_index(&mut self, old: u32) -> Result<u32, reencode::Error> {
        Ok(self.0[old as usize])
    }
}
