//! The two commands that open the game's window: playing, and watching a replay.
//!
//! Each turns its flags into a [`Launch`], which tells the arcade what to open on.

use anyhow::Result;
use arcade::{Launch, Places, RoomLaunch, Seat};

use crate::{
    cli::{Cli, RoomFlags, RunFlags, Viewing},
    data::Data,
    export::site_maker,
};

/// Opens the launcher, or the run that the flags describe.
pub fn play(cli: &Cli, data: Data) -> Result<()> {
    let flags = &cli.run;
    let launch = Launch {
        game: flags.game.clone(),
        seed: flags.seed,
        wave: flags.wave,
        seconds: flags.time,
        is_unhurt: flags.unhurt,
        level: flags.level.clone(),
        pack: flags.pack.as_deref().map(arcade::read_pack).transpose()?,
        character: flags.hero.clone(),
        give: flags.give.clone(),
        players: flags.players.map(usize::from),
        versus: flags.versus,
        sets: flags.set.clone(),
        trace: flags.open_trace()?,
        record: flags.record_path()?,
        ghost: flags.read_ghost()?,
        daily: flags.day(),
        bot: cli.bot,
        url: cli.link.clone(),
        room: wanted_room(&cli.room),
        name: cli.room.name.clone(),
        is_watching: cli.room.watch,
        ..Launch::default()
    };
    open(launch, cli, data)
}

fn wanted_room(flags: &RoomFlags) -> Option<RoomLaunch> {
    match &flags.host {
        Some(relay) => Some(RoomLaunch::Host(relay.clone())),
        None => flags.join.clone().map(RoomLaunch::Join),
    }
}

/// Opens a replay in the viewer.
pub fn watch(viewing: &Viewing, cli: &Cli, data: Data) -> Result<()> {
    let flags = RunFlags {
        trace: viewing.trace.clone(),
        record: viewing.record.clone(),
        ..RunFlags::default()
    };
    let launch = Launch {
        replay: Some(arcade::read_replay(&viewing.file)?),
        pack: viewing.pack.as_deref().map(arcade::read_pack).transpose()?,
        take_over: viewing.take_over,
        take_over_seat: viewing.seat.map(Seat::try_from).transpose()?,
        trace: flags.open_trace()?,
        record: flags.record_path()?,
        ..Launch::default()
    };
    open(launch, cli, data)
}

fn open(launch: Launch, cli: &Cli, data: Data) -> Result<()> {
    let files = data.files()?;
    let places = Places {
        save_dir: cli.save_dir.clone(),
        site: site_maker(&data),
        data_dir: data.folder,
        open_file: cli.override_scene.clone(),
    };
    arcade::play(files, places, launch, &game::REGISTRY)
}
