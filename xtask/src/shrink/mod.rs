//! Makes the wasm a smaller download. No cargo feature drops the parts of the engine that no game runs,
//! and the linker neither merges equal functions nor orders them so that they compress.

mod alpha_table;
mod character_sets;
mod functions;
mod skybox;
mod unused;

use std::convert::Infallible;

use anyhow::{Context, Result};
use wasm_encoder::{
    CodeSection, ElementSection, ExportSection, FunctionSection, Module, RawSection, StartSection,
    reencode::{self, Reencode},
};
use wasmparser::{Parser, Payload};
use xshell::Shell;

use self::functions::Functions;

struct Renumbering(Vec<u32>);

impl Reencode for Renumbering {
    type Error = Infallible;

    fn function_index(&mut self, old: u32) -> Result<u32, reencode::Error> {
        Ok(self.0[old as usize])
    }
}

/// Takes a wasm with its names. Gives one without, and a table of its code by crate.
pub fn run(shell: &Shell, mut wasm: Vec<u8>) -> Result<(Vec<u8>, String)> {
    skybox::blank(&mut wasm)?;
    character_sets::blank(shell, &mut wasm)?;
    let fill_table = alpha_table::take_out(&mut wasm)?;
    let mut functions = Functions::read(&wasm)?;
    unused::snip(&mut functions.own)?;
    let (order, numbers) = functions.merge_and_order();

    let (mut types, mut code) = (FunctionSection::new(), CodeSection::new());
    for function in order.iter().map(|index| &functions.own[*index]) {
        types.function(function.signature);
        code.raw(&function.encode(&numbers));
    }
    let start = StartSection {
        function_index: functions.imported + types.len(),
    };
    types.function(
        functions
            .plain_signature
            .context("no function is without arguments and results")?,
    );
    code.function(&fill_table);

    let (mut module, mut renumbering) = (Module::new(), Renumbering(numbers));
    for payload in Parser::new(0).parse_all(&wasm) {
        match payload? {
            Payload::FunctionSection(_) => _ = module.section(&types),
            Payload::CodeSectionStart { .. } => _ = module.section(&code),
            Payload::ExportSection(old) => {
                let mut exports = ExportSection::new();
                renumbering.parse_export_section(&mut exports, old)?;
                module.section(&exports).section(&start);
            }
            Payload::ElementSection(old) => {
                let mut elements = ElementSection::new();
                renumbering.parse_element_section(&mut elements, old)?;
                module.section(&elements);
            }
            Payload::StartSection { .. } => anyhow::bail!("the wasm already has a start function"),
            Payload::CustomSection(_) => {}
            other => {
                _ = other.as_section().map(|(id, range)| {
                    module.section(&RawSection {
                        id,
                        data: &wasm[range],
                    })
                })
            }
        }
    }
    Ok((module.finish(), functions.by_crate(&order)))
}
