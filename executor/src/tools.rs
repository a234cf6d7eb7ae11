//! The commands that read the data and print or write something from it: `content`, `fields`, `check`,
//! `shot` and `audio`.

use std::{
    io::{Write, stderr, stdout},
    path::{Path, PathBuf},
};

use anyhow::{Context, Result};
use arcade::{Level, Library, Replay, Run, Setup};

use crate::{
    cli::{FieldListing, Shot},
    data::Data,
    field_reference,
};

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
pub fn fields(library: &Library, listing: &FieldListing) -> Result<()> {
    let mut setup = Setup::new(&listing.game);
    setup.level = listing.level.clone();
    setup.sets = listing.set.clone();

    let fields = Run::new(library, &setup)?.fields();
    let text = if listing.markdown {
        field_reference::page(&listing.game, &fields)
    } else {
        fields.iter().map(|field| format!("{field}\n")).collect()
    };
    stdout().write_all(text.as_bytes())?;
    Ok(())
}

/// Prints the warnings, and then either the faults or that there are none.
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
    // No window opens on a project whose id is unusable.
    library.save_place()?;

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

/// Fails if the level has more content than a replay holds. It would play, but no run of it could be saved.
fn try_recording(run: &Run, library: &Library) -> Result<()> {
    let file = Replay::of(run).encode(run, false)?;
    Replay::decode(&file)?.open(library)?;
    Ok(())
}

/// Writes a picture of a scene, prefab or model, and warns of what is not drawn.
pub fn shot(data: &Data, shot: &Shot) -> Result<()> {
    let file = match &shot.file {
        Some(file) => file.clone(),
        None => level_file(data, shot)?,
    };
    let drawing = arcade::shot(
        &file,
        data.files()?,
        shot.seconds,
        shot.size,
        &game::REGISTRY,
    )?;
    for warning in drawing.warnings {
        writeln!(stderr(), "warning: {warning}")?;
    }
    std::fs::write(&shot.out, drawing.png)
        .with_context(|| format!("cannot write {}", shot.out.display()))
}

/// The file of the level that `shot --level` names.
fn level_file(data: &Data, shot: &Shot) -> Result<PathBuf> {
    let folder = data.folder.as_ref();
    let folder = folder.context("--level draws from a data folder; name one with --data")?;
    let library = data.load_without_pictures()?;
    let name = shot.level.as_deref().unwrap_or_default();
    let game = match &shot.game {
        Some(game) => game,
        None => library.game_with_level(name)?,
    };
    let level = Level::named(&library, game, Some(name))?;
    Ok(folder.join(Path::new(&level.scene).strip_prefix("data")?))
}

/// Writes every sound as a WAV file, or with a game or a level only that one's.
pub fn audio(library: &Library, game: Option<&str>, level: Option<&str>, out: &Path) -> Result<()> {
    let sounds = if game.is_some() || level.is_some() {
        arcade::render_level_sounds(library, &library.level(game, level)?)?
    } else {
        arcade::render_sounds(library)?
    };
    std::fs::create_dir_all(out).with_context(|| format!("cannot create {}", out.display()))?;
    for (name, samples) in sounds {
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
