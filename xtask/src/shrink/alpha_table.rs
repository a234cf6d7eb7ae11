//! The engine's picture resizer has half a megabyte of reciprocals, which do not compress. This zeroes
//! them in the file, and has the wasm work them out as it starts.

use anyhow::{Result, bail};
use wasm_encoder::{BlockType, Function, MemArg, ValType};
use wasmparser::{DataKind, Operator, Parser, Payload};

const ENTRIES: i64 = 1 << 16;
const ENTRY_BYTES: u8 = 8;
const NUMERATOR: i64 = 0xffff << 34;

/// Zeroes the table, and gives the function that must run as the wasm starts.
pub fn take_out(wasm: &mut [u8]) -> Result<Function> {
    // Entry 0 is zero already, so the search begins at entry 1.
    let table: Vec<u8> = (1..ENTRIES)
        .flat_map(|index| ((NUMERATOR / index + 1) >> 1).to_le_bytes())
        .collect();
    let Some(start) = memchr::memmem::find(wasm, &table) else {
        let mut nothing = Function::new([]);
        nothing.instructions().end();
        return Ok(nothing);
    };
    wasm[start..][..table.len()].fill(0);
    let table_address = address_of(start, wasm)? - u64::from(ENTRY_BYTES);
    Ok(fill_table(table_address))
}

/// A function that writes the table at this address.
fn fill_table(table_address: u64) -> Function {
    const INDEX: u32 = 0;
    let mut function = Function::new([(1, ValType::I64)]);
    let mut code = function.instructions();
    code.loop_(BlockType::Empty);

    // Go on to the next entry.
    code.local_get(INDEX).i64_const(1).i64_add();
    code.local_tee(INDEX);

    // Its offset in the table.
    code.i32_wrap_i64().i32_const(ENTRY_BYTES.into()).i32_mul();

    // Its value, by the formula in `take_out`.
    code.i64_const(NUMERATOR).local_get(INDEX).i64_div_u();
    code.i64_const(1).i64_add();
    code.i64_const(1).i64_shr_u();
    code.i64_store(MemArg {
        offset: table_address,
        align: ENTRY_BYTES.ilog2(),
        memory_index: 0,
    });

    // Repeat up to the last entry.
    code.local_get(INDEX).i64_const(ENTRIES - 1).i64_lt_u();
    code.br_if(0);
    code.end().end();
    function
}

/// Where a byte of the file is in the wasm's memory.
fn address_of(file_offset: usize, wasm: &[u8]) -> Result<u64> {
    for payload in Parser::new(0).parse_all(wasm) {
        let Payload::DataSection(segments) = payload? else {
            continue;
        };
        for segment in segments {
            let segment = segment?;
            let first = segment.range.end - segment.data.len();
            if let DataKind::Active { offset_expr, .. } = segment.kind
                && let Operator::I32Const { value } = offset_expr.get_operators_reader().read()?
                && (first..segment.range.end).contains(&file_offset)
            {
                return Ok((value as usize + file_offset - first) as u64);
            }
        }
    }
    bail!("the table of reciprocals is not in the wasm's data")
}
