//! The log for people: which lines are told, and under which headings.

mod closing;
mod explain;
mod paper;
mod story;

use std::io::Write;
use std::time::Duration;

use self::closing::Closing;
use self::explain::Explainer;
use self::paper::Paper;
use self::story::Story;
use crate::agency::{AgentId, Stop};
use crate::dome::{Event, Pools, Summary, Tournament};
use crate::input::number::grouped;
use crate::record::View;
use crate::record::dome::{Opening, Totals};
use crate::view::style::{Palette, Tone, bar, counted};
use crate::view::{Halt, pause};

/// How much the text tells.
#[derive(Debug, Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub enum Detail {
    /// Every turn
    All,
    /// Who fell to whom
    Deaths,
    /// One line a round
    Rounds,
    /// Only the result
    None,
}

pub struct Telling {
    pub detail: Detail,
    pub follow: Option<AgentId>,
    pub explain: bool,
    pub standings: bool,
    pub pace: Option<Duration>,
    pub palette: Palette,
    pub stop: Stop,
}

pub struct Text<W> {
    paper: Paper<W>,
    opening: Opening,
    telling: Telling,
    story: Story,
    explainer: Option<Explainer>,
    closing: Closing,
    /// As they stood before this round.
    before: Totals,
    /// As they stand, if every event is seen.
    now: Totals,
    /// The pools when it was last told which were dry.
    told_pools: Pools,
    /// Whether this round has a heading yet.
    headed: bool,
}

impl<W: Write> Text<W> {
    pub fn new(opening: &Opening, telling: Telling, out: W) -> Result<Self, Halt> {
        let totals = opening.totals();
        let explains = telling.explain && telling.tells_turns();
        Ok(Self {
            paper: Paper::new(out, telling.palette),
            story: Story::new(&opening.game, telling.palette),
            explainer: explains.then(|| Explainer::new(&opening.game)).transpose()?,
            closing: Closing::new(opening, &telling)?,
            opening: opening.clone(),
            telling,
            before: totals,
            now: totals,
            told_pools: totals.pools,
            headed: false,
        })
    }

    fn head_round(&mut self, round: u64) {
        if !std::mem::replace(&mut self.headed, true) {
            let (title, alive) = (format!("Round {round}"), grouped(self.before.living));
            let rule = "─".repeat(62_usize.saturating_sub(title.len() + alive.len()));
            let paper = &mut self.paper;
            paper.plain("\n").paint(Tone::Faint, "── ").paint(Tone::Strong, title);
            paper.paint(Tone::Faint, format_args!(" {rule} {alive} alive ──")).plain("\n");
        }
    }

    fn sum_up_round(&mut self, totals: &Totals) {
        let everyone = self.opening.game.roster().len();
        let width = grouped(everyone).len();
        let (alive, fell) = (grouped(totals.living), grouped(self.before.living - totals.living));
        let gap = if totals.round == 1 { "\n" } else { "" };
        self.paper.plain(gap).paint(Tone::Strong, format_args!("Round {:>3}  ", totals.round));
        self.paper.paint(Tone::Good, bar(totals.living.into(), everyone.into(), 20));
        self.paper.plain(format_args!("  {alive:>width$} alive  {fell:>width$} fell\n"));
    }

    /// Tells of each pool that has run dry since the last call.
    fn tell_dry_pools(&mut self, round: u64, pools: Pools) {
        let was = std::mem::replace(&mut self.told_pools, pools);
        for (name, was, is) in [
            ("weapons", was.weapons, pools.weapons),
            ("skins", was.skins, pools.skins),
            ("medicine", was.medicine, pools.medicine),
        ] {
            if was > 0 && is == 0 {
                if self.telling.detail != Detail::Rounds {
                    self.head_round(round);
                }
                story::dry_pool(name, &mut self.paper);
            }
        }
    }
}

impl Telling {
    fn tells_turns(&self) -> bool {
        self.detail == Detail::All || (self.detail == Detail::Rounds && self.follow.is_some())
    }

    fn tells(&self, event: &Event) -> bool {
        let other = match *event {
            Event::Attack { hit, .. } => hit.map(|hit| hit.target),
            Event::Death { by, .. } => Some(by),
            _ => None,
        };
        let is_death = matches!(event, Event::Death { .. });
        (self.tells_turns() || (self.detail == Detail::Deaths && is_death))
            && self.follow.is_none_or(|id| id == event.gladiator() || Some(id) == other)
    }
}

impl<W: Write> View<Tournament> for Text<W> {
    fn begin(&mut self) -> Result<(), Halt> {
        if self.telling.detail == Detail::None {
            return Ok(());
        }
        let Totals { living, pools, .. } = self.before;
        let paper = &mut self.paper;
        paper.paint(Tone::Triumph, "ULTRA DOME");
        paper.plain(format_args!(
            "  {}, seed {}\n",
            counted(living, "gladiator"),
            self.opening.seed
        ));
        let (weapons, skins) = (counted(pools.weapons, "weapon"), counted(pools.skins, "skin"));
        let medicine = counted(pools.medicine, "unit");
        paper
            .plain(format_args!("The dome holds {weapons}, {skins} and {medicine} of medicine.\n"));
        if let Some(id) = self.telling.follow {
            let name = self.opening.game.roster().name(id);
            paper.plain("This is the story of ").paint(Tone::Strong, name).plain(".\n");
        }
        if self.telling.tells_turns() {
            paper.paint(Tone::Faint, "A bar is the health of the one who drank or was struck.");
            paper.plain("\n");
        }
        Ok(paper.flush()?)
    }

    fn wants_events(&self, living: u32) -> bool {
        self.telling.tells_turns()
            || self.telling.detail == Detail::Deaths
            || self.closing.wants_events(living)
    }

    fn event(&mut self, round: u64, event: &Event) -> Result<(), Halt> {
        self.closing.note(round, event);
        self.now.apply(event);
        if self.telling.tells(event) {
            if self.telling.detail != Detail::Rounds {
                self.head_round(round);
            }
            self.story.tell(event, self.now.living, &mut self.paper.text);
            if let Some(explainer) = &mut self.explainer {
                explainer.explain(event, &mut self.paper);
            }
        }
        if let Some(explainer) = &mut self.explainer {
            explainer.note(event);
        }
        if self.telling.detail == Detail::All && self.now.pools != self.told_pools {
            self.tell_dry_pools(round, self.now.pools);
        }
        Ok(self.paper.spill()?)
    }

    fn round_ended(&mut self, totals: &Totals) -> Result<(), Halt> {
        let detail = self.telling.detail;
        if detail == Detail::Rounds {
            self.sum_up_round(totals);
        }
        if detail != Detail::None {
            self.tell_dry_pools(totals.round, totals.pools);
        }
        let told = std::mem::take(&mut self.headed) || detail == Detail::Rounds;
        (self.before, self.now) = (*totals, *totals);
        self.paper.flush()?;
        self.telling.pace.filter(|_| told).map_or(Ok(()), |pace| pause(pace, &self.telling.stop))
    }

    fn end(&mut self, summary: &Summary) -> Result<(), Halt> {
        if self.telling.detail != Detail::None {
            self.paper.plain("\n");
        }
        self.closing.tell(summary, self.before.living, &mut self.paper)?;
        Ok(self.paper.flush()?)
    }
}
