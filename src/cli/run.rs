//! `ultradome run`.

use std::path::PathBuf;
use std::time::{Duration, Instant};

use clap::Args;
use indicatif::ProgressBar;
use tracing::{debug, debug_span};

use super::flags::{
    DisplayFlags, EngineFlag, RosterFlags, RulesFlags, SeedFlag, TextFlags, ThreadsFlag,
};
use super::presenter::Presenter;
use super::presenter::dome::note_progress;
use super::{CommandLine, Console, Failure, output};
use crate::agency::{AgentId, Engine, Error, Settings, WaitLog};
use crate::dome::{Bout, Summary, Tournament};
use crate::input::Problem;
use crate::input::number::grouped;
use crate::record::dome::{Setup, Totals, TurnOrder};
use crate::record::{GameViews, View};
use crate::view::dome::{Trace, WaitTrace};

/// A shorter run needs no progress bar.
const PROGRESS_BAR_DELAY: Duration = Duration::from_millis(250);

/// Play an Ultra Dome tournament
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Run {
    #[command(flatten)]
    roster: RosterFlags,

    #[command(flatten)]
    rules: RulesFlags,

    #[command(flatten)]
    seed: SeedFlag,

    #[command(flatten)]
    engine: EngineFlag,

    #[command(flatten)]
    threads: ThreadsFlag,

    #[command(flatten)]
    text: TextFlags,

    #[command(flatten)]
    display: DisplayFlags,

    /// Also save every event, for `ultradome replay`
    #[arg(long, value_name = "FILE")]
    record: Option<PathBuf>,
}

const EXAMPLES: &str = "\
Examples:
  ultradome run --seed 7 --explain
  ultradome run -n 1M --follow-winner
  ultradome run -n 1M --format json
  ultradome run --roster class.csv --name-column First --name-column Last --pace 1
  ultradome run --set skins.fire.reduction=35 --standings --html fight.html";

impl Run {
    pub fn execute(self, console: &Console) -> Result<(), Failure> {
        let (display, text, record) = (&self.display, &self.text, self.record.as_deref());
        let inputs = self.rules.file().into_iter().chain(self.roster.file());
        output::ensure_distinct(inputs, record.into_iter().chain(display.html.as_deref()))?;
        let setup = &self.setup(console)?;
        let settings = Settings::new(setup.seed)
            .engine(self.engine.engine())
            .threads(self.threads.count())
            .stop_on(&console.stop);
        if text.follow_winner && !setup.is_lockstep() {
            let help =
                "save a run with --record FILE, and use `ultradome replay FILE --follow-winner`";
            let why = "--follow-winner plays it twice, and the free engine is not repeatable";
            return Err(Problem::new(why).help(help.to_owned()).into());
        }
        let look_ahead = || Ok(setup.game.play(&settings.clone().engine(Engine::Packed))?);
        let options = &text.options(setup.game.roster(), display, console, look_ahead)?;
        let presenter = Presenter { setup, display, record, console };
        presenter
            .present(options, |views| self.play(setup, settings, &options.follow, views, console))
    }

    fn setup(&self, console: &Console) -> Result<Setup, Failure> {
        let rules = self.rules.dome(console)?;
        let roster = self.roster.roster(&rules, console)?;
        let (seed, lockstep) = (self.seed.given_or_drawn()?, !self.engine.is_free());
        let mut command = CommandLine::new("run");
        command.flag("--seed", seed);
        self.roster.append_to(&mut command);
        self.rules.append_to(&mut command);
        self.engine.append_to(&mut command);
        let (game, turn_order) =
            (Tournament::new(rules, roster)?, TurnOrder::lockstep_if(lockstep));
        Ok(Setup { game, seed, turn_order, command: command.finish() })
    }

    fn play(
        &self,
        setup: &Setup,
        mut settings: Settings,
        followed: &[AgentId],
        views: &mut GameViews<'_, Tournament>,
        console: &Console,
    ) -> Result<Summary, Failure> {
        let started = Instant::now();
        let mut totals = setup.totals();
        note_progress(setup, &totals);
        let engine = settings.engine.chosen_for(totals.living as usize);
        debug!(%engine, threads = settings.thread_count(), seed = setup.seed, "starting");
        if !setup.is_lockstep() && Trace::tells_turns() {
            settings.waits = WaitLog::on();
            views.others.insert(0, Box::new(WaitTrace::new(setup, followed, &settings.waits)));
        }
        let mut bout = setup.game.start(&settings)?;
        record_what_is_wanted(&mut bout, views, setup, followed)?;
        if !setup.is_lockstep() && views.live.is_none() {
            console.note("note: the free engine is not repeatable; --record keeps a run");
        }
        views.begin()?;

        let (mut bar, unpaced) = (None, self.display.pace.is_none());
        loop {
            let round = totals.round + 1;
            if !debug_span!("round", number = round).in_scope(|| bout.step())? {
                return Ok(bout.finish()?);
            }
            totals = Totals { round, living: bout.census().present, pools: bout.pools() };
            let mut show = || {
                bout.events().try_for_each(|event| views.event(round, &event))?;
                note_progress(setup, &totals);
                views.round_ended(&totals)
            };
            match &bar {
                Some(bar) => ProgressBar::suspend(bar, show),
                None => show(),
            }?;
            if unpaced && views.live.is_none() && started.elapsed() > PROGRESS_BAR_DELAY {
                let everyone = bout.census().population;
                let bar = bar.get_or_insert_with(|| progress_bar(everyone, console));
                bar.set_position((everyone - totals.living).into());
                bar.set_message(format!("round {round}, {} alive", grouped(totals.living)));
            }
            record_what_is_wanted(&mut bout, views, setup, followed)?;
        }
    }
}

/// Has the next round record no more events than the views need, since they cost more than playing.
fn record_what_is_wanted(
    bout: &mut Bout,
    views: &GameViews<'_, Tournament>,
    setup: &Setup,
    followed: &[AgentId],
) -> Result<(), Error> {
    let living = bout.census().present;
    match views.wants_events(living) {
        true if setup.is_lockstep() && !views.wants_every_turn(living) => {
            bout.record_events_of(followed)
        }
        wanted => bout.record_events(wanted),
    }
}

/// It shows no time left: few die in the early rounds, so the estimate would be far off.
fn progress_bar(gladiators: u32, console: &Console) -> ProgressBar {
    console.progress_as(
        "{bar:24} {percent:>3}% fallen  {elapsed}  {wide_msg}",
        u64::from(gladiators) - 1,
    )
}
