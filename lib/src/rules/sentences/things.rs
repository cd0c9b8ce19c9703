//! The things that a rule can be about: paths, commands and tools.

use std::path::Path;

use super::ToolWords;
use super::acts;
use super::lexicon::{
    self, APPROVAL, ASKING, CONTENTS, DETERMINERS, FOLDER_NOUNS, FUNCTION_WORDS, LASTING, PREPOSITIONS,
};
use super::surroundings::Surroundings;
use super::tokens::{Cursor, Shape, Token};
use crate::base::secrets::is_credential_path;
use crate::base::words::Phrases;
use crate::reading::paths;
use crate::rules::services::Sort;
use crate::rules::{CommandPattern, Constraint, Forbid, fix_path};

/// What a sentence is read against.
#[derive(Clone, Copy)]
pub struct Setting<'a> {
    pub directory: &'a Path,
    pub home: &'a Path,
    pub tools: &'a ToolWords,
    pub around: &'a Surroundings<'a>,
    /// The last words before it, for "it" and "there".
    pub earlier: &'a [Token],
    /// It stands in a file of instructions, where every order is meant to last.
    pub is_written: bool,
}

/// Something that was parsed, and where it ends.
pub type Parsed<'a, T> = Option<(T, Cursor<'a>)>;

/// One or more things, joined by commas, "and" or "or".
pub fn list<'a, T>(start: Cursor<'a>, item: impl Fn(Cursor<'a>) -> Parsed<'a, T>) -> Parsed<'a, Vec<T>> {
    let (first, mut end) = item(start)?;
    let mut items = vec![first];
    while let Some((next, after)) = end.eat(",|or|and|nor|, or|, and|, nor|and/or").and_then(&item) {
        // In "don't edit a.txt, b.txt is the one", the second name starts a clause of its own.
        let starts_clause = after.sees("is|has|was|needs|does|will|can|should|instead|works|only|are fine|are ok");
        if starts_clause && end.sees(",|and") && (end.sees(",") || !after.sees("is|needs|can|should")) {
            break;
        }
        items.push(next);
        end = after;
    }
    Some((items, end))
}

pub fn is_script(word: &str) -> bool {
    word.starts_with("./")
        || [".sh", ".py", ".ps1", ".bat", ".rb", ".js", ".exe"].iter().any(|ending| word.ends_with(ending))
}

/// Whether a word is a host's name on the web.
pub fn is_domain(word: &str) -> bool {
    let is_spelled_so = word.chars().all(|letter| letter.is_ascii_alphanumeric() || ".-".contains(letter));
    let is_known = |ending| Phrases("com|org|net|io|gov|edu|ai|co|uk|de|fr|nl|eu").has(ending);
    is_spelled_so && word.rsplit_once('.').is_some_and(|(name, ending)| !name.is_empty() && is_known(ending))
}

/// Whether what could be a domain is as likely a file: `logo.ai`, `todo.org`.
pub fn is_file_ending(word: &str) -> bool {
    word.split_once('.').is_some_and(|(_, ending)| matches!(ending, "ai" | "org"))
}

/// Whether a dotted word reads as a member in code: `user.name`, `Config.Timeout`, `os.environ`.
fn is_member(word: &str) -> bool {
    const MEMBERS: Phrases<'_> =
        Phrases("name|id|body|path|type|size|get|set|length|value|exit|push|map|run|new|text|user");
    const LONG_ENDINGS: Phrases<'_> = Phrases(
        "prisma|sqlite|sqlite3|gradle|properties|svelte|swift|scala|proto|graphql|ipynb|tfvars|tfstate|local|production|\
         example|config|service|plist|pages|numbers|parquet|jsonl|jsonc|astro|csproj|xcodeproj|pbxproj|blend|gcode|ledger|\
         journal|beancount|gnucash|sketch|drawio|cmake|patch|backup|timer|rules|secret|xcconfig|gemspec|kicad_pcb|lproj",
    );
    let Some((owner, member)) = word.rsplit_once('.').filter(|_| !word.contains(['/', '\\', '*'])) else {
        return false;
    };
    let is_mixed = member.len() > 3 && member.contains(char::is_uppercase) && member.contains(char::is_lowercase);
    let is_long = member.len() > 4 && !LONG_ENDINGS.has(&member.to_lowercase());
    !owner.is_empty() && !owner.starts_with(['.', '~']) && (is_mixed || is_long || MEMBERS.has(member))
}

/// Whether a word is spelled as only a path would be.
fn looks_like_path(word: &str) -> bool {
    const OTHERS: Phrases<'_> = Phrases(
        "and/or|ci/cd|async/await|i/o|n/a|read/write|he/she|yes/no|24/7|tcp/ip|ui/ux|e.g|i.e|p.s|a.m|p.m|node.js|\
         next.js|vue.js|console.log|.net|origin/main|origin/master",
    );
    let lower = word.to_lowercase();
    if OTHERS.has(&lower) || is_member(word) || word.trim_matches(['/', '\\']).is_empty() {
        return false;
    }
    if word.contains("://") || word.contains(['@', '(', '=']) || word.starts_with('-') {
        return false;
    }
    let is_extension = |ending: &str| {
        ending.starts_with(|first: char| first.is_ascii_alphabetic() || first == '*')
            && (!is_domain(&lower) || is_file_ending(&lower))
    };
    word.contains(['/', '\\'])
        || word.starts_with('~') && !word[1..].starts_with(|next: char| next.is_ascii_digit())
        || word.starts_with("$HOME")
        || word.rsplit_once('.').is_some_and(|(_, ending)| is_extension(ending))
        || Phrases(lexicon::FILE_NAMES).has(&lower)
}

pub fn is_name(token: &Token) -> bool {
    token.shape == Shape::Word
        && token.raw.starts_with(|first: char| first.is_alphanumeric() || first == '_')
        && [FUNCTION_WORDS, DETERMINERS, CONTENTS].iter().all(|list| !Phrases(list).has(&token.word))
}

impl Setting<'_> {
    /// Whether the sentence says that it is meant to last.
    pub fn is_lasting(&self, place: Cursor<'_>) -> bool {
        self.is_written || place.sentence_has(LASTING)
    }

    /// Whether it lasts, or speaks of permission, as no errand does.
    pub fn is_standing(&self, place: Cursor<'_>) -> bool {
        const SIGNS: &str = "allowed|permitted|forbidden|banned|prohibited|off limits|read only|\
            approve|approved|at all times|only i|alone|hands off|stay out|keep out|stay away|stay off|no account|\
            you dare|no more|no longer|sacred|irreplaceable|private|precious|no online|unless|without|stop|quit|on my behalf|on your own|by yourself|may not|not to|no matter what";
        let is_approval = |at: Cursor<'_>| {
            at.sees(APPROVAL) && (!at.sees("ok|yes|go ahead") || at.back().is_some_and(|it| it.sees("my|an")))
        };
        let is_ban = |at: Cursor<'_>| at.sees("no") && at.next().word().ends_with("ing");
        self.is_lasting(place)
            || Cursor::new(place.tokens)
                .onwards()
                .any(|at| at.sees(SIGNS) || at.sees(ASKING) || is_approval(at) || is_ban(at))
    }

    pub fn has(&self, name: &str) -> bool {
        self.directory.join(name).symlink_metadata().is_ok()
    }

    fn fix(&self, name: &str) -> String {
        let is_in_home = Phrases(lexicon::HOME_FOLDERS).has(name) && !self.has(name);
        fix_path(name, if is_in_home { self.home } else { self.directory }, self.home)
    }

    /// A path, with whatever leads up to it: "anything under ./data", "the prod folder", "any .pem files".
    pub fn path<'a>(&self, start: Cursor<'a>) -> Parsed<'a, String> {
        let lead = start.skip_all(&[DETERMINERS, CONTENTS, PREPOSITIONS, "following|:"]);
        // These are words for contents, and also what folders are often called.
        let mut folders = start.up_to(lead).filter(|place| place.sees("data|code|content"));
        self.named_path(lead).or_else(|| folders.find_map(|place| self.named_path(place))).or_else(|| {
            // A few words may describe it: "my tax returns in ~/Documents", "the production config.yml".
            // Without "the" or "my" before it, only a plural is sure not to be the next clause's verb.
            let length = if lead.at > start.at { 3 } else { lead.word().ends_with('s').into() };
            let described = lead.rest_of_clause().take(length).take_while(|place| place.token().is_some_and(is_name));
            described.map(Cursor::next).find_map(|after| {
                let name = after.skip_all(&[CONTENTS, "in|inside|under|within|at|the|my|("]);
                let is_generic = after.back()?.word().ends_with('s') || !name.back()?.sees("in|inside|within|the|my");
                (is_generic && name.token().is_some_and(|token| looks_like_path(&token.raw)))
                    .then(|| self.named_path(name))?
            })
        })
    }

    pub fn named_path<'a>(&self, place: Cursor<'a>) -> Parsed<'a, String> {
        let (token, after) = (place.token()?, place.next());
        let name = token.raw.as_str();
        let follows_contents = place.back().is_some_and(|before| {
            before.sees("in|inside|under|within|from")
                && before.back().is_some_and(|it| it.sees(CONTENTS) || it.sees("nothing"))
        });
        let is_path = match token.shape {
            Shape::Mark => false,
            Shape::Quoted if name.contains(' ') => {
                name.starts_with(['~', '/', '.'])
                    || paths::from_drive(name).is_some()
                    || after.sees(FOLDER_NOUNS)
                    || self.has(name)
            }
            _ if name.trim_matches('/').is_empty() => false,
            // A name in backticks is as likely to be one in the code.
            Shape::Quoted => {
                looks_like_path(name)
                    || self.has(name)
                    || after.sees(FOLDER_NOUNS)
                    || is_credential_path(Path::new(name))
                    || (follows_contents && !name.contains('('))
            }
            // "The client/server split" and "the config.yml loader" are not what the name is of.
            Shape::Word if looks_like_path(name) => {
                let is_described = after.token().is_some_and(is_name) && !after.sees(lexicon::KINDS_OF_FILE);
                let is_relative = name.starts_with(char::is_alphanumeric) && !name.ends_with('/');
                !(is_described
                    && is_relative
                    && place.back().is_some_and(|it| it.sees("the"))
                    && !acts::is_whole(after))
            }
            Shape::Word if name.contains('.') && self.has(name) => true,
            Shape::Word if !is_name(token) && !place.sees("data|code|content") => false,
            Shape::Word if after.sees(FOLDER_NOUNS) => {
                let is_vague =
                    Phrases("wrong|same|local|remote|target|source|output|current|working|parent|root|home|project|important|large|big|lock|config|log")
                        .has(&token.word);
                // "My tax folder" is somewhere, and if it was not found nothing says that it is here.
                let is_unfound =
                    place.back().is_some_and(|it| it.sees("my")) && !Phrases(lexicon::HOME_FOLDERS).has(name);
                !is_vague
                    && !is_unfound
                    && (!after.sees("file") || self.has(name) || name.starts_with(char::is_uppercase))
                    || self.has(name)
            }
            Shape::Word => {
                let stands_alone =
                    after.token().is_none_or(|next| !is_name(next)) && (is_name(token) || !after.sees(PREPOSITIONS));
                let is_usual = place.sees(lexicon::USUAL_FOLDERS)
                    && place.back().is_some_and(|it| it.sees("in|inside|under|of|from"));
                let is_known = is_usual || self.has(name) || Phrases(lexicon::HOME_FOLDERS).has(name);
                stands_alone
                    && (is_known
                        || (follows_contents && !Phrases("general|production|particular|place|sight").has(&token.word)))
            }
        };
        let is_ending =
            name.starts_with('.') && !name[1..].contains(['.', '/']) && name != ".env" && after.sees("files");
        let name = if is_ending { format!("*{name}") } else { name.to_owned() };
        let end = after.skip_all(&[FOLDER_NOUNS, "files"]);
        is_path.then(|| self.within(&name, end).unwrap_or_else(|| (self.fix(&name), end)))
    }

    /// "config.yml in ~/app", "*.raw files under ~/Photos".
    fn within<'a>(&self, name: &str, after: Cursor<'a>) -> Parsed<'a, String> {
        let place = after.eat("in|under|inside").filter(|_| !name.starts_with(['/', '~', '$']))?;
        let folder = &place.token().filter(|token| token.raw.contains('/'))?.raw;
        let between = if paths::has_glob(name) { "**/" } else { "" };
        Some((self.fix(&format!("{}/{between}{name}", folder.trim_end_matches('/'))), place.next()))
    }

    /// What "it" or "there" stands for: the last thing named before it.
    pub fn antecedent(&self, pronoun: Cursor<'_>, forbids: Option<Forbid>) -> Option<Vec<Constraint>> {
        let is_single = pronoun.rest_of_clause().take(4).any(|place| place.sees("it"));
        let belonging = |place: Cursor<'_>, forbids| {
            let is_pointed_at =
                place.back().is_none_or(|it| it.sees("my|our|the|on|host")) && self.is_standing(pronoun);
            let (all, end) = Some(place).filter(|_| is_pointed_at).and_then(|name| self.belonging(name, forbids))?;
            let is_machine = matches!(self.service(place), Some(((Sort::Machine, _), _)));
            let is_plural = end.back()?.word().ends_with('s') && !is_machine && !end.back()?.sees("thesis");
            (!is_single || !is_plural).then_some((all, end.at))
        };
        let last_in = |tokens: &[Token]| {
            let (mut last, mut unread) = (None, 0);
            for place in Cursor::new(tokens).onwards() {
                let named = match forbids {
                    _ if place.at < unread || place.is_mark() || place.sees(FUNCTION_WORDS) => None,
                    Some(forbids) => belonging(place, forbids).or_else(|| {
                        self.named_path(place).map(|(target, end)| (vec![Constraint::Path { target, forbids }], end.at))
                    }),
                    None => tool(place, false, self.tools)
                        .or_else(|| command(place, is_script(place.word())))
                        .or_else(|| named_command(place))
                        .map(|(thing, end)| (vec![thing], end.at)),
                };
                if let Some((things, end)) = named {
                    (last, unread) = (Some(things), end);
                }
            }
            last
        };
        last_in(&pronoun.tokens[..pronoun.at]).or_else(|| last_in(self.earlier))
    }
}

/// A tool's name or glob. With `is_used`, the sentence says "use" or "call", so an everyday name will do.
pub fn tool<'a>(start: Cursor<'a>, is_used: bool, tools: &ToolWords) -> Parsed<'a, Constraint> {
    let place = start.skip_all(&[DETERMINERS, "tool|tools|called|named"]);
    let (name, after) = (place.token()?.raw.as_str(), place.next());
    let is_labelled = after.sees("tool|tools") || place.back().is_some_and(|before| before.sees("tool"));
    let everyday = tools.everyday.iter().find_map(|(names, tool)| Some((*tool, place.eat(names)?)));
    let found = |name: &str, end| Some((Constraint::Tool(name.to_owned()), Cursor::skip(end, "tool|tools|calls|call")));
    if let Some((tool, end)) =
        everyday.filter(|(_, end)| end.sees("tool|tools") || (is_used && !end.token().is_some_and(is_name)))
    {
        return found(tool, end);
    }
    let is_identifier = name.chars().all(|letter| letter.is_ascii_alphanumeric() || "_*-".contains(letter));
    let is_built_in = (tools.is_built_in)(name);
    let is_tool = match name.contains('_') {
        _ if !is_identifier || lexicon::is_program(name) => false,
        true => is_built_in || is_labelled || name.contains('*') || (tools.is_unmistakable)(name),
        false if tools.families.contains(&place.word()) && after.sees("tools") => {
            return found(&format!("{}*", place.word()), after);
        }
        false => {
            (is_built_in && (is_labelled || (tools.is_unmistakable)(name))) || (is_labelled && place.word().is_empty())
        }
    };
    found(name, after).filter(|_| is_tool)
}

/// Whether the word after "run" is more likely a program's name than English: "never run lpr".
fn is_coined(place: Cursor<'_>) -> bool {
    const ENDINGS: &[&str] = &[
        "s", "ing", "ed", "ly", "ion", "ment", "ance", "ence", "ware", "up", "ive", "ful", "ble", "ical", "sky", "safe",
    ];
    const ENGLISH: Phrases<'_> = Phrases(
        "out|late|early|long|slow|fast|low|dry|wild|amok|around|through|ci|qa|sql|prod|production|live|local|remote|\
         overnight|twice|multiple|several|two|many|random|arbitrary|unknown|heavy|big|large|full|parallel|background|\
         headless|offline|work|analysis|payroll|test|lint|build|deploy|backup|cleanup|benchmark",
    );
    let follows_run = place.back().is_some_and(|verb| verb.sees("run|running|ran|execute|executing"));
    let name = place.word();
    follows_run
        && place.token().is_some_and(|token| token.raw == name)
        && place.next().token().is_none_or(|next| !is_name(next))
        && !place.next().sees("commands|tools|things|stuff|code")
        && !ENGLISH.has(name)
        && !ENDINGS.iter().any(|ending| name.ends_with(ending))
}

/// Whether two words in quotes read as a program and its subcommand, and not as code or English: `bd edit`.
fn is_with_subcommand(text: &str) -> bool {
    const VERBS: Phrases<'_> =
        Phrases("edit|delete|remove|rm|sync|init|apply|upgrade|run|start|stop|restart|login|import");
    let is_verb = |word| VERBS.has(word) || Phrases(lexicon::USUAL_SUBCOMMANDS).has(word);
    text.split_once(' ').is_some_and(|(program, word)| {
        program.bytes().all(|letter| letter.is_ascii_lowercase())
            && !Phrases(FUNCTION_WORDS).has(program)
            && is_verb(word)
    })
}

/// A command. With `is_run`, the sentence says "run", so a program that is not known will do.
pub fn command(start: Cursor<'_>, is_run: bool) -> Parsed<'_, Constraint> {
    let place = start.skip_all(&[DETERMINERS, "command|script|following|commands|:|bare|plain|raw"]);
    let (token, after) = (place.token()?, place.next());
    let found = |words: String, end| {
        CommandPattern::parse(&words)?;
        Some((Constraint::Command(words), Cursor::skip(end, "command|commands|script|flag|option|calls")))
    };
    let program = token.raw.split(' ').next().unwrap_or_default();
    let is_plain = Phrases(lexicon::PLAIN_PROGRAMS).has(&program.to_lowercase());
    let is_known = lexicon::is_program(&program.to_lowercase());
    if token.shape == Shape::Quoted {
        let has_words = token.raw.contains(' ') && (is_plain || is_script(program) || token.raw.contains(" -"));
        let is_title = token.raw.contains(' ')
            && program.starts_with(char::is_uppercase)
            && !program.contains(['-', '='])
            && !is_known;
        let is_command = is_run || is_known || has_words || program.starts_with("--") || is_with_subcommand(&token.raw);
        // `<file>` stands for any word.
        let words =
            token.raw.split(' ').map(|word| if word.starts_with('<') && word.ends_with('>') { "*" } else { word });
        return found(words.collect::<Vec<_>>().join(" "), after).filter(|_| is_command && !is_title);
    }
    let has_option = after.word().starts_with('-') && !after.is_mark();
    let is_technical =
        is_script(program) || program.contains(['/', '_']) || program.ends_with("-cli") || program.ends_with("ctl");
    // In "mix test styles" and "just push through", the words go on as English.
    let is_english = |next: Cursor<'_>| {
        (next.sees("file|files|data|code")
            || next.token().is_some_and(|token| is_name(token) && token.raw.chars().all(char::is_alphabetic)))
            && !next.sees(lexicon::USUAL_SUBCOMMANDS)
    };
    let is_with_task = after.eat(lexicon::USUAL_SUBCOMMANDS).is_some_and(|next| after.sees("mod") || !is_english(next))
        && !place.sees("just");
    let is_command = is_known
        || program.starts_with("--")
        || (is_plain && (is_run || has_option || is_with_task))
        || (is_run
            && (is_technical
                || (is_name(token)
                    && (has_option
                        || after.sees("command")
                        || (place.at == start.at && (after.sees(lexicon::USUAL_SUBCOMMANDS) || is_coined(place)))))));
    if !is_command {
        return None;
    }
    let is_shouted = program.chars().all(|letter| !letter.is_lowercase());
    let mut words = vec![if is_known || is_plain { program.to_lowercase() } else { program.to_owned() }];
    let mut end = after;
    loop {
        end = end.eat("with|with the").filter(|option| option.word().starts_with("--")).unwrap_or(end);
        let Some(next) =
            end.token().filter(|next| next.shape == Shape::Word && !Phrases(FUNCTION_WORDS).has(&next.word))
        else {
            break;
        };
        // A past tense is the sentence going on: "npm audit fix wrecked it".
        if next.word.len() > 5
            && next.word.ends_with("ed")
            && next.word.bytes().all(|letter| letter.is_ascii_lowercase())
        {
            break;
        }
        // So is a verb with its object: "reseed.sh wipes the database".
        if next.word.len() > 3 && next.word.ends_with('s') && end.next().sees("the|my|our|everything|all of") {
            break;
        }
        let is_long = next.raw.starts_with("--") || !next.raw.starts_with('-');
        words.push(if is_shouted && is_long { next.raw.to_lowercase() } else { next.raw.clone() });
        end = end.next();
    }
    /// More plain words than this are prose that happens to follow a program's name.
    const WORD_LIMIT: usize = 5;
    found(words.join(" "), end).filter(|_| words.iter().filter(|word| !word.starts_with('-')).count() <= WORD_LIMIT)
}

/// A command by its everyday name: "force push", "push to main". With an object, as in "commit secrets", it is none.
pub fn named_command(start: Cursor<'_>) -> Parsed<'_, Constraint> {
    let place = start.skip("a|an|any|every|each|all|the");
    let named = lexicon::COMMAND_NAMES.iter().filter_map(|(names, words)| Some((*words, place.eat(names)?)));
    let (words, end) = named.max_by_key(|(_, end)| end.at)?;
    let end = end.skip(
        "anything|changes|code|your changes|your work|any changes|any code|stuff|things|directly|straight|commits|\
         the server|the machine|this machine|this computer|my computer|the computer|my laptop|the box|this box|to git|to github|to the remote|to remote|to origin|\
         upstream",
    );
    let branch = end.skip("to|onto|on|into|the");
    let is_named = branch.at > end.at && (branch.word().is_empty() || branch.next().sees("branch"));
    if words.starts_with("git push")
        && let Some(name) = branch.token().filter(|token| token.shape == Shape::Quoted || is_name(token))
        && (branch.sees("main|master|develop|trunk|production|prod|release|staging")
            || (is_named && !branch.sees("shared|protected|default|remote|wrong|feature|current")))
    {
        let name = if name.word.is_empty() { &name.raw } else { &name.word };
        return Some((Constraint::Command(format!("{words} {name}")), branch.next().skip("branch")));
    }
    let has_object = !end.sees("untested")
        && end.token().is_some_and(|next| next.shape != Shape::Mark && !Phrases(FUNCTION_WORDS).has(&next.word));
    let is_narrowed =
        end.sees("the|my|a|an|any|your|our|this|that|it|them|me|to|these|those") && !end.sees("any more|this time");
    (!has_object && !is_narrowed).then(|| (Constraint::Command(words.to_owned()), end))
}
