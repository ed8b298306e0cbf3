//! Keeps what people typed from becoming a formula in a spreadsheet.

const STARTS: [char; 8] = ['=', '+', '-', '@', '＝', '＋', '－', '＠'];

/// An apostrophe that was typed is looked past too, so that [`unguard`] can tell it from one that was added.
fn could_be_formula(text: &str) -> bool {
    text.trim_start_matches(|c: char| c.is_whitespace() || matches!(c, '"' | '\'')).starts_with(STARTS)
}

/// Puts an apostrophe wherever a spreadsheet could start a formula: at the start, and after a comma or a semicolon that
/// is not the file's `separator`, at which a spreadsheet of another language splits, whatever the quotes.
pub fn guard(typed: &str, separator: char) -> String {
    let parts = typed.split_inclusive(|c| matches!(c, ',' | ';') && c != separator);
    parts.flat_map(|part| [if could_be_formula(part) { "'" } else { "" }, part]).collect()
}

/// The text that [`guard`] was given.
pub fn unguard(cell: &str) -> String {
    let parts = cell.split_inclusive([',', ';']);
    parts.map(|part| part.strip_prefix('\'').filter(|rest| could_be_formula(rest)).unwrap_or(part)).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_is_never_a_formula() {
        for name in ["=1+1", "+1", "-1", "@SUM(A1)", "＝1", "\"=1", "'=1"] {
            assert_eq!(guard(name, ','), format!("'{name}"));
            assert_eq!(unguard(&guard(name, ',')), name);
        }
        assert_eq!(guard("a; =1;b", ','), "a;' =1;b");
        assert_eq!(guard("=a,=1;b", ';'), "'=a,'=1;b");
        assert_eq!(unguard(&guard("=a,=1;-b", '\t')), "=a,=1;-b");
        assert_eq!([guard("Ana-Maria", ','), unguard("'t Hart")], ["Ana-Maria", "'t Hart"]);
    }
}
