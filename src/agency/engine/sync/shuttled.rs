thread_local!(pub static ACTIVE: std::cell::Cell<bool> = const { std::cell::Cell::new(false) });
