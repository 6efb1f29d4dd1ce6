//! Walls and wrapping, along one side of a grid.

#[derive(Debug, Clone, Copy)]
pub struct Axis {
    pub length: u32,
    pub wraps: bool,
}

impl Axis {
    /// The shortest way. Half-way round counts as forward.
    #[inline(always)]
    pub fn offset(self, from: u32, to: u32) -> i32 {
        let (direct, length) = (to as i32 - from as i32, self.length as i32);
        match direct {
            _ if !self.wraps => direct,
            _ if direct > length / 2 => direct - length,
            _ if direct < -((length - 1) / 2) => direct + length,
            _ => direct,
        }
    }

    /// `from` moved by `offset`. Beyond a wall it is not below the length.
    #[inline(always)]
    pub fn shifted(self, from: u32, offset: i32) -> u32 {
        let direct = from.wrapping_add_signed(offset);
        if direct < self.length || !self.wraps {
            return direct;
        }
        self.wrapped(from, offset)
    }

    #[cold]
    fn wrapped(self, from: u32, offset: i32) -> u32 {
        (i64::from(from) + i64::from(offset)).rem_euclid(self.length.into()) as u32
    }

    /// How far `radius` extends backward and forward, without meeting a wall or itself.
    #[inline(always)]
    fn extent(self, centre: u32, radius: u32) -> (u32, u32) {
        let last = self.length - 1;
        let room = if self.wraps { (last / 2, self.length / 2) } else { (centre, last - centre) };
        (radius.min(room.0), radius.min(room.1))
    }

    /// Each coordinate within `radius`, with its offset, in ascending order of offset.
    #[inline(always)]
    pub fn around(self, centre: u32, radius: u32) -> impl Iterator<Item = (u32, i32)> {
        let (back, forward) = self.extent(centre, radius);
        // With a radius of 0 the compiler can then drop the tests for the edges.
        (-(back as i32)..forward as i32 + 1).map(move |offset| {
            (if radius == 0 { centre } else { self.shifted(centre, offset) }, offset)
        })
    }
}
