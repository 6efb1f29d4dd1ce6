//! Where the results of `study` and `merge` go.

use std::io::Write;
use std::path::{Path, PathBuf};

use clap::Args;

use crate::cli::output::{self, OutputFile};
use crate::cli::{Console, Failure};
use crate::input::Problem;
use crate::study::folder;
use crate::view::study::{Format, ReportView};

#[derive(Args)]
pub struct ResultFlags {
    /// How to print the summary
    #[arg(long, value_name = "FORMAT", default_value = "text")]
    format: Format,

    /// Also write one CSV row a run, with the seed that `run --seed` replays
    #[arg(long, value_name = "FILE")]
    pub each: Option<PathBuf>,

    /// Also write the summary as a self-contained page
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,
}

impl ResultFlags {
    /// Tries every output before the work. None is held open, or each kill would leave a
    /// temporary file behind.
    pub fn check<'a>(
        &'a self,
        inputs: impl IntoIterator<Item = &'a Path>,
        another_output: Option<&'a Path>,
        study_folder: Option<&Path>,
    ) -> Result<(), Problem> {
        let outputs = [self.each.as_deref(), self.html.as_deref(), another_output];
        // Its files may be links too, so they count as inputs beside their names being kept free.
        let stored = study_folder.into_iter().flat_map(|study| {
            let files = study.read_dir().into_iter().flatten().flatten().map(|file| file.path());
            files.filter(|file| folder::ensure_not_study_file(study, file).is_err())
        });
        let inputs: Vec<_> = inputs.into_iter().map(Path::to_owned).chain(stored).collect();
        for path in outputs.into_iter().flatten() {
            if let Some(study) = study_folder {
                folder::ensure_not_study_file(study, &output::resolved(path).unwrap_or_default())?;
            }
        }
        output::ensure_distinct(
            inputs.iter().map(PathBuf::as_path),
            outputs.into_iter().flatten(),
        )?;
        outputs.into_iter().flatten().try_for_each(OutputFile::check)
    }

    /// The page comes first, since a closed pipe ends the command. If it cannot be written, the
    /// summary is still printed.
    pub fn show(
        &self,
        report: &impl ReportView,
        command: &str,
        console: &Console,
    ) -> Result<(), Failure> {
        let page = self.html.as_deref().map_or(Ok(()), |path| {
            let mut file = OutputFile::create_checked(path)?;
            report.page(command, &mut file)?;
            Ok(file.commit()?)
        });
        let mut out = output::stdout();
        if self.format == Format::Csv {
            output::start_csv(&mut out)?;
        }
        let printed = report.write(self.format, console.palette, &mut out);
        page.and(printed.and_then(|()| out.flush()).map_err(Failure::from))
    }
}
