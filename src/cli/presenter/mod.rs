//! Opens the views of a game, played or replayed, and saves their files.

pub mod dome;
pub mod duel;

use std::path::Path;

use super::flags::DisplayFlags;
use super::output::{self, OutputFile};
use super::{Console, Failure};
use crate::record::{Game, GameViews, Halt, Setup, View, Views};
use crate::view::watch;

pub type ViewResult<'a, G> = Result<Box<dyn View<G> + 'a>, Halt>;

/// Makes the views of one game.
pub trait ViewFactory<G: Game> {
    /// For standard output.
    fn printed(&self, presenter: &Presenter<G>) -> Result<Box<dyn View<G>>, Failure>;

    fn record<'a>(&self, setup: &Setup<G>, file: &'a mut OutputFile) -> ViewResult<'a, G>;

    fn page<'a>(&self, setup: &Setup<G>, file: &'a mut OutputFile) -> ViewResult<'a, G>;

    fn live(&self, setup: &Setup<G>, options: watch::LiveOptions) -> ViewResult<'static, G>;

    /// For `-v`, if anyone listens.
    fn diagnostics(&self, presenter: &Presenter<G>) -> Option<Box<dyn View<G>>>;
}

/// A game, and the flags that say where it is shown.
pub struct Presenter<'a, G: Game> {
    pub setup: &'a Setup<G>,
    pub display: &'a DisplayFlags,
    pub record: Option<&'a Path>,
    pub console: &'a Console,
}

impl<G: Game> Presenter<'_, G> {
    /// Opens the views, lets `play` show them the events, and saves the files if all went well.
    pub fn present(
        &self,
        factory: &impl ViewFactory<G>,
        play: impl FnOnce(&mut GameViews<'_, G>) -> Result<G::Summary, Failure>,
    ) -> Result<(), Failure> {
        let Self { setup, display, console, .. } = *self;
        let mut record = OutputFile::create_if(self.record)?;
        let mut html = OutputFile::create_if(display.html.as_deref())?;
        let outlasts_viewer = record.is_some() || html.is_some();
        display.warn_of_ignored(console);

        let mut others =
            Vec::from_iter(output::is_printing().then(|| factory.printed(self)).transpose()?);
        others.extend(record.as_mut().map(|file| factory.record(setup, file)).transpose()?);
        others.extend(html.as_mut().map(|file| factory.page(setup, file)).transpose()?);
        others.extend(factory.diagnostics(self).map(|view| view as _));
        let live = display.watch.options(display.pace, console)?;
        let live =
            live.map(|options| factory.live(setup, options)).transpose()?.map(|view| view as _);

        let mut views = Views { live, others, outlasts_viewer };
        let summary = play(&mut views)?;
        views.end(&summary)?;
        drop(views);
        Ok(record.into_iter().chain(html).try_for_each(OutputFile::commit)?)
    }
}
