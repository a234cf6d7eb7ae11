//! Reads a wasm's functions, and takes each one's code apart from the functions that it calls.
//!
//! The wasm numbers its imports first, and then its own functions. Here a *number* is that of the
//! wasm, and a *place* is an index into [`Functions::own`].

use anyhow::Result;
use wasm_encoder::Encode;
use wasmparser::{
    FunctionBody, KnownCustom, Name, NameSectionReader, Operator, Parser, Payload, TypeRef,
};

#[derive(Default)]
pub struct Function {
    /// Only the table of sizes reads it.
    pub name: String,
    pub signature: u32,
    /// Its code, without the numbers of the functions that it calls.
    pub skeleton: Vec<u8>,
    pub calls: Vec<Call>,
}

/// One function's mention of another.
pub struct Call {
    /// Where in the caller's skeleton the number belongs.
    offset: usize,
    /// The number of the function that is called.
    callee: u32,
}

impl Function {
    fn read_body(&mut self, body: FunctionBody, wasm: &[u8]) -> Result<()> {
        let mut operators = body.get_operators_reader()?;
        let mut copied_up_to = body.range().start;
        while !operators.eof() {
            let (operator, opcode_at) = operators.read_with_offset()?;
            if let Operator::Call { function_index }
            | Operator::ReturnCall { function_index }
            | Operator::RefFunc { function_index } = operator
            {
                self.skeleton.extend(&wasm[copied_up_to..=opcode_at]);
                self.calls.push(Call {
                    offset: self.skeleton.len(),
                    callee: function_index,
                });
                copied_up_to = operators.original_position();
            }
        }
        self.skeleton.extend(&wasm[copied_up_to..body.range().end]);
        Ok(())
    }

    /// Puts the code together again, with the new number of each function that it calls.
    pub fn encode(&self, new_numbers: &[u32]) -> Vec<u8> {
        let mut code = Vec::new();
        let mut copied_up_to = 0;
        for call in &self.calls {
            code.extend(&self.skeleton[copied_up_to..call.offset]);
            new_numbers[call.callee as usize].encode(&mut code);
            copied_up_to = call.offset;
        }
        code.extend(&self.skeleton[copied_up_to..]);
        code
    }
}

#[derive(Default)]
pub struct Functions {
    /// How many functions the wasm imports.
    pub imported: u32,
    pub own: Vec<Function>,
}

impl Functions {
    pub fn read(wasm: &[u8]) -> Result<Self> {
        let mut functions = Self::default();
        let mut bodies_read = 0;
        for payload in Parser::new(0).parse_all(wasm) {
            match payload? {
                Payload::ImportSection(imports) => {
                    for import in imports.into_imports() {
                        if matches!(import?.ty, TypeRef::Func(_)) {
                            functions.imported += 1;
                        }
                    }
                }
                Payload::FunctionSection(signatures) => {
                    for signature in signatures {
                        functions.own.push(Function {
                            signature: signature?,
                            ..Function::default()
                        });
                    }
                }
                Payload::CodeSectionEntry(body) => {
                    functions.own[bodies_read].read_body(body, wasm)?;
                    bodies_read += 1;
                }
                Payload::CustomSection(section) => {
                    if let KnownCustom::Name(names) = section.as_known() {
                        functions.read_names(names)?;
                    }
                }
                _ => {}
            }
        }
        Ok(functions)
    }

    fn read_names(&mut self, lists: NameSectionReader) -> Result<()> {
        for list in lists {
            let Name::Function(namings) = list? else {
                continue;
            };
            for naming in namings {
                let naming = naming?;
                if let Some(place) = naming.index.checked_sub(self.imported) {
                    self.own[place as usize].name = naming.name.into();
                }
            }
        }
        Ok(())
    }
}
