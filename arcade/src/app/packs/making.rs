//! Takes one level out of a designer's data: as a pack, or as data that opens straight on that level.

use std::io::{Cursor, Write};

use image::{DynamicImage, ImageFormat, imageops::FilterType};
use zip::{CompressionMethod, ZipWriter, write::SimpleFileOptions};

use crate::{
    app::loading,
    assets::{
        DataFiles,
        budget::Media,
        files::{ONLY_GAME, ONLY_ICON, ONLY_LEVEL},
        import::pixels,
        pack::{Manifest, Pack, check_card_picture, one_line},
        text_scan,
    },
    kit::Poster,
    prelude::*,
    sim::Level,
};

/// In pixels a side.
const ICON_SIDE: u32 = 256;

/// The same data, marked to hold one level alone, with an icon from that level's Poster.
pub fn level_alone(
    mut files: DataFiles,
    level: &Level,
    registry: &'static Registry,
) -> Result<DataFiles> {
    files.insert(ONLY_GAME, level.game.id.as_bytes());
    files.insert(ONLY_LEVEL, level.scene.as_bytes());
    let library = loading::open(files.clone(), Media::Decode, registry)?;
    let poster = loading::poster(&library, level);

    let icon = pixels_of(&poster.icon, &library).or_else(|| pixels_of(&poster.picture, &library));
    if let Some(icon) = icon {
        let square = icon.resize_to_fill(ICON_SIDE, ICON_SIDE, FilterType::Triangle);
        files.insert(ONLY_ICON, &png_of(&square)?);
    }
    Ok(files)
}

/// The pack of a level, with all that it uses. The error lists the level's faults.
pub fn pack(
    files: DataFiles,
    level: &Level,
    version: u64,
    registry: &'static Registry,
) -> Result<Pack> {
    let project = files.project_id()?.unwrap_or_default();
    let library = loading::open(files, Media::Decode, registry)?;
    level.check(&library)?;
    let poster = loading::poster(&library, level);

    let mut title = one_line(&poster.title, Manifest::LONGEST_NAME);
    if title.is_empty() {
        title = one_line(level.name(), Manifest::LONGEST_NAME);
    }
    let file_id = library.catalog.id_of(&level.scene).unwrap_or_default();
    Ok(Pack {
        manifest: Manifest {
            format: Manifest::FORMAT,
            made_with: Manifest::ARCADE.into(),
            id: Manifest::id_for(&project, file_id),
            title,
            author: one_line(&poster.author, Manifest::LONGEST_NAME),
            version,
            game: level.game.id.into(),
            level: level.scene.clone(),
        },
        card_picture: card_picture(&poster, &library)?,
        files: used_files(&library)?,
    })
}

/// The files that have been loaded, each with its id and its import options.
fn used_files(library: &Library) -> Result<DataFiles> {
    let all = &library.io.files;
    let mut used = DataFiles::default();
    for path in library.io.requested.lock().iter() {
        let Some(bytes) = all.get(path) else {
            continue;
        };
        match text_scan::text_of(bytes) {
            Ok(text) => used.insert(path, &text_scan::unindented(text.as_bytes())),
            Err(_) => used.insert(path, bytes),
        }

        // The file's own `.meta` may be missing, or a copy of another's.
        if let Some(id) = library.catalog.id_of(path) {
            let meta = format!("(resource_id: \"{id}\")");
            used.insert(&format!("{path}.meta"), meta.as_bytes());
        }
    }
    Ok(used)
}

fn card_picture(poster: &Poster, library: &Library) -> Result<Option<Vec<u8>>> {
    let Some(mut picture) = pixels_of(&poster.picture, library) else {
        return Ok(None);
    };
    let id = poster.picture.as_ref().map(|it| it.resource_uuid());
    if let Some(path) = id.and_then(|id| library.path_of(id))
        && let Some(file) = library.io.files.get(&path)
        && check_card_picture(file).is_ok()
    {
        return Ok(Some(file.into()));
    }

    let side = Pack::CARD_SIDE;
    if picture.width().max(picture.height()) > side {
        picture = picture.thumbnail(side, side);
    }
    png_of(&picture.into_rgb8().into()).map(Some)
}

fn pixels_of(picture: &Option<TextureResource>, library: &Library) -> Option<DynamicImage> {
    let picture = loading::picture(library, picture)?;
    let pixels = pixels::to_rgba(&picture.data_ref())?;
    Some(pixels.into())
}

fn png_of(picture: &DynamicImage) -> Result<Vec<u8>> {
    let mut file = Cursor::new(Vec::new());
    picture.write_to(&mut file, ImageFormat::Png)?;
    Ok(file.into_inner())
}

/// The pack's file.
pub fn zipped(pack: &Pack) -> Result<Vec<u8>> {
    let manifest = serde_json::to_vec_pretty(&pack.manifest)?;
    let mut entries = vec![(Pack::MANIFEST, manifest.as_slice())];
    if let Some(picture) = &pack.card_picture {
        entries.push((Pack::CARD_PICTURE, picture));
    }
    for path in pack.files.paths() {
        entries.push((path, pack.files.read(path)?));
    }

    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    let options = SimpleFileOptions::default()
        .last_modified_time(Default::default())
        .compression_method(CompressionMethod::Deflated);
    for (name, bytes) in entries {
        zip.start_file(name, options)?;
        zip.write_all(bytes)?;
    }
    Ok(zip.finish()?.into_inner())
}
