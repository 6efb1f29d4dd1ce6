//! What a run looks like from above.

/// A picture of a world.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Picture {
    /// Its width, in pixels.
    pub columns: u32,
    /// Its height, in pixels.
    pub rows: u32,
    /// Red, green and blue, row by row from the top.
    pub pixels: Vec<[u8; 3]>,
}
