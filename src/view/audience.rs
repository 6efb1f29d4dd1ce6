//! All the views of one game, shown the same things.

use super::Halt;

pub struct Audience<V: ?Sized> {
    /// It holds the terminal, so it ends before the others print; and its viewer may quit.
    pub live: Option<Box<V>>,
    pub views: Vec<Box<V>>,
    /// Whether the game goes on when the viewer quits, as it must while a file is written.
    pub outlasts_viewer: bool,
}

impl<V: ?Sized> Audience<V> {
    #[inline]
    pub fn show(&mut self, mut show: impl FnMut(&mut V) -> Result<(), Halt>) -> Result<(), Halt> {
        if let Some(live) = &mut self.live {
            match show(live) {
                Err(Halt::Quit) if self.outlasts_viewer => self.live = None,
                shown => shown?,
            }
        }
        self.views.iter_mut().try_for_each(|view| show(view))
    }

    /// Shows the ending, which the others get even if the viewer quits at it.
    pub fn show_last(
        &mut self,
        mut end: impl FnMut(&mut V) -> Result<(), Halt>,
    ) -> Result<(), Halt> {
        match self.live.take().map(|mut live| end(&mut live)) {
            None | Some(Ok(()) | Err(Halt::Quit)) => self.show(end),
            Some(Err(halt)) => Err(halt),
        }
    }
}
