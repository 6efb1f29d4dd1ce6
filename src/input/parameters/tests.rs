use std::collections::BTreeMap;

use serde::Deserialize;

use super::*;

#[derive(Debug, Default, PartialEq, Serialize, Deserialize)]
struct Town {
    people: u32,
    days: u64,
    drift: i8,
    #[serde(rename = "R0")]
    r0: f32,
    masks: bool,
    label: String,
    layout: Layout,
    cap: Option<u32>,
    ages: Vec<f64>,
    clinic: Clinic,
    prices: BTreeMap<String, u8>,
}

#[derive(Debug, Default, PartialEq, Serialize, Deserialize)]
struct Clinic {
    doses: u32,
    beds: u32,
}

#[derive(Debug, Default, PartialEq, Serialize, Deserialize)]
enum Layout {
    #[default]
    Grid,
    Ring,
}

fn town(settings: &[(&str, &str)]) -> Result<Parameters, Error> {
    let start = Parameters::new(&Town::default());
    settings.iter().try_fold(start, |town, (key, value)| town.set(key, value))
}

#[test]
fn each_type_reads_its_own_forms_and_prints_a_file_that_reads_back() {
    let changed = town(&[
        ("People", "1.5k"),
        ("days", "18446744073709551615"),
        ("drift", "-128"),
        ("r0", "0,1"),
        ("masks", "yes"),
        ("label", "1M"),
        ("layout", "ring"),
        ("cap", "7"),
        ("ages", "[1, 2.5]"),
        ("clinic.*", "3"),
        ("prices.tea", "2"),
    ])
    .unwrap();
    let expected = Town {
        people: 1500,
        days: u64::MAX,
        drift: -128,
        r0: 0.1,
        masks: true,
        label: "1M".to_owned(),
        layout: Layout::Ring,
        cap: Some(7),
        ages: vec![1.0, 2.5],
        clinic: Clinic { doses: 3, beds: 3 },
        prices: [("tea".to_owned(), 2)].into(),
    };
    assert_eq!(changed.finish::<Town>().unwrap(), expected);
    assert!(changed.to_string().contains("R0 = 0.1\n"));
    let file = Text::new("town.toml", changed.to_string()).unwrap();
    assert_eq!(town(&[]).unwrap().parse(&file).unwrap().finish::<Town>().unwrap(), expected);
    assert_eq!(town(&[]).unwrap().parse_json(changed.json()).unwrap().json(), changed.json());

    let emptied = Text::new("town.toml", changed.clone().set("cap", "none").unwrap().to_string());
    assert_eq!(changed.parse(&emptied.unwrap()).unwrap().finish::<Town>().unwrap().cap, None);
}

#[test]
fn odd_text_and_a_long_list_read_back_unchanged() {
    let label = "a\u{a0}b\u{200b}\u{9b}\u{202e}\t\"é“😀".to_owned();
    let odd = Town { label, ages: vec![0.123456789; 10_000], ..Town::default() };
    let file = Text::new("town.toml", Parameters::new(&odd).to_string()).unwrap();
    assert!(town(&[]).unwrap().parse(&file).unwrap().finish::<Town>().unwrap() == odd);
}

#[test]
fn a_bad_key_or_value_is_refused_with_advice() {
    for (key, value, expected) in [
        ("poeple", "1", "did you mean `people`?"),
        ("clinic.dose", "1", "did you mean `clinic.doses`?"),
        ("beds", "1", "did you mean `clinic.beds`?"),
        ("clinic.people", "1", "`people` belongs to no table"),
        ("people.young", "1", "`people` takes a value and has no keys"),
        ("clinic", "1", "such as `clinic.doses`"),
        ("prices.*", "1", "unknown parameter"),
        ("prices.t*", "1", "unknown parameter"),
        ("people", "-1", "-1 is outside the limits of 0 to 4,294,967,295"),
        ("people", "2.5", "2.5 is not a whole number"),
        ("people", "1,000", "could mean 1000 or 1"),
        ("people", "10.000", "could mean 10000 or 10"),
        ("drift", "128", "outside the limits of -128 to 127"),
        ("r0", "NaN", "`NaN` is not a number"),
        ("r0", "1e99", "too large"),
        ("masks", "maybe", "true or false"),
        ("layout", "rung", "did you mean `Ring`?"),
    ] {
        let error = town(&[(key, value)]).err().expect(key).to_string();
        assert!(error.contains(expected), "{key}={value}: {error}");
    }
}

#[test]
fn a_refusal_points_at_the_key_that_it_names() {
    let file = Text::new("town.toml", "days = 3\npeople = 1\nR0 = 0\n").unwrap();
    let refusal = |check| {
        let town = town(&[]).unwrap().checked_by(check);
        town.parse(&file).unwrap().finish::<Town>().unwrap_err().to_string()
    };
    assert!(refusal(|_| Err("people must be at least 2".into())).contains("town.toml:2:10"));
    assert!(refusal(|_| Err("`R0` must be above 0".into())).contains("town.toml:3:6"));
}

#[test]
fn an_infinite_default_is_named() {
    let error = Parameters::new(&Town { r0: f32::INFINITY, ..Town::default() }).finish::<Town>();
    assert!(error.unwrap_err().to_string().contains("`R0`"));
}
