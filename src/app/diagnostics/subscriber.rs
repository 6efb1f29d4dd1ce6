//! `-v` and `RUST_LOG`: which lines are wanted, and how `tracing` events become lines.

use std::fmt::Debug;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Once, OnceLock};

use serde_json::Value;
use tracing::field::{Field, Visit};
use tracing::level_filters::LevelFilter;
use tracing::span::{Attributes, Id, Record};
use tracing::subscriber::Interest;
use tracing::{Event, Metadata};
use tracing_subscriber::layer::{Context, Layer, SubscriberExt};
use tracing_subscriber::{EnvFilter, Registry};

use super::flags::TraceFormat;
use super::{Line, stderr};
use crate::agency::trace::{self, Remark, Tracer};
use crate::app::style::Palette;

struct Setup {
    verbosity: u8,
    filter: String,
    /// The finest level that the filter may let through.
    level: LevelFilter,
    format: TraceFormat,
    palette: Palette,
}

static SETUP: OnceLock<Setup> = OnceLock::new();
static IS_MODEL_MUTED: AtomicBool = AtomicBool::new(false);
/// The run that takes a model's own lines, and whether its story wants them all.
static CAPTURE: OnceLock<(Tracer, bool)> = OnceLock::new();

pub fn start(verbosity: u8, format: TraceFormat, palette: Palette) {
    // The clock and the numbers of the threads start here.
    let _ = (trace::now(), trace::thread_number());
    let filter = match verbosity {
        0 => std::env::var("RUST_LOG").map_or("off".to_owned(), |it| with_literal_names(&it)),
        1 => "warn,ultradome=debug".to_owned(),
        2 => "warn,ultradome=trace,ultradome::agency=info".to_owned(),
        _ => "warn,ultradome=trace".to_owned(),
    };
    let level = match &*filter {
        "" | "off" => LevelFilter::OFF,
        _ => {
            EnvFilter::builder().parse_lossy(&filter).max_level_hint().unwrap_or(LevelFilter::TRACE)
        }
    };
    SETUP.get_or_init(|| Setup { verbosity, filter, level, format, palette });
    if is_on() {
        install();
    }
}

/// Has a model's own lines recorded with their agent and round, to be told after that round.
pub fn capture(tracer: &Tracer, for_story: bool) {
    CAPTURE.get_or_init(|| (tracer.clone(), for_story));
    install();
}

fn install() {
    static ONCE: Once = Once::new();
    ONCE.call_once(|| {
        let filter = SETUP.get().filter(|_| is_on()).map_or("off", |setup| &setup.filter);
        let lines = Lines { filter: EnvFilter::builder().parse_lossy(filter) };
        // A model's `main` may have installed a subscriber of its own, which then keeps its lines.
        let _ = tracing::subscriber::set_global_default(Registry::default().with(lines));
    });
}

fn verbosity() -> u8 {
    SETUP.get().map_or(0, |setup| setup.verbosity)
}

pub fn is_on() -> bool {
    SETUP.get().is_some_and(|setup| setup.level > LevelFilter::OFF)
}

/// Whether any line of a single turn may be wanted.
pub fn tells_turns() -> bool {
    SETUP.get().is_some_and(|setup| setup.level == LevelFilter::TRACE)
}

pub fn tells_engines() -> bool {
    tells_turns() && verbosity() != 2
}

/// Whether every line shows its time and thread. Without them two runs can be compared with `diff`.
pub fn has_stamps() -> bool {
    verbosity() >= 3
}

pub fn is_json() -> bool {
    SETUP.get().is_some_and(|setup| setup.format == TraceFormat::Json)
}

pub fn palette() -> Palette {
    SETUP.get().map_or(Palette::new(false), |setup| setup.palette)
}

/// Prints a line that has passed the filter.
pub fn print(line: &Line) {
    stderr::write(&match is_json() {
        true => serde_json::to_string(line).expect("its keys are text") + "\n",
        false => line.to_text(palette(), has_stamps()),
    });
}

/// A filter takes a field's value for a pattern, and ends it at a comma. Here a name means itself,
/// in quotes or not.
fn with_literal_names(filter: &str) -> String {
    let (mut done, mut rest) = (String::new(), filter);
    while let Some((before, after)) = rest.split_once("{name=") {
        let Some(end) = after.find("}]") else { break };
        let name = &after[..end];
        let name = name.strip_prefix('"').and_then(|it| it.strip_suffix('"')).unwrap_or(name);
        done.extend([before, "{name="]);
        done.extend(name.chars().map(|it| format!("\\U{:08X}", u32::from(it))));
        rest = &after[end..];
    }
    done + rest
}

/// Prints the events that `filter` lets through, and hands a model's own to the run that made them.
struct Lines {
    filter: EnvFilter,
}

/// Drops the model's own lines, on every thread, while it does work that is no part of the run.
pub fn muted<T>(work: impl FnOnce() -> T) -> T {
    IS_MODEL_MUTED.store(true, Relaxed);
    let result = work();
    IS_MODEL_MUTED.store(false, Relaxed);
    result
}

fn is_a_models(metadata: &Metadata<'_>) -> bool {
    metadata.is_event() && metadata.target().split("::").next() != Some("ultradome")
}

impl Lines {
    fn is_diagnostic(&self, metadata: &Metadata<'_>, context: Context<'_, Registry>) -> bool {
        let by_flag = [LevelFilter::OFF, LevelFilter::DEBUG].get(usize::from(verbosity()));
        by_flag.is_none_or(|most| metadata.level() <= most)
            || self.filter.enabled(metadata, context)
    }
}

impl Layer<Registry> for Lines {
    fn register_callsite(&self, metadata: &'static Metadata<'static>) -> Interest {
        match is_a_models(metadata) {
            true => Interest::sometimes(),
            false => Layer::<Registry>::register_callsite(&self.filter, metadata),
        }
    }

    fn enabled(&self, metadata: &Metadata<'_>, context: Context<'_, Registry>) -> bool {
        match CAPTURE.get() {
            _ if IS_MODEL_MUTED.load(Relaxed) && is_a_models(metadata) => false,
            Some((tracer, for_story)) if is_a_models(metadata) => match trace::acting() {
                Some(_) => *for_story || self.is_diagnostic(metadata, context),
                None if !tracer.followed().is_empty() => false,
                None => tracer.is_on() && self.is_diagnostic(metadata, context),
            },
            _ => self.filter.enabled(metadata, context),
        }
    }

    fn on_event(&self, event: &Event<'_>, context: Context<'_, Registry>) {
        let (metadata, mut fields) = (event.metadata(), FieldList(Vec::new()));
        event.record(&mut fields);
        if let Some((tracer, _)) = CAPTURE.get().filter(|_| is_a_models(metadata)) {
            let is_diagnostic = self.is_diagnostic(metadata, context);
            return tracer.remark(Remark {
                level: *metadata.level(),
                fields: fields.0,
                is_diagnostic,
            });
        }
        let line = Line::of_event(*metadata.level(), fields.0);
        print(&if has_stamps() { line.at(trace::now(), trace::thread_number()) } else { line });
        stderr::flush();
    }

    fn on_new_span(&self, attributes: &Attributes<'_>, id: &Id, context: Context<'_, Registry>) {
        self.filter.on_new_span(attributes, id, context);
    }

    fn on_record(&self, id: &Id, values: &Record<'_>, context: Context<'_, Registry>) {
        self.filter.on_record(id, values, context);
    }

    fn on_enter(&self, id: &Id, context: Context<'_, Registry>) {
        self.filter.on_enter(id, context);
    }

    fn on_exit(&self, id: &Id, context: Context<'_, Registry>) {
        self.filter.on_exit(id, context);
    }

    fn on_close(&self, id: Id, context: Context<'_, Registry>) {
        self.filter.on_close(id, context);
    }
}

struct FieldList(Vec<(&'static str, Value)>);

macro_rules! record_as_json {
    ($($method:ident: $type:ty),*) => {$(
        fn $method(&mut self, field: &Field, value: $type) {
            self.0.push((field.name(), value.into()));
        }
    )*};
}

impl Visit for FieldList {
    record_as_json!(record_i64: i64, record_u64: u64, record_bool: bool, record_str: &str);

    fn record_f64(&mut self, field: &Field, value: f64) {
        let number = serde_json::Number::from_f64(value).map(Value::from);
        self.0.push((field.name(), number.unwrap_or_else(|| value.to_string().into())));
    }

    fn record_debug(&mut self, field: &Field, value: &dyn Debug) {
        self.record_str(field, &format!("{value:?}"));
    }
}
