//! The reference cards that ship.

use plaguebook::games::GameId;
use plaguebook::library::{Reference, Topic};
use plaguebook::rules::ActionKind;
use plaguebook::rulesets;
use plaguebook::rulesets::RulesetId;
use strum::VariantArray;

#[test]
fn every_ruleset_spell_and_condition_has_one_card() {
    for &game in GameId::VARIANTS {
        let rulesets = RulesetId::in_game(game).map(Topic::Ruleset);
        let catalog = rulesets::catalog(game);
        let spells = catalog.actions(ActionKind::Spell).map(|spell| Topic::Spell(spell.id.word()));
        let conditions = catalog.conditions().iter().copied().map(Topic::Condition);
        for topic in rulesets.chain(spells).chain(conditions) {
            let cards = Reference::all()
                .iter()
                .filter(|card| card.topic == topic && card.games.contains(&game));
            assert_eq!(cards.filter(|card| !card.rows.is_empty()).count(), 1, "{game:?} {topic:?}");
        }
    }
}
