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

impl Picture {
    /// For a [`Run`](super::Run) of your own: `pixel` gives the colour at a column and a row.
    pub fn from_fn(columns: u32, rows: u32, mut pixel: impl FnMut(u32, u32) -> [u8; 3]) -> Self {
        let places = (0..rows).flat_map(|row| (0..columns).map(move |column| (column, row)));
        Self { columns, rows, pixels: places.map(|(column, row)| pixel(column, row)).collect() }
    }
}
