//! The engine's picture resizer has half a megabyte of reciprocals, which do not compress. The wasm works
//! them out as it starts instead.

use anyhow::{Context, Result, bail};
use wasm_encoder::{BlockType, Function, MemArg, ValType};
use wasmparser::{DataKind, Operator, Parser, Payload};

const ENTRIES: i64 = 1 << 16;
const NUMERATOR: i64 = 0xffff << 34;

/// Zeroes the table, and gives the function that fills it again.
pub fn take_out(wasm: &mut [u8]) -> Result<Function> {
    let table: Vec<_> = (1..ENTRIES)
        .flat_map(|index| ((NUMERATOR / index + 1) >> 1).to_le_bytes())
        .collect();
    let start =
        memchr::memmem::find(wasm, &table).context("the wasm has no table of reciprocals")?;
    wasm[start..][..table.len()].fill(0);
    // The table's first entry is 0, and so is not among those.
    let entry = MemArg {
        offset: address_of(start, wasm)? - 8,
        align: 3,
        memory_index: 0,
    };

    let mut function = Function::new([(1, ValType::I64)]);
    let mut code = function.instructions();
    code.loop_(BlockType::Empty);
    code.local_get(0)
        .i64_const(1)
        .i64_add()
        .local_tee(0)
        .i32_wrap_i64()
        .i32_const(8)
        .i32_mul();
    code.i64_const(NUMERATOR)
        .local_get(0)
        .i64_div_u()
        .i64_const(1)
        .i64_add()
        .i64_const(1)
        .i64_shr_u();
    code.i64_store(entry);
    code.local_get(0).i64_const(ENTRIES - 1).i64_lt_u().br_if(0);
    code.end().end();
    Ok(function)
}

/// Where a byte of the file is in the wasm's memory.
fn address_of(place: usize, wasm: &[u8]) -> Result<u64> {
    for payload in Parser::new(0).parse_all(wasm) {
        let Payload::DataSection(segments) = payload? else {
            continue;
        };
        for segment in segments {
            let segment = segment?;
            let first = segment.range.end - segment.data.len();
            if let DataKind::Active { offset_expr, .. } = segment.kind
                && let Operator::I32Const { value } = offset_expr.get_operators_reader().read()?
                && (first..segment.range.end).contains(&place)
            {
                return Ok((value as usize + place - first) as u64);
            }
        }
    }
    bail!("the table of reciprocals is not in the wasm's data")
}
