//! Starting, switching and restoring campaigns, and rescuing one that cannot be saved.

use std::path::PathBuf;
use std::rc::Rc;

use itertools::Itertools;
use strum::VariantArray;

use super::menu::{Item, Menu};
use super::prompt::Prompt;
use super::{Flow, Layer, transfer};
use crate::campaign::{Campaign, Command};
use crate::games::GameId;
use crate::rulesets::RulesetId;
use crate::store::{self, Backups, CampaignFile, Home};
use crate::tui::main_screen::MainScreen;
use crate::tui::session::Status;
use crate::view::{Ink, Phrase};

type Then = Rc<dyn Fn(&mut MainScreen) -> Flow>;

/// What a new campaign asks first.
pub fn games() -> Box<dyn Layer> {
    let item = |&game: &GameId| {
        // A game's own ruleset comes before those that it borrows.
        let rulesets = RulesetId::in_game(game).sorted_by_key(|it| it.game() != game).collect_vec();
        let about = match rulesets[..] {
            [only] => only.info().about.into(),
            _ => rulesets.iter().map(|ruleset| ruleset.title()).join(", "),
        };
        Item::new(game.title(), about, move |screen| match rulesets[..] {
            [only] => screen.run(Command::Prefer(only)),
            _ => Flow::Open(choice_of(&rulesets)),
        })
    };
    Menu::titled("Welcome to Plaguebook", GameId::VARIANTS.iter().map(item).collect())
        .introduced(Phrase::plain("Which game does your table play?"))
}

/// The first of `rulesets` is the game's own, and so preferring it is what settles the game.
fn choice_of(rulesets: &[RulesetId]) -> Box<dyn Layer> {
    let own = rulesets.first().copied();
    let item = |&ruleset: &RulesetId| {
        Item::new(ruleset.title(), ruleset.info().about, move |screen| {
            if let Some(own) = own.filter(|own| own.game() != ruleset.game()) {
                screen.run(Command::Prefer(own));
            }
            screen.run(Command::Prefer(ruleset))
        })
    };
    let intro = "Which disease rules does your table prefer? The others stay at hand, and the prefer command changes it.";
    Menu::titled("Welcome to Plaguebook", rulesets.iter().map(item).collect())
        .introduced(Phrase::plain(intro))
}

pub fn menu(screen: &MainScreen) -> Box<dyn Layer> {
    let open = screen.session.path();
    let item = |path: PathBuf| match path.canonicalize().ok().as_deref() == open {
        true => Item::new(Home::name_of(&path), "open now", |_| Flow::Done),
        false => Item::new(Home::name_of(&path), "", move |screen| {
            let path = path.clone();
            once_saved(screen, move |screen| match screen.home.open(&path) {
                Ok((file, campaign)) => take_up(screen, file, campaign),
                Err(why @ store::Error::Damaged { backup: Some(_), .. }) => Flow::Open(
                    Menu::titled("The campaign is damaged", vec![recovery(path.clone())])
                        .introduced(Phrase::new(Ink::Bad, why)),
                ),
                Err(why) => screen.refuse(why),
            })
        }),
    };
    let new = Item::new("start a new campaign…", "", |screen| {
        once_saved(screen, |_| Flow::Swap(name_one()))
    });
    let (here, lost) = (screen.home.list().into_iter(), screen.home.lost().into_iter());
    Menu::titled("Campaigns", here.map(item).chain(lost.map(recovery)).chain([new]).collect())
}

/// Puts back a campaign whose file is missing or damaged, and opens it.
fn recovery(path: PathBuf) -> Item {
    let name = format!("put back {}", Home::name_of(&path));
    Item::new(name, "from its newest good state", move |screen| {
        let path = path.clone();
        once_saved(screen, move |screen| {
            let Some(backup) = store::newest_good(&path) else {
                return screen.refuse("nothing of it can be read");
            };
            match CampaignFile::lock(&path).and_then(|mut file| Ok((file.restore(backup)?, file))) {
                Ok((campaign, file)) => {
                    screen.home.remember(&path);
                    take_up(screen, file, campaign)
                }
                Err(why) => screen.refuse(why),
            }
        })
    })
}

fn take_up(screen: &mut MainScreen, file: CampaignFile, campaign: Campaign) -> Flow {
    let news = format!("Opened {}.", campaign.state().settings.name);
    screen.session.adopt(file, campaign);
    screen.begin_again(news)
}

fn name_one() -> Box<dyn Layer> {
    Prompt::new(Phrase::new(Ink::Strong, "A new campaign"), "Name", |screen, name| {
        let campaign = Campaign::new(name, rand::random());
        match screen.home.create(campaign.snapshot()).and_then(|mut file| Ok((file.load()?, file)))
        {
            Ok((campaign, file)) => {
                take_up(screen, file, campaign);
                Flow::Swap(games())
            }
            Err(why) => screen.refuse(why),
        }
    })
}

pub fn backups(screen: &MainScreen) -> Box<dyn Layer> {
    let backups = screen.session.path().map(|path| Backups::of(path).list()).unwrap_or_default();
    let item = |backup: &store::Backup| {
        let number = backup.number;
        Item::new(backup.describe(), format_args!("number {number}"), move |screen| {
            match screen.session.revert(|file| file.restore(number)) {
                Ok(()) => screen.begin_again("Restored. What it replaced is now a backup too."),
                Err(why) => screen.refuse(why),
            }
        })
    };
    Menu::titled("Restore a backup", backups.iter().map(item).collect())
}

/// Goes on when the campaign is safe on disk. If it cannot be saved, asks what to do first.
pub fn once_saved(
    screen: &mut MainScreen,
    then: impl Fn(&mut MainScreen) -> Flow + 'static,
) -> Flow {
    screen.session.flush();
    match screen.session.status() {
        Status::Failed(fault) => Flow::Open(rescue(fault, Rc::new(then))),
        _ => then(screen),
    }
}

fn rescue(fault: &store::Error, then: Then) -> Box<dyn Layer> {
    let after = |mend: fn(&mut MainScreen) -> store::Result<()>| {
        let then = then.clone();
        move |screen: &mut MainScreen| match mend(screen) {
            Ok(()) => then(screen),
            Err(why) => screen.refuse(why),
        }
    };
    let mut items = Vec::new();
    if matches!(fault, store::Error::Changed(_)) {
        let keep_mine = after(|screen| screen.session.overwrite());
        let keep_theirs = after(|screen| {
            screen.session.revert(CampaignFile::load)?;
            screen.begin_again("Took up the file as the other program left it.");
            Ok(())
        });
        items.push(Item::new(
            "keep what is on screen",
            "the other version becomes a backup",
            keep_mine,
        ));
        items.push(Item::new(
            "keep the other version",
            "what is on screen becomes a backup",
            keep_theirs,
        ));
    }
    items.push(Item::new("save to another place…", "", move |_| {
        Flow::Swap(elsewhere(then.clone()))
    }));
    items.push(Item::new("go back", "saving is tried again every few seconds", |_| Flow::Done));
    Menu::titled("The campaign is not saved", items).introduced(Phrase::new(Ink::Bad, fault))
}

fn elsewhere(then: Then) -> Box<dyn Layer> {
    let submit = move |screen: &mut MainScreen, typed: &str| match screen
        .session
        .save_as(&transfer::path_from(typed))
    {
        Ok(()) => then(screen),
        Err(why) => screen.refuse(why),
    };
    Prompt::new(Phrase::new(Ink::Strong, "Save to another place"), "File", submit)
        .filled("~/rescued.ron")
        .advised("Open it later with: plaguebook --file FILE")
}
