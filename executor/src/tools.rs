//! The commands that read the data and print or write something from it: `content`, `fields`, `check`,
//! `shot` and `audio`.

use std::{
    io::{Write, stderr, stdout},
    path::Path,
};

use anyhow::{Context, Result};
use arcade::{Field, Library, Replay, Run, Setup};

use crate::{cli::Shot, data::Data};

/// Prints the names of a game's levels, enemies and the like, as JSON.
pub fn content(library: &Library, game: &str, level: &Option<String>) -> Result<()> {
    let mut setup = Setup::new(game);
    setup.level.clone_from(level);

    let mut lists = vec![("levels", library.levels(game)?)];
    lists.extend(Run::new(library, &setup)?.content());
    writeln!(stdout(), "{}", serde_json::Value::from_iter(lists))?;
    Ok(())
}

/// Prints every field of a game, with its value or as a page of the manual.
pub fn fields(
    library: &Library,
    game: &str,
    level: &Option<String>,
    sets: &[String],
    as_markdown: bool,
) -> Result<()> {
    let mut setup = Setup::new(game);
    setup.level.clone_from(level);
    setup.sets = sets.to_vec();

    let fields = Run::new(library, &setup)?.fields();
    let text = if as_markdown {
        reference(game, &fields)
    } else {
        fields.iter().map(|field| format!("{field}\n")).collect()
    };
    stdout().write_all(text.as_bytes())?;
    Ok(())
}

/// One table of the reference. Nodes whose rows are all alike share it.
struct Table<'a> {
    nodes: Vec<&'a str>,
    rows: String,
}

/// It leaves out the values, so that retuning does not outdate it.
fn reference(game: &str, fields: &[Field]) -> String {
    let mut tables: Vec<Table> = Vec::new();
    for of_one_node in fields.chunk_by(|a, b| node_of(a) == node_of(b)) {
        let node = node_of(&of_one_node[0]);
        let rows: String = of_one_node.iter().filter_map(row_of).collect();
        match tables.iter_mut().find(|table| table.rows == rows) {
            Some(table) => table.nodes.push(node),
            None => tables.push(Table {
                nodes: vec![node],
                rows,
            }),
        }
    }

    let mut text = format!(
        "# Fields of {game}\n\nGenerated from the tooltips by `executor fields --game {game} --markdown`.\n"
    );
    for Table { nodes, rows } in tables {
        let heading = nodes.join(", ");
        text += &format!("\n## {heading}\n\n| Field | Range | Meaning |\n|---|---|---|\n{rows}");
    }
    text
}

fn node_of(field: &Field) -> &str {
    let (node, _) = field.name.split_once('.').unwrap_or_default();
    node
}

/// A list's first item stands for all of them, so the others have no row.
fn row_of(field: &Field) -> Option<String> {
    if field.name.contains('[') && !field.name.contains("[0]") {
        return None;
    }
    let (_, name) = field.name.split_once('.')?;
    let name = name.replace("[0]", "[n]");
    let range = match field.range {
        (None, None) => String::new(),
        (Some(least), None) => format!("{least} or more"),
        (least, Some(most)) => format!("{} to {most}", least.unwrap_or(0.0)),
    };
    let meaning = field.tooltip.replace('|', "\\|");
    Some(format!("| `{name}` | {range} | {meaning} |\n"))
}

pub fn check(library: &Library) -> Result<()> {
    find_faults(library)?;
    writeln!(stdout(), "No faults in the data.")?;
    Ok(())
}

/// Prints the warnings, and fails unless every level starts and can be recorded.
pub fn find_faults(library: &Library) -> Result<()> {
    for warning in library.warnings() {
        writeln!(stderr(), "warning: {warning}")?;
    }
    library.check()?;

    for game in library.games() {
        for level in library.levels(game)? {
            let mut setup = Setup::new(game);
            setup.level = Some(level.clone());
            let run = Run::new(library, &setup)?;
            try_recording(&run, library)
                .with_context(|| format!("a run of {game} in `{level}` could not be saved"))?;
        }
    }
    Ok(())
}

/// A level with more content than a replay holds would play, but its players would lose their runs.
fn try_recording(run: &Run, library: &Library) -> Result<()> {
    let file = Replay::of(run).encode(run, false)?;
    Replay::decode(&file)?.open(library)?;
    Ok(())
}

pub fn shot(data: &Data, shot: &Shot) -> Result<()> {
    let png = arcade::shot(
        &shot.file,
        data.files()?,
        shot.seconds,
        shot.size,
        &game::REGISTRY,
    )?;
    std::fs::write(&shot.out, png).with_context(|| format!("cannot write {}", shot.out.display()))
}

/// Writes every sound as a WAV file.
pub fn audio(library: &Library, out: &Path) -> Result<()> {
    std::fs::create_dir_all(out).with_context(|| format!("cannot create {}", out.display()))?;
    for (name, samples) in arcade::render_sounds(library)? {
        let path = out.join(format!("{name}.wav"));
        write_wav(&path, &samples).with_context(|| format!("cannot write {}", path.display()))?;
        writeln!(stdout(), "{}", path.display())?;
    }
    Ok(())
}

fn write_wav(path: &Path, samples: &[f32]) -> hound::Result<()> {
    let format = hound::WavSpec {
        channels: 2,
        sample_rate: arcade::SAMPLE_RATE,
        bits_per_sample: 16,
        sample_format: hound::SampleFormat::Int,
    };
    let mut file = hound::WavWriter::create(path, format)?;
    for sample in samples {
        file.write_sample((sample * f32::from(i16::MAX)).round() as i16)?;
    }
    file.finalize()
}
