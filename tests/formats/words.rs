//! The whole vocabulary of 0.1, from its reference page and its source.

pub const TREATMENTS: &str = "poultice holy-water frog-tea amputate home-remedy cloth bath \
    ice-bath end-bath antipyretic prophylaxis incubation-care recovery-care strength-care";

pub const SPELLS: &str = "remove-disease heal remove-curse break-enchantment bless \
    cure-light-wounds cure-moderate-wounds cure-serious-wounds cure-critical-wounds \
    lesser-restoration restoration greater-restoration remove-blindness regenerate \
    neutralize-poison endure-elements protection-from-disease chill-metal slow-disease \
    improve-disease-recovery accelerate-disease contagion heroes-feast limited-wish mass-heal \
    wish miracle raise-dead resurrection true-resurrection";

pub const SCENES: &str = "episode rested carrier-slain carrier-touch rot-hands rot-legs rot-ears \
    paralysis mummy-near mummy-far mummy-destroyed break-free felled exertion moved aura hurried \
    impact struck relieved woken outbreak death-points soul-freed burned rotted destroyed";

pub const ORDERS: &str = "isolation poultice home-remedy cloth bath magical-feeding focus-wounds \
    focus-abilities focus-days masks sunlight warm-air good-food clean-quarters damp hunger \
    crowding";

pub const EVENTS: &str = "Check Rolled Timed Infected Stage Say Tell Remark Tally Harmed Healed \
    Effects Gained Lost Countdown Ended Diagnosed Died Remains Revived Done Clerical Overruled \
    Note EncounterEnded";

pub const EFFECTS: &str = "Modifier Skill Condition Label Note Fever MaxHp Wasting Sp Essence \
    Bars SlowHealing WeakCures ColdVulnerable BurningUp EnduresElements Advised Adviser";

pub const CHECKS: &str = "Fort Reflex Will Heal CasterLevel Str Con Balance End Medicine \
    Alchemy";
