//! `content`, `fields`, `check`, `pack`, `shot` and `audio`.

use std::{io::Write, path::Path};

use anyhow::{Context, Result, ensure};
use arcade::{Field, Library, Run, Setup};

use crate::{cli::Shot, data::Data};

pub fn content(library: &Library, game: &str, level: &Option<String>) -> Result<()> {
    let mut setup = Setup::new(game);
    setup.level.clone_from(level);
    let lists = [("levels", library.levels(game)?)]
        .into_iter()
        .chain(Run::new(library, &setup)?.content());
    Ok(writeln!(
        std::io::stdout(),
        "{}",
        serde_json::Value::from_iter(lists)
    )?)
}

pub fn fields(
    library: &Library,
    game: &str,
    level: &Option<String>,
    sets: &[String],
    as_markdown: bool,
) -> Result<()> {
    let mut setup = Setup::new(game);
    (setup.level, setup.sets) = (level.clone(), sets.to_vec());
    let fields = Run::new(library, &setup)?.fields();
    let text = if as_markdown {
        reference(game, &fields)
    } else {
        fields.iter().map(|field| format!("{field}\n")).collect()
    };
    Ok(std::io::stdout().write_all(text.as_bytes())?)
}

/// It leaves out the values, so that retuning does not outdate it.
fn reference(game: &str, fields: &[Field]) -> String {
    let mut nodes: Vec<(&str, Vec<String>)> = Vec::new();
    for field in fields
        .iter()
        .filter(|field| !field.name.contains('[') || field.name.contains("[0]"))
    {
        let (node, name) = field.name.split_once('.').unwrap_or_default();
        let range = match field.range {
            (None, None) => String::new(),
            (Some(least), None) => format!("{least} or more"),
            (least, Some(most)) => format!("{} to {most}", least.unwrap_or(0.0)),
        };
        if nodes.last().is_none_or(|(last, _)| *last != node) {
            nodes.push((node, Vec::new()));
        }
        let row = format!(
            "| `{}` | {range} | {} |\n",
            name.replace("[0]", "[n]"),
            field.tooltip.replace('|', "\\|")
        );
        nodes
            .last_mut()
            .into_iter()
            .for_each(|(_, rows)| rows.push(row.clone()));
    }
    let mut text = format!(
        "# Fields of {game}\n\nGenerated from the tooltips by `executor fields --game {game} --markdown`.\n"
    );
    for (index, (_, rows)) in nodes
        .iter()
        .enumerate()
        .filter(|(index, (_, rows))| nodes[..*index].iter().all(|(_, earlier)| earlier != rows))
    {
        let alike: Vec<_> = nodes[index..]
            .iter()
            .filter(|(_, other)| other == rows)
            .map(|(node, _)| *node)
            .collect();
        text += &format!(
            "\n## {}\n\n| Field | Range | Meaning |\n|---|---|---|\n{}",
            alike.join(", "),
            rows.concat()
        );
    }
    text
}

pub fn check(library: &Library) -> Result<()> {
    find_faults(library)?;
    Ok(writeln!(std::io::stdout(), "No faults in the data.")?)
}

pub fn find_faults(library: &Library) -> Result<()> {
    for warning in library.warnings() {
        writeln!(std::io::stderr(), "warning: {warning}")?;
    }
    library.check()?;
    for game in library.games() {
        for level in library.levels(game)? {
            let mut setup = Setup::new(game);
            setup.level = Some(level);
            Run::new(library, &setup)?;
        }
    }
    Ok(())
}

pub fn pack(library: &Library, out: &Path) -> Result<()> {
    library.check()?;
    let is_taken = out
        .read_dir()
        .is_ok_and(|mut entries| entries.next().is_some());
    ensure!(
        !is_taken,
        "{} is not empty; choose a new folder",
        out.display()
    );
    for (path, bytes) in library.used_files() {
        let file = out.join(path);
        let written = std::fs::create_dir_all(file.with_file_name(""))
            .and_then(|()| std::fs::write(&file, bytes));
        written.with_context(|| format!("cannot write {}", file.display()))?;
    }
    Ok(())
}

pub fn shot(
    data: &Data,
    Shot {
        file,
        out,
        seconds,
        size,
    }: &Shot,
) -> Result<()> {
    let png = arcade::shot(file, data.files()?, *seconds, *size)?;
    std::fs::write(out, png).with_context(|| format!("cannot write {}", out.display()))
}

pub fn audio(library: &Library, out: &Path) -> Result<()> {
    std::fs::create_dir_all(out).with_context(|| format!("cannot create {}", out.display()))?;
    let format = hound::WavSpec {
        channels: 2,
        sample_rate: arcade::SAMPLE_RATE,
        bits_per_sample: 16,
        sample_format: hound::SampleFormat::Int,
    };
    for (name, samples) in arcade::render_sounds(library)? {
        let path = out.join(format!("{name}.wav"));
        let write = || {
            let mut file = hound::WavWriter::create(&path, format)?;
            samples.iter().try_for_each(|sample| {
                file.write_sample((sample * f32::from(i16::MAX)).round() as i16)
            })?;
            file.finalize()
        };
        write().with_context(|| format!("cannot write {}", path.display()))?;
        writeln!(std::io::stdout(), "{}", path.display())?;
    }
    Ok(())
}
