//! `--follow`, for a model: who is followed, and how closely the engine must look.

use clap::Args;

use super::story::Story;
use crate::agency::AgentId;
use crate::agency::trace::Steps;
use crate::app::diagnostics::{self, Cast, DuringFlag, EngineDiagnostics, Request, TimingFlags};
use crate::app::{Console, Failure};
use crate::input::{Problem, number, printable};
use crate::model::contents::Inspect;

#[derive(Args)]
pub struct FollowFlags {
    /// Tell this agent's story, by its number or the name (or @NAME) of the node that it starts on; repeats
    #[arg(long, value_name = "AGENT")]
    follow: Vec<String>,

    #[command(flatten)]
    during: DuringFlag,

    #[command(flatten)]
    pub timing: TimingFlags,
}

impl FollowFlags {
    /// `hidden_by` is what keeps a story from being printed, if anything does.
    pub fn open(
        &self,
        hidden_by: Option<&str>,
        (is_free, prints_json): (bool, bool),
        console: &Console,
    ) -> Result<EngineDiagnostics, Failure> {
        let has_story = self.has_story(hidden_by);
        if !has_story && !diagnostics::is_on() && !self.timing.is_any_given() {
            let cause = hidden_by.filter(|_| !self.follow.is_empty());
            cause.inspect(|cause| console.warn_ignored("--follow", cause));
            if self.during.is_given() {
                console
                    .warn_ignored("--during", cause.unwrap_or("neither --follow nor diagnostics"));
            }
        }
        let steps = match diagnostics::is_on() {
            _ if has_story || diagnostics::tells_turns() => Steps::Told,
            true => Steps::Named,
            false => Steps::Off,
        };
        let (flags, rounds) = (&self.timing, self.during.rounds());
        let request = Request { flags, rounds, steps, is_free, prints_json };
        let engine = EngineDiagnostics::open(request, Cast::numbered())?;
        if steps > Steps::Off {
            diagnostics::capture(engine.tracer(), has_story);
        }
        Ok(engine)
    }

    fn has_story(&self, hidden_by: Option<&str>) -> bool {
        !self.follow.is_empty() && hidden_by.is_none()
    }

    /// Finds those to follow in a run that has started.
    pub fn story<'a>(
        &self,
        engine: &'a EngineDiagnostics,
        contents: Option<&dyn Inspect>,
        hidden_by: Option<&str>,
        console: &Console,
    ) -> Result<Story<'a>, Problem> {
        let mut followed = Vec::new();
        for word in &self.follow {
            let found = agents_meant(word, contents, console);
            if found.is_empty() {
                let why =
                    format!("--follow: no agent has the number or place `{}`", printable(word));
                let help = "agents are numbered from 0, as --save-agents lists them";
                return Err(Problem::new(why).help(help.to_owned()));
            }
            followed.extend(found);
        }
        followed.sort_unstable();
        followed.dedup();
        engine.tracer().follow(followed);
        contents.inspect(|contents| engine.tracer().describe_with(contents.describer()));
        let palette = self.has_story(hidden_by).then_some(console.palette);
        Ok(Story::new(&engine.cast, engine.tracer(), self.during.rounds(), palette))
    }
}

/// A number is an agent's, and any other word names a node, with or without an `@` before it.
fn agents_meant(word: &str, contents: Option<&dyn Inspect>, console: &Console) -> Vec<AgentId> {
    let at = |name| contents.map(|contents| contents.agents_at(name)).unwrap_or_default();
    let on_node = at(word);
    let Ok(number) = number::whole(word, 0..=u64::from(u32::MAX)) else {
        return word.strip_prefix('@').filter(|_| on_node.is_empty()).map_or(on_node, at);
    };
    let numbered = vec![AgentId(number as u32)];
    if !on_node.is_empty() && on_node != numbered {
        let why = format!("--follow {word} is the agent of that number, not the node");
        let help = format!("for those who start on the node, write --follow @{word}");
        console.warn(&Problem::new(why).help(help));
    }
    numbered
}
