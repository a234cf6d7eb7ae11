//! The window in which Play's options are chosen. It offers what the open level has.

use arcade::{
    Level, Run, Setup, Skill,
    editor::Project,
    view::{Handle, Result, UiNode, UserInterface, Vec2},
};
use fyrox::gui::{
    BuildContext, HorizontalAlignment, VerticalAlignment,
    button::Button,
    check_box::{CheckBox, CheckBoxBuilder, CheckBoxMessage},
    dropdown_list::{DropdownList, DropdownListMessage},
    message::{MessageDirection, UiMessage},
    numeric::{NumericUpDown, NumericUpDownBuilder, NumericUpDownMessage},
    window::{Window, WindowAlignment, WindowMessage},
};

use super::options::{Gift, Options};
use crate::widgets::{self, chosen, drop_down, form_row};

/// In pixels.
const WIDTH: f32 = 420.0;
const GIFT_ROWS: usize = 4;
/// The lists of a game's content that `--give` takes from.
const GIFT_LISTS: [&str; 3] = ["weapons", "passives", "evolutions"];
const RANKS: [&str; 2] = ["at its first rank", "at its top rank"];

pub struct Form {
    window: Handle<Window>,
    pub play: Handle<Button>,
    wave: Handle<NumericUpDown<u32>>,
    minutes: Handle<NumericUpDown<u32>>,
    seconds: Handle<NumericUpDown<u32>>,
    character: Option<Choice>,
    /// Each is a thing and its rank.
    gifts: Vec<(Choice, Handle<DropdownList>)>,
    unhurt: Handle<CheckBox>,
    bot: Choice,
}

/// A drop-down list of names, above which is a choice for none of them.
struct Choice {
    list: Handle<DropdownList>,
    names: Vec<String>,
}

impl Choice {
    fn new(
        none: &str,
        names: Vec<String>,
        name: Option<&String>,
        context: &mut BuildContext,
    ) -> Self {
        let mut labels = vec![none];
        labels.extend(names.iter().map(String::as_str));
        let place = names.iter().position(|other| Some(other) == name);
        let list = drop_down(&labels, place.map_or(0, |place| place + 1), context);
        Self { list, names }
    }

    fn read(&self, ui: &UserInterface) -> Option<String> {
        let place = chosen(self.list, ui).checked_sub(1)?;
        self.names.get(place).cloned()
    }
}

impl Form {
    /// Opens it just below this button.
    pub fn open(
        project: &Project,
        level: &Level,
        options: &Options,
        button: Handle<Button>,
        ui: &mut UserInterface,
    ) -> Result<Self> {
        let setup = Setup {
            level: level.stored_id(),
            ..Setup::new(level.game.id)
        };
        let run = Run::new(&project.library, &setup)?;
        let context = &mut ui.build_ctx();
        let mut form = Self::fields(&run, options, context);
        let rows = form.rows(context);
        let title = format!("Play {}", project.title(level));
        form.window = widgets::dialog(&title, WIDTH, rows, context);

        let corner = ui[button].screen_bounds().right_bottom_corner();
        let corner = ui.screen_to_root_canvas_space(corner);
        let open = WindowMessage::Open {
            alignment: WindowAlignment::Position(corner - Vec2::x() * WIDTH),
            modal: false,
            focus_content: false,
        };
        ui.send(form.window, open);
        Ok(form)
    }

    fn fields(run: &Run, options: &Options, context: &mut BuildContext) -> Self {
        let vocabulary = run.level.game.vocabulary;
        let character = vocabulary.characters.map(|list| {
            let name = options.character.as_ref();
            Choice::new(
                "whoever you last chose",
                names_in(run, &[list]),
                name,
                context,
            )
        });

        let mut gifts = Vec::new();
        for row in (0..GIFT_ROWS).filter(|_| vocabulary.gifts.is_some()) {
            let gift = options.gifts.get(row);
            let name = gift.map(|gift| &gift.name);
            let thing = Choice::new("nothing", names_in(run, &GIFT_LISTS), name, context);
            let is_top_rank = gift.is_some_and(|gift| gift.is_top_rank);
            gifts.push((thing, drop_down(&RANKS, is_top_rank.into(), context)));
        }

        let skills = Skill::ALL.iter().map(ToString::to_string).collect();
        let skill = options.bot.map(|skill| skill.to_string());
        let tick_box = widgets::spaced()
            .with_horizontal_alignment(HorizontalAlignment::Left)
            .with_vertical_alignment(VerticalAlignment::Center);
        let last_wave = run.rules().last_wave(&run.scene.graph);
        Self {
            window: Handle::NONE,
            play: widgets::button("Play", context),
            wave: number(options.wave.min(last_wave), 1, last_wave, context),
            minutes: number(options.seconds / 60, 0, 59, context),
            seconds: number(options.seconds % 60, 0, 59, context),
            character,
            gifts,
            unhurt: CheckBoxBuilder::new(tick_box)
                .checked(Some(options.is_unhurt))
                .build(context),
            bot: Choice::new("you", skills, skill.as_ref(), context),
        }
    }

    fn rows(&self, context: &mut BuildContext) -> Vec<Handle<UiNode>> {
        let time = [
            self.minutes.to_base(),
            widgets::unit("minutes", context),
            self.seconds.to_base(),
            widgets::unit("seconds", context),
        ];
        let mut rows = Vec::new();
        let mut add = |label: &str, tooltip: &str, fields: &[Handle<UiNode>]| {
            rows.push(form_row(label, tooltip, fields, context));
        };
        add("From wave", "The wave to start at.", &[self.wave.to_base()]);
        add(
            "After",
            "A bot plays this long first, unhurt, and you take over from it.",
            &time,
        );
        if let Some(character) = &self.character {
            add(
                "As",
                "Any hero, even one that is locked.",
                &[character.list.to_base()],
            );
        }
        for (row, (thing, rank)) in self.gifts.iter().enumerate() {
            let label = if row == 0 { "With" } else { "and" };
            add(
                label,
                "Something that the hero starts with.",
                &[thing.list.to_base(), rank.to_base()],
            );
        }
        add(
            "Unhurt",
            "Nothing can hurt the player.",
            &[self.unhurt.to_base()],
        );
        add(
            "Played by",
            "A bot plays on while you work in the editor.",
            &[self.bot.list.to_base()],
        );

        rows.push(widgets::button_row(&[self.play], context));
        rows
    }

    pub fn read(&self, ui: &UserInterface) -> Options {
        let mut gifts = Vec::new();
        for (thing, rank) in &self.gifts {
            if let Some(name) = thing.read(ui) {
                let is_top_rank = chosen(*rank, ui) == 1;
                gifts.push(Gift { name, is_top_rank });
            }
        }
        Options {
            wave: *ui[self.wave].value,
            seconds: *ui[self.minutes].value * 60 + *ui[self.seconds].value,
            character: self.character.as_ref().and_then(|choice| choice.read(ui)),
            gifts,
            is_unhurt: *ui[self.unhurt].checked == Some(true),
            bot: self.bot.read(ui).and_then(|name| name.parse().ok()),
        }
    }

    pub fn is_changed_by(&self, message: &UiMessage, ui: &UserInterface) -> bool {
        let is_value = matches!(message.data(), Some(NumericUpDownMessage::<u32>::Value(_)))
            || matches!(message.data(), Some(DropdownListMessage::Selection(_)))
            || matches!(message.data(), Some(CheckBoxMessage::Check(_)));
        is_value
            && message.direction() == MessageDirection::FromWidget
            && ui.is_node_child_of(message.destination(), self.window)
    }

    pub fn is_closed_by(&self, message: &UiMessage) -> bool {
        message.destination() == self.window && matches!(message.data(), Some(WindowMessage::Close))
    }

    pub fn close(&self, ui: &UserInterface) {
        ui.send(self.window, WindowMessage::Close);
    }
}

/// The names in these lists of a run's content.
fn names_in(run: &Run, lists: &[&str]) -> Vec<String> {
    let content = run.content().into_iter();
    let wanted = content.filter(|(list, _)| lists.contains(list));
    wanted.flat_map(|(_, names)| names).collect()
}

fn number(
    value: u32,
    least: u32,
    most: u32,
    context: &mut BuildContext,
) -> Handle<NumericUpDown<u32>> {
    NumericUpDownBuilder::new(widgets::spaced())
        .with_min_value(least)
        .with_max_value(most)
        .with_step(1)
        .with_value(value)
        .build(context)
}
