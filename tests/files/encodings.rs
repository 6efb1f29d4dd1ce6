//! What every kind of file shares: encodings, line endings and spaces.

use encoding_rs::{
    Encoding, GBK, MACINTOSH, SHIFT_JIS, WINDOWS_1250, WINDOWS_1251, WINDOWS_1252, WINDOWS_1253,
};

use crate::reading::{assert_refused, cases, names, roster, rules, utf_16};
use crate::support::Folder;

const RULES: &str = "basic_shield = 5\n[weapons.\"épée\"]\nstrike = \"iron\"\nroll = \"even\"\n\
                     max_damage = 9\ndescription = \"Zoë’s touché\"\n";
const LIST: &str = "José Núñez\nZoë O’Neill\nŠárka Weiß\nFrançois\n";
const SHEET: &str = "name,health,skins\nJosé Núñez,80,iron fire\n\"Weiß, Jürgen\",,\n";

fn reads_as_the_clean_files(save: fn(&str) -> Vec<u8>) {
    assert_eq!(rules(save(RULES)).unwrap(), rules(RULES).unwrap());
    assert_eq!(roster(save(LIST)).unwrap(), roster(LIST).unwrap());
    assert_eq!(roster(save(SHEET)).unwrap(), roster(SHEET).unwrap());
}

fn encoded(encoding: &'static Encoding, text: &str) -> Vec<u8> {
    let (bytes, _, lossy) = encoding.encode(text);
    assert!(!lossy);
    bytes.into_owned()
}

cases! { reads_as_the_clean_files;
    byte_order_mark: |text| format!("\u{feff}{text}").into();
    two_byte_order_marks: |text| format!("\u{feff}\u{feff}{text}").into();
    notepad_utf_16: |text| utf_16(&format!("\u{feff}{}", text.replace('\n', "\r\n")), u16::to_le_bytes);
    big_endian_utf_16: |text| utf_16(&format!("\u{feff}{text}"), u16::to_be_bytes);
    unmarked_utf_16: |text| utf_16(text, u16::to_le_bytes);
    unmarked_big_endian_utf_16: |text| utf_16(text, u16::to_be_bytes);
    windows_1252: |text| encoded(WINDOWS_1252, text);
    windows_1252_with_non_breaking_spaces: |text| encoded(WINDOWS_1252, &text.replace(' ', "\u{a0}"));
    crlf: |text| text.replace('\n', "\r\n").into();
    doubled_carriage_returns: |text| text.replace('\n', "\r\r\n").into();
    cr: |text| text.replace('\n', "\r").into();
    no_final_newline: |text| text.trim_end().into();
    end_of_file_mark: |text| format!("{text}\x1a").into();
    blank_lines: |text| format!("\n \n{}", text.replace('\n', "\n\n\t\n")).into();
    stray_spaces: |text| format!("  {}", text.replace('\n', " \t\n  ")).into();
    non_breaking_spaces: |text| text.replace(' ', "\u{a0}").replace('\n', "\u{202f}\n").into();
    zero_width_spaces: |text| text.replace('a', "a\u{200b}").into();
    decomposed_accents: |text| text.replace('é', "e\u{301}").into();
}

#[test]
fn names_in_any_script_survive_each_unicode_encoding() {
    let expected = ["Спартак", "巴御前", "رستم", "Ἀχιλλεύς", "अर्जुन", "👩‍🚀", "Łucja"];
    let list = expected.join("\n");
    assert_eq!(names(&list), expected);
    assert_eq!(names(utf_16(&format!("\u{feff}{list}"), u16::to_le_bytes)), expected);
    assert_eq!(names(utf_16(&list, u16::to_be_bytes)), expected);
}

#[test]
fn western_punctuation_is_not_taken_for_another_code_page() {
    let list = ["¡Olé!", "Mª José", "D´Arcy", "Jääskeläinen", "Conceição", "«Žofie»", "A ———— B"];
    assert_eq!(names(encoded(WINDOWS_1252, &list.join("\n"))), list);
}

fn is_refused(bytes: impl AsRef<[u8]>, words: &[&str]) {
    assert_refused(roster(&bytes), words);
    assert_refused(rules(&bytes), &[words, &["in UTF-8"]].concat());
}

const FOREIGN: [&str; 2] = [":2:", "neither UTF-8 nor Windows-1252"];

cases! { is_refused;
    russian_code_page: encoded(WINDOWS_1251, "Anna\nСпартак\n") => FOREIGN;
    greek_code_page: encoded(WINDOWS_1253, "Anna\nΝίκος\n") => FOREIGN;
    polish_code_page: encoded(WINDOWS_1250, "Anna\nMichał\n") => FOREIGN;
    japanese_code_page: encoded(SHIFT_JIS, "Anna\n巴御前\n") => FOREIGN;
    chinese_code_page: encoded(GBK, "Anna\n木兰\n") => FOREIGN;
    mac_code_page: encoded(MACINTOSH, "Anna\rJosé\r") => FOREIGN;
    dos_code_page: b"Anna\r\nJos\x82\r\n" => FOREIGN;
    two_encodings_in_one_file: b"Jos\xc3\xa9\nZo\xeb\n" => [":2:", "only partly UTF-8"];
    cut_utf_8: b"\xef\xbb\xbfAnna\nJos\xc3" => [":2:", "only partly UTF-8"];
    cut_utf_16: b"\xff\xfeA\0n" => ["damaged UTF-16"];
    a_stray_zero: b"Anna\nBob\0\n" => ["not text"];
    utf_32: b"\xff\xfe\0\0A\0\0\0" => ["UTF-32"];
    workbook: b"PK\x03\x04rest" => ["a workbook"];
    rich_text: b"{\\rtf1 Anna}" => ["rich text"];
    web_page: b"<!DOCTYPE html>\n<p>Anna" => ["a web page"];
}

#[test]
fn a_missing_file_is_named_with_its_likeliest_neighbour() {
    let folder = Folder::new();
    folder.write("class.csv.txt", "Anna").write("house.toml", "");
    folder.ultradome("rules --rules huose.toml").refused(&["no such file", "`house.toml`?"]);
    folder.ultradome("run --roster class.csv").refused(&["class.csv: no", "`class.csv.txt`?"]);
    folder.ultradome("run --roster no/where").refused(&["cannot read no/where: no such file"]);
    folder.ultradome("rules --rules .").refused(&["it is a folder"]);
}
