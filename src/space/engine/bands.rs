//! Cuts a world into bands, so that every second one can play at the same time.

use super::Strip;
use crate::agency::Dice;
use crate::space::Rules;
use crate::space::geometry::{Cut, Strips};

/// An even number of bands of nearly equal height, from a random strip round to it again. With
/// walls too, a band may continue from the bottom at the top; its two parts just never meet.
pub struct Bands {
    cut: Cut,
    offset: u32,
}

#[derive(Clone, Copy)]
pub enum Half {
    Even = 0,
    Odd = 1,
}

/// A band and its margins, which no other band of its half touches.
pub struct Band<'a, R: Rules> {
    pub number: u32,
    pub span: Strips,
    /// How many of `strips`, at each end, are only within reach.
    pub margin: usize,
    pub strips: Vec<&'a mut Strip<R>>,
}

impl Bands {
    pub fn new(cut: Cut, dice: &mut Dice) -> Self {
        Self { cut, offset: dice.below(cut.strips) }
    }

    pub fn in_a_half(cut: Cut) -> usize {
        (cut.strips / cut.band / 2) as usize
    }

    pub fn of_half<'a, R: Rules>(
        &self,
        half: Half,
        strips: &'a mut [Strip<R>],
    ) -> Vec<Band<'a, R>> {
        let Cut { strips: total, margin, .. } = self.cut;
        let bands = 2 * Self::in_a_half(self.cut) as u32;
        let start = |band: u32| (u64::from(band) * u64::from(total) / u64::from(bands)) as u32;
        let mut unclaimed: Vec<_> = strips.iter_mut().map(Some).collect();
        let band = |number| {
            let first = (self.offset + start(number) + total - margin) % total;
            let count = start(number + 1) - start(number) + 2 * margin;
            let claim = |strip: u32| unclaimed[(strip % total) as usize].take();
            let strips = (first..first + count).map(claim).collect::<Option<_>>();
            let strips = strips.expect("a band is as high as two margins");
            Band { number, span: Strips { first, count, total }, margin: margin as usize, strips }
        };
        (half as u32..bands).step_by(2).map(band).collect()
    }
}
