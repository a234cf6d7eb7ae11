//! The replays page: each level's last and best run, and the files that the player has saved.

use super::launcher::GameCard;
use crate::{
    app::Services,
    kit::prelude::*,
    saves::{EXPORTS, replay_name},
};

/// As many as the page has room for.
const MOST_LISTED: usize = 12;

#[derive(Visit, Reflect, Default, Clone, Debug, TypeUuidProvider)]
#[type_uuid(id = "d05c2b76-1f84-49ea-a73d-8b6f4e91c0d5")]
#[visit(optional)]
pub struct ReplaysLinks {
    layout: Layout,
    /// Repeated for each replay, with its {title#}.
    #[reflect(tag = "required")]
    replay: Widgets,
    /// In a replay: shown for a game's last run.
    last: Widgets,
    /// In a replay: shown for a game's best run.
    best: Widgets,
    /// In a replay: shown for a saved file.
    file: Widgets,
    /// In a replay: shown unless it is a saved file.
    save: Widgets,
    /// Shown while there is no replay.
    empty: Widgets,
}

struct Listed {
    file: String,
    /// `last` or `best`, and none for a saved file.
    kind: Option<&'static str>,
    title: String,
}

#[derive(Default)]
pub struct ReplaysPage(Vec<Listed>);

impl ReplaysPage {
    pub fn list(&mut self, cards: &[GameCard], services: &mut Services) {
        let storage = services.saves.finish();
        let recorded = cards.iter().flat_map(|GameCard { level, poster, .. }| {
            let listed = |kind| Listed {
                file: replay_name(kind, level),
                kind: Some(kind),
                title: poster.title.to_string(),
            };
            ["last", "best"].map(listed)
        });
        let recorded = recorded.filter(|listed| !matches!(storage.read(&listed.file), Ok(None)));
        let exported = storage.list(EXPORTS).into_iter().map(|file| {
            let title = file
                .rsplit('/')
                .next()
                .unwrap_or_default()
                .trim_end_matches(".replay")
                .into();
            Listed {
                file,
                kind: None,
                title,
            }
        });
        self.0 = recorded.chain(exported).take(MOST_LISTED).collect();
    }

    /// A row's file, with its name.
    pub fn read(&self, row: usize, services: &mut Services) -> Option<(String, Result<Vec<u8>>)> {
        let name = &self.0.get(row)?.file;
        Some((
            name.clone(),
            services
                .saves
                .finish()
                .read(name)
                .and_then(|bytes| bytes.context("it is gone")),
        ))
    }

    pub fn export(
        &mut self,
        row: usize,
        cards: &[GameCard],
        services: &mut Services,
    ) -> Result<()> {
        let Some((name, bytes)) = self.read(row, services) else {
            return Ok(());
        };
        let place = services.saves.finish().export(&name, &bytes?)?;
        services.report_export(&place);
        self.list(cards, services);
        Ok(())
    }

    pub fn fill(&self, screen: &mut Screen) {
        let links = screen.links::<ReplaysLinks>();
        screen.rows(&links.replay, self.0.len());
        screen.show(&links.empty, self.0.is_empty());
        for (row, Listed { kind, title, .. }) in self.0.iter().enumerate() {
            screen.set_in_row("title", row, title);
            screen.show((&links.last, row), *kind == Some("last"));
            screen.show((&links.best, row), *kind == Some("best"));
            screen.show((&links.file, row), kind.is_none());
            screen.show((&links.save, row), kind.is_some());
        }
    }
}
