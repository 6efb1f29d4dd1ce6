//! One round drawn as a lane for each thread, and one for the facilitator.

use std::collections::BTreeMap;
use std::io::{self, Write};
use std::ops::Range;

use super::Cast;
use super::line::duration;
use crate::agency::trace::{Activity, Awaited, Nanos, Party, Record};
use crate::app::style::{Palette, Tone};

/// With its label, a lane fits 80 columns.
const CELLS: usize = 66;
const HEIGHTS: [char; 8] = ['▁', '▂', '▃', '▄', '▅', '▆', '▇', '█'];
const KEY: &str = "█ at work, in the worker's colour   x waits for the mutex   · idle";

pub struct Lanes {
    round: u64,
    time: Range<Nanos>,
    /// By thread, after the facilitator's under `None`.
    lanes: BTreeMap<Option<u32>, [Slice; CELLS]>,
}

/// What one character stands for.
#[derive(Clone, Copy, Default)]
struct Slice {
    work: Nanos,
    waiting: Nanos,
    /// The longest single stretch of work in it.
    longest: Option<(Nanos, Party)>,
}

impl Lanes {
    pub fn draw(round: u64, time: Range<Nanos>, records: &[Record]) -> Self {
        let mut all = Self { round, time, lanes: BTreeMap::new() };
        let (start, width) = (all.time.start, all.slice_width());
        for record in records {
            let (lane, is_wait) = match record.what {
                Activity::Hold { .. } => (None, false),
                Activity::Wait { on: Awaited::Mutex, .. } => (Some(record.thread), true),
                _ if record.is_work() => (Some(record.thread), false),
                _ => continue,
            };
            let lane = all.lanes.entry(lane).or_insert([Slice::default(); CELLS]);
            let (from, to) = (record.start.saturating_sub(start), record.end.saturating_sub(start));
            for cell in from / width..to.div_ceil(width).min(CELLS as u64) {
                let slice = &mut lane[cell as usize];
                let length = to.min((cell + 1) * width) - from.max(cell * width);
                if is_wait {
                    slice.waiting += length;
                    continue;
                }
                slice.work += length;
                if slice.longest.is_none_or(|(longest, _)| length > longest) {
                    slice.longest = Some((length, record.who));
                }
            }
        }
        all
    }

    fn slice_width(&self) -> Nanos {
        (self.time.end - self.time.start).div_ceil(CELLS as u64).max(1)
    }

    pub fn write(&self, palette: Palette, out: &mut impl Write) -> io::Result<()> {
        let title = palette.paint(Tone::Strong, format!("Round {}", self.round));
        writeln!(
            out,
            "\n{title}  {} from left to right",
            duration(self.time.end - self.time.start)
        )?;
        for (thread, slices) in &self.lanes {
            let label =
                thread.map_or("facilitator".to_owned(), |number| format!("thread {number}"));
            write!(out, "{label:<13}")?;
            for &Slice { work, waiting, longest } in slices {
                let height = (8 * work / self.slice_width()).min(7) as usize;
                let (tone, mark) = match longest {
                    None => (Tone::Faint, '·'),
                    Some(_) if 2 * waiting > work => (Tone::Grave, 'x'),
                    Some((_, who)) => (Cast::hue(who), HEIGHTS[height]),
                };
                write!(out, "{}", palette.paint(tone, mark))?;
            }
            writeln!(out)?;
        }
        writeln!(out, "{:13}{}", "", palette.paint(Tone::Faint, KEY))
    }
}
