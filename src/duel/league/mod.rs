//! Scripts as a league takes them in.

mod file_name;

pub(crate) use file_name::name_of_script;
