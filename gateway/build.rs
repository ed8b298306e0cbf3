//! Checks the messages in `locales/`, gathers each language's into one file, and writes a method of `Lang` for each.

use std::{collections::BTreeMap, env, error::Error, fmt::Write, fs, path::Path};

use fluent_syntax::{
    ast::{Entry, Expression, InlineExpression, Pattern, PatternElement},
    parser::parse,
};

type Outcome<T> = Result<T, Box<dyn Error>>;

/// The comment that tells a word which Portuguese borrows from one that nobody translated.
const BORROWED: &str = "As in English.";

struct Message {
    text: Pattern<String>,
    /// In the order in which they first appear.
    arguments: Vec<String>,
    borrowed: bool,
}

fn main() -> Outcome<()> {
    println!("cargo::rerun-if-changed=locales");
    let out = env::var("OUT_DIR")?;
    let (english, portuguese) = (gather("en", out.as_ref())?, gather("pt", out.as_ref())?);
    for id in portuguese.keys().filter(|id| !english.contains_key(*id)) {
        println!("cargo::error={id} is missing from locales/en");
    }
    for (id, message) in &english {
        if let Some(fault) = fault(message, portuguese.get(id)) {
            println!("cargo::error={id} in locales/pt {fault}");
        }
    }
    Ok(fs::write(Path::new(&out).join("messages.rs"), methods(&english)?)?)
}

fn gather(language: &str, out: &Path) -> Outcome<BTreeMap<String, Message>> {
    let files = fs::read_dir(Path::new("locales").join(language))?.map(|file| Ok(file?.path()));
    let mut files = files.collect::<Outcome<Vec<_>>>()?;
    files.retain(|file| file.extension().is_some_and(|extension| extension == "ftl"));
    files.sort();
    let (mut all, mut messages) = (String::new(), BTreeMap::new());
    for file in files {
        let source = fs::read_to_string(&file)?;
        read(&source, &mut messages).map_err(|error| format!("{}: {error}", file.display()))?;
        writeln!(all, "{source}")?;
    }
    fs::write(out.join(format!("{language}.ftl")), all)?;
    Ok(messages)
}

fn read(source: &str, messages: &mut BTreeMap<String, Message>) -> Outcome<()> {
    for entry in parse(source.to_owned()).unwrap_or_else(|(with_junk, _)| with_junk).body {
        let message = match entry {
            Entry::Message(message) => message,
            Entry::Junk { content } => return Err(format!("this is not Fluent: {content}").into()),
            _ => continue,
        };
        let id = message.id.name;
        let (text, mut arguments) = (message.value.ok_or(format!("{id} is blank"))?, Vec::new());
        in_pattern(&text, &mut arguments).map_err(|error| format!("{id} {error}"))?;
        let borrowed = message.comment.is_some_and(|comment| comment.content == [BORROWED]);
        if messages.insert(id.clone(), Message { text, arguments, borrowed }).is_some() {
            return Err(format!("{id} is already a message").into());
        }
    }
    Ok(())
}

fn in_pattern(pattern: &Pattern<String>, arguments: &mut Vec<String>) -> Outcome<()> {
    for element in &pattern.elements {
        match element {
            PatternElement::TextElement { .. } => {}
            PatternElement::Placeable { expression: Expression::Inline(inline) } => in_inline(inline, arguments)?,
            PatternElement::Placeable { expression: Expression::Select { selector, variants } } => {
                in_inline(selector, arguments)?;
                variants.iter().try_for_each(|variant| in_pattern(&variant.value, arguments))?;
            }
        }
    }
    Ok(())
}

fn in_inline(inline: &InlineExpression<String>, arguments: &mut Vec<String>) -> Outcome<()> {
    match inline {
        InlineExpression::VariableReference { id } if !arguments.contains(&id.name) => arguments.push(id.name.clone()),
        InlineExpression::VariableReference { .. } | InlineExpression::StringLiteral { .. } => {}
        // Anything else could fail only when a page is shown.
        _ => return Err("may hold only text, variables and selections".into()),
    }
    Ok(())
}

fn fault(english: &Message, translation: Option<&Message>) -> Option<String> {
    let Some(Message { text, arguments, borrowed }) = translation else { return Some("is missing".to_owned()) };
    if arguments.len() != english.arguments.len() || !english.arguments.iter().all(|name| arguments.contains(name)) {
        return Some(format!("must have the placeholders {:?}", english.arguments));
    }
    (*text == english.text && !borrowed)
        .then(|| format!("is not translated; if it is right, put \"# {BORROWED}\" above it"))
}

/// A message whose id is in capitals words the API's refusal of that reason, and is listed instead.
fn methods(messages: &BTreeMap<String, Message>) -> Outcome<String> {
    let (refusals, others): (Vec<_>, Vec<_>) = messages.iter().partition(|(id, _)| **id == id.to_uppercase());
    let refusals = Vec::from_iter(refusals.into_iter().map(|(id, _)| id));
    let mut code = format!("const REFUSALS: &[&str] = &{refusals:?};\n");
    // A message may well begin with "from" or "to".
    code += "#[allow(clippy::wrong_self_convention)]\nimpl Lang {\n";
    for (id, Message { arguments, .. }) in others {
        let rust = |name: &str| format!("r#{}", name.replace('-', "_"));
        let parameters = String::from_iter(arguments.iter().map(|name| format!(", {}: impl Argument", rust(name))));
        let values = String::from_iter(arguments.iter().map(|name| format!("({name:?}, {}.value()),", rust(name))));
        let body = format!("self.message({id:?}, [{values}])");
        writeln!(code, "    pub(in crate::pages) fn {}(self{parameters}) -> String {{ {body} }}", rust(id))?;
    }
    Ok(code + "}\n")
}
