//! The reference cards that ship.

use plaguebook::creature::Condition;
use plaguebook::library::{Reference, Topic};
use plaguebook::rules::{RulesetId, Spell};
use strum::VariantArray;

#[test]
fn every_ruleset_spell_and_condition_has_one_card() {
    let rulesets = RulesetId::VARIANTS.iter().copied().map(Topic::Ruleset);
    let spells = Spell::VARIANTS.iter().copied().map(Topic::Spell);
    let conditions = Condition::VARIANTS.iter().copied().map(Topic::Condition);
    for topic in rulesets.chain(spells).chain(conditions) {
        let cards = Reference::all().iter().filter(|card| card.topic == topic);
        assert_eq!(cards.filter(|card| !card.rows.is_empty()).count(), 1, "{topic:?}");
    }
}
