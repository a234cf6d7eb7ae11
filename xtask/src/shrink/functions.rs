//! A wasm's functions: which are reached, which are equal, and the order in which they compress best.

use std::{
    cmp::Reverse,
    collections::{BTreeMap, HashMap},
    hash::Hash,
};

use anyhow::Result;
use wasm_encoder::Encode;
use wasmparser::{
    ElementItems, ExternalKind, FunctionBody, KnownCustom, Name, Operator, Parser, Payload, TypeRef,
};

#[derive(Default)]
pub struct Function {
    pub name: String,
    pub signature: u32,
    pub has_results: bool,
    /// Its code, without the numbers of the functions that it names.
    pub skeleton: Vec<u8>,
    /// Each of those, after its place in the skeleton.
    pub calls: Vec<(usize, u32)>,
}

#[derive(Default)]
pub struct Functions {
    /// They have the first numbers.
    pub imported: u32,
    pub own: Vec<Function>,
    /// That of a function with no arguments and no results.
    pub plain_signature: Option<u32>,
    /// The exports, and all that a pointer may lead to.
    roots: Vec<u32>,
}

impl Function {
    fn read(&mut self, body: FunctionBody, wasm: &[u8]) -> Result<()> {
        let (mut operators, mut copied) = (body.get_operators_reader()?, body.range().start);
        while !operators.eof() {
            let (operator, at) = operators.read_with_offset()?;
            if let Operator::Call { function_index }
            | Operator::ReturnCall { function_index }
            | Operator::RefFunc { function_index } = operator
            {
                self.skeleton.extend(&wasm[copied..=at]);
                self.calls.push((self.skeleton.len(), function_index));
                copied = operators.original_position();
            }
        }
        self.skeleton.extend(&wasm[copied..body.range().end]);
        Ok(())
    }

    pub fn encode(&self, numbers: &[u32]) -> Vec<u8> {
        let (mut code, mut copied) = (Vec::new(), 0);
        for &(place, callee) in &self.calls {
            code.extend(&self.skeleton[std::mem::replace(&mut copied, place)..place]);
            numbers[callee as usize].encode(&mut code);
        }
        [&code, &self.skeleton[copied..]].concat()
    }
}

/// Gives equal keys the same number: that of the first of them.
fn classes<K: Hash + Eq>(keys: impl Iterator<Item = K>) -> Vec<usize> {
    let mut firsts = HashMap::new();
    keys.enumerate()
        .map(|(index, key)| *firsts.entry(key).or_insert(index))
        .collect()
}

impl Functions {
    pub fn read(wasm: &[u8]) -> Result<Self> {
        let (mut all, mut has_results, mut bodies) = (Self::default(), Vec::new(), 0);
        for payload in Parser::new(0).parse_all(wasm) {
            match payload? {
                Payload::TypeSection(signatures) => {
                    for (signature, index) in signatures.into_iter_err_on_gc_types().zip(0..) {
                        let signature = signature?;
                        has_results.push(!signature.results().is_empty());
                        let is_plain =
                            signature.params().is_empty() && signature.results().is_empty();
                        all.plain_signature = all.plain_signature.or(is_plain.then_some(index));
                    }
                }
                Payload::ImportSection(imports) => {
                    for import in imports.into_imports() {
                        all.imported += u32::from(matches!(import?.ty, TypeRef::Func(_)));
                    }
                }
                Payload::FunctionSection(signatures) => {
                    for signature in signatures {
                        let signature = signature?;
                        all.own.push(Function {
                            signature,
                            has_results: has_results[signature as usize],
                            ..Function::default()
                        });
                    }
                }
                Payload::ExportSection(exports) => {
                    for export in exports {
                        all.roots.extend(
                            Some(export?)
                                .filter(|it| it.kind == ExternalKind::Func)
                                .map(|it| it.index),
                        );
                    }
                }
                Payload::ElementSection(elements) => {
                    for element in elements {
                        let ElementItems::Functions(functions) = element?.items else {
                            anyhow::bail!("the wasm's table is not a plain list of functions")
                        };
                        all.roots
                            .extend(functions.into_iter().collect::<Result<Vec<_>, _>>()?);
                    }
                }
                Payload::CodeSectionEntry(body) => {
                    all.own[bodies].read(body, wasm)?;
                    bodies += 1;
                }
                Payload::CustomSection(section) => all.take_names(section.as_known())?,
                _ => {}
            }
        }
        Ok(all)
    }

    fn take_names(&mut self, section: KnownCustom) -> Result<()> {
        let KnownCustom::Name(lists) = section else {
            return Ok(());
        };
        for list in lists {
            let Name::Function(names) = list? else {
                continue;
            };
            for naming in names {
                let naming = naming?;
                self.place(naming.index)
                    .into_iter()
                    .for_each(|place| self.own[place].name = naming.name.into());
            }
        }
        Ok(())
    }

    /// `None` for an import.
    fn place(&self, number: u32) -> Option<usize> {
        Some(number.checked_sub(self.imported)? as usize)
    }

    /// Gives the places of the functions to keep, in their new order, and the new number of every function.
    pub fn merge_and_order(&self) -> (Vec<usize>, Vec<u32>) {
        // Functions are equal until their code, or something that they call, tells them apart.
        let mut twins = classes(
            self.own
                .iter()
                .map(|function| (function.signature, &function.skeleton)),
        );
        loop {
            let callee = |&(_, number): &(usize, u32)| {
                self.place(number).map(|place| twins[place]).ok_or(number)
            };
            let key = |(function, class): (&Function, &usize)| {
                (*class, Vec::from_iter(function.calls.iter().map(callee)))
            };
            let finer = classes(self.own.iter().zip(&twins).map(key));
            if finer == twins {
                break;
            }
            twins = finer;
        }

        let (mut callers, mut waiting) = (vec![0_u32; self.own.len()], self.roots.clone());
        while let Some(number) = waiting.pop() {
            let Some(place) = self.place(number).map(|place| twins[place]) else {
                continue;
            };
            callers[place] += 1;
            if callers[place] == 1 {
                waiting.extend(self.own[place].calls.iter().map(|(_, callee)| callee));
            }
        }
        let mut order: Vec<_> = (0..self.own.len())
            .filter(|place| callers[*place] > 0)
            .collect();
        order.sort_by_key(|place| &self.own[*place].skeleton);

        let mut new = vec![0; self.own.len()];
        order
            .iter()
            .zip(self.imported..)
            .for_each(|(place, number)| new[*place] = number);
        (
            order,
            (0..self.imported)
                .chain(twins.iter().map(|first| new[*first]))
                .collect(),
        )
    }

    /// A line for each crate, with the kilobytes of code that it has among the functions `kept`.
    pub fn by_crate(&self, kept: &[usize]) -> String {
        let mut bytes = BTreeMap::<_, usize>::new();
        for function in kept.iter().map(|place| &self.own[*place]) {
            // A generic function counts for the first crate of its types that is not Rust's own.
            let paths = function.name.split(['<', '>', ' ', '&', '(', '[', ',']);
            let mut crates = paths.filter_map(|path| Some(path.split_once("::")?.0));
            let name =
                crates.find(|name| !["", "core", "alloc", "std", "hashbrown"].contains(name));
            *bytes.entry(name.unwrap_or("std")).or_default() +=
                function.skeleton.len() + 2 * function.calls.len();
        }
        let mut rows = Vec::from_iter(bytes);
        rows.sort_by_key(|(_, bytes)| Reverse(*bytes));
        rows.iter()
            .map(|(name, bytes)| format!("{name:<28}{:>6} kB\n", bytes / 1000))
            .collect()
    }
}
