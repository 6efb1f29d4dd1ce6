//! A simulation's checkpoint.

use serde::{Deserialize, Serialize};

use super::assert_printable;
use crate::agency::{Agent, Engine, Rounds, Settings, Simulation, Turn};

/// The bytes before the content of the first frame, and after that of a short checkpoint's only one.
const BEFORE: usize = 20;
const AFTER: usize = 12;

/// The agent of the fixture.
#[derive(Serialize, Deserialize)]
struct Saver {
    coins: u32,
}

impl Agent for Saver {
    type Facilitator = Rounds<Self>;
    type Message = ();
    type Reply = ();

    fn act(&mut self, turn: &mut Turn<'_, Self>) {
        turn.give_birth(Self { coins: self.coins });
    }
}

/// A checkpoint as it stands, and again with right checksums, which a fuzzer would never find.
pub fn simulation(bytes: &[u8]) {
    resume(bytes);
    let Some(content) = bytes.get(BEFORE..bytes.len().saturating_sub(AFTER)) else { return };
    let (mut mended, mut checksum) = (bytes[..BEFORE - 4].to_vec(), crc32fast::Hasher::new());
    for frame in [content, &[]] {
        let checked = [&(frame.len() as u32).to_le_bytes(), frame].concat();
        checksum.update(&checked);
        mended.extend(checked.into_iter().chain(checksum.clone().finalize().to_le_bytes()));
    }
    resume(&mended);
}

fn resume(bytes: &[u8]) {
    let settings = Settings::new(0).engine(Engine::Packed).threads(1);
    match Simulation::<Rounds<Saver>>::resume(bytes, &settings) {
        Err(error) => assert_printable(&error.to_string()),
        Ok(mut run) => {
            if run.step().is_ok() {
                assert_eq!(run.agents().len(), run.census().present as usize);
                run.checkpoint(Vec::new()).expect("a run that can be saved again");
            }
        }
    }
}
