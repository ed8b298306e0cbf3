//! What becomes of each kind of text that may tell of a person.

use std::{collections::HashSet, ops::Range};

use boliche_text::{name_mentions, name_words, phone_mentions};

use super::person::{MIN_PHONE_DIGITS, Person};

const MAX_TEXTS: usize = 3;
const MAX_OTHER_NAMES: usize = 6;
const MAX_PHONES: usize = 16;

/// An alias may be longer than the name, and a later change checks these texts again.
const MAX_TITLE_CHARS: usize = 40;
const MAX_NOTE_CHARS: usize = 200;

/// Erases one person from the texts of one record. A model hands it each text, by the method for its kind.
pub struct Eraser<'a> {
    person: &'a Person,
    alias: &'a str,
    /// Keys that turned out to be made of the name.
    keys: HashSet<String>,
    /// The phone that was given, and the first of those that the record has had beside the name.
    phones: Vec<String>,
    /// The first texts that it changed, as they were.
    pub(super) texts: Vec<String>,
    pub(super) other_names: Vec<String>,
}

impl<'a> Eraser<'a> {
    pub(super) fn new(person: &'a Person, alias: &'a str) -> Self {
        let phones = vec![person.phone.clone()];
        Self { person, alias, keys: HashSet::new(), phones, texts: Vec::new(), other_names: Vec::new() }
    }

    /// Someone's name. It is the person's only if all of it is.
    pub fn name(&mut self, name: &mut String) {
        if self.is_theirs(name) {
            self.set(name, self.alias.to_owned());
        } else {
            note_once(&mut self.other_names, name, MAX_OTHER_NAMES);
        }
    }

    /// The name of a party, a team or a league. One word among others is likely someone else's, but several are not.
    pub fn title(&mut self, title: &mut String) {
        let limit = title.chars().count().max(MAX_TITLE_CHARS);
        self.name(title);
        if self.person.words.len() > 1 {
            self.replace(title, name_mentions(title, &self.person.name), limit);
        }
        self.replace_phones(title, limit);
    }

    /// Free text.
    pub fn note(&mut self, note: &mut String) {
        if self.is_theirs(note) {
            self.set(note, self.alias.to_owned());
        } else if !note.is_empty() {
            self.replace(note, name_mentions(note, &self.person.name), MAX_NOTE_CHARS);
            self.replace_phones(note, MAX_NOTE_CHARS);
        }
    }

    /// A party's name and its phone, which goes with the name, and then from the rest of the record too.
    pub fn contact(&mut self, name: &mut String, phone: &mut String) {
        let (before, person) = (name.clone(), self.person);
        self.title(name);
        let is_known = self.phones.iter().any(|known| !phone_mentions(phone, known).is_empty());
        if *name != before || is_known || !name_mentions(phone, &person.name).is_empty() {
            if phone.matches(|letter: char| letter.is_ascii_digit()).count() >= MIN_PHONE_DIGITS {
                note_once(&mut self.phones, phone, MAX_PHONES);
            }
            self.set(phone, String::new());
        }
    }

    /// Someone's name, and the key that a record knows them by. That goes too if it has a word of the name in it.
    pub fn member(&mut self, name: &mut String, key: &mut String) {
        if self.is_theirs(name) {
            let folded = name_words(key).concat();
            self.keys.extend(self.person.words.iter().any(|word| folded.contains(word)).then(|| key.clone()));
        }
        self.name(name);
        self.key(key);
    }

    /// A key that refers to someone. Different keys stay different, and each becomes the same in every service.
    pub fn key(&mut self, key: &mut String) {
        if self.keys.contains(key) || self.is_theirs(key) {
            self.set(key, format!("{}-{}", self.alias, self.person.mark(key)));
        }
    }

    fn is_theirs(&self, name: &str) -> bool {
        !name.is_empty() && !self.person.words.is_empty() && name_words(name) == self.person.words
    }

    fn replace_phones(&mut self, text: &mut String, max_chars: usize) {
        for phone in self.phones.clone() {
            self.replace(text, phone_mentions(text, &phone), max_chars);
        }
    }

    fn replace(&mut self, text: &mut String, mentions: Vec<Range<usize>>, max_chars: usize) {
        if !mentions.is_empty() {
            let mut new = text.clone();
            mentions.into_iter().rev().for_each(|bytes| new.replace_range(bytes, self.alias));
            self.set(text, new.chars().take(max_chars).collect());
        }
    }

    fn set(&mut self, text: &mut String, new: String) {
        note_once(&mut self.texts, &std::mem::replace(text, new), MAX_TEXTS);
    }
}

fn note_once(list: &mut Vec<String>, text: &str, limit: usize) {
    if list.len() < limit && !text.is_empty() && list.iter().all(|known| known != text) {
        list.push(text.to_owned());
    }
}

#[cfg(test)]
mod tests {
    use boliche_proto::erasure::v1::ErasePersonRequest;

    use super::*;

    /// What `erase` makes of two texts, with `#` as the alias.
    fn erased(name: &str, texts: [&str; 2], erase: impl Fn(&mut Eraser, &mut String, &mut String)) -> [String; 2] {
        let asked = ErasePersonRequest { name: name.into(), phone: "555-0199".into(), ..Default::default() };
        let [mut one, mut other] = texts.map(str::to_owned);
        erase(&mut Eraser::new(&Person::of(&asked).unwrap(), "#"), &mut one, &mut other);
        [one, other]
    }

    #[test]
    fn one_word_leaves_longer_names_alone_but_not_notes() {
        let erase = |eraser: &mut Eraser, name: &mut String, note: &mut String| {
            eraser.title(name);
            eraser.note(note);
        };
        assert_eq!(erased("Ana", ["Ana Lima", "ask ANA on 555 0199"], erase), ["Ana Lima", "ask # on #"]);
        assert_eq!(erased("Ana Lima", ["Ana Lima's party", "ask Ana"], erase), ["#'s party", "ask Ana"]);
        assert_eq!(erased(":-)", [":-)", ":-)"], erase), ["#", "#"]);
    }

    #[test]
    fn a_phone_goes_by_its_digits_or_with_its_name() {
        let contact = |eraser: &mut Eraser, name: &mut String, phone: &mut String| eraser.contact(name, phone);
        assert_eq!(erased("Ana", ["ána", "1234"], contact), ["#", ""]);
        assert_eq!(erased("", ["Bia", "(555) 0199"], contact), ["Bia", ""]);
        assert_eq!(erased("Ana", ["Bia", "555-0198"], contact), ["Bia", "555-0198"]);
    }

    #[test]
    fn a_phone_that_went_with_its_name_goes_from_the_rest_of_the_record() {
        let later = |eraser: &mut Eraser, phone: &mut String, note: &mut String| {
            eraser.contact(&mut "Ana Lima".into(), &mut "97777-1234".into());
            eraser.contact(&mut "Ana".into(), phone);
            eraser.note(note);
        };
        assert_eq!(erased("Ana Lima", ["11 97777-1234", "or 977771234"], later), ["", "or #"]);
    }

    #[test]
    fn a_key_goes_only_if_it_is_made_of_its_owners_name() {
        let member = |eraser: &mut Eraser, name: &mut String, key: &mut String| eraser.member(name, key);
        assert_eq!(erased("Ana Lima", ["Ana Lima", "r7"], member), ["#", "r7"]);
        assert_eq!(erased("Ana Lima", ["Bia Lima", "blima"], member), ["Bia Lima", "blima"]);
        assert!(erased("Ana Lima", ["Ana Lima", "alima"], member)[1].starts_with("#-"));
    }
}
