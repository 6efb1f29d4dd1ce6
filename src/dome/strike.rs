//! What a weapon makes and a shield absorbs.

/// One blow on its way to a gladiator.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub struct Strike {
    /// Its type, such as `"fire"`. A skin reduces only strikes of its own type.
    pub kind: &'static str,
    /// The health it would take if nothing stood in its way.
    pub strength: u8,
    /// How a log tells it, such as `"a searing fireball"`.
    pub description: &'static str,
}

impl Strike {
    /// A strike of this type, strength and description.
    pub fn new(kind: &'static str, strength: u8, description: &'static str) -> Self {
        Self { kind, strength, description }
    }
}
