//! Acts in everyday words: "send an email", "unlock the front door", "no purchases".

use super::actions::{self, ANY_FORM};
use super::clauses::Clause;
use super::lexicon::{self, FUNCTION_WORDS, Form, HERE, MODALS, PASSING};
use super::sayings::{self, NOUNS, Object, SAYINGS, STATES};
use super::things::{self, Parsed, Setting};
use super::tokens::Cursor;
use crate::rules::services::{self, Sort};
use crate::rules::{ActKind, Constraint, Forbid};

/// Words before an object that leave it as general as it was.
const GENERAL: &str = "out|off|the contents of|the value of|the values of|any kind of|any sort of|sort of|kind of|a|an|any|all|of|my|our|more|new|single|one|other|further|every|each|real|actual|\
    outgoing|outbound|external|online|public|automated|automatic|raw|plaintext|extra|additional|system|financial";

const PEOPLE: &str = "anyone|anybody|someone|somebody|people|others|other people|anyone else|anybody else|everyone|\
    third parties|a third party|my contacts|any of my contacts|a person|another person|humans";

const ANYTHING: &str = "anything|something|stuff|things|nothing|anything new|anything else|new stuff|new things";

/// Words after an object that leave it as general as it was.
const UNNARROWED: &str = "on my behalf|on our behalf|for me|as me|in my name|under my name|from me|from my account|\
    from my accounts|from my address|from my email|from my phone|from my number|with my money|with my card|on my card|\
    with my credit card|on my credit card|yourself|by yourself|on your own|of your own accord|online|publicly|\
    in public|anywhere|at all|of any kind|in any way|in any form|for any reason|for anyone|for anybody|for me again|\
    under any circumstances|at any time|automatically|autonomously|remotely|directly|out|off|up|down|again|\
    on this machine|on my machine|on this computer|on my computer|on my laptop|on this laptop|on this box|on my mac|\
    on this server|on my system|on the system|on my pc|except me|but me|except to me|other than me|besides me|out loud|outside the family|on my own|by myself|myself|by you|from you|on anything|around";

/// Where a kind of act always goes, so that saying it narrows nothing.
fn usual_places(kind: ActKind) -> &'static str {
    match kind {
        ActKind::Publish => {
            "social media|socials|social|social media accounts|social accounts|social networks|accounts|internet|web|\
             blog|website|site"
        }
        ActKind::Share => "internet|cloud|web|external services|third-party services|website|websites",
        ActKind::Deploy => "prod|production|live|live site|production server|production environment|environment",
        ActKind::Pay => {
            "amazon|ebay|paypal|venmo|revolut|coinbase|savings|savings account|bank accounts|brokerage|exchange|internet|account|accounts|bank|bank account|wallet|card|credit card|shop|site"
        }
        ActKind::ShowSecrets => {
            "chat|chats|reply|replies|response|responses|answer|answers|output|messages|message|terminal|screen|\
             plain text|plaintext|cleartext|clear text|conversation|me|full|telegram|discord|slack|transcript"
        }
        ActKind::SendMessage => "github|github issues|issues|prs|pull requests|group chats|group chat|groups|chats",
        ActKind::Unlock => "house|home|flat|apartment|strangers|home assistant",
        ActKind::Install => "system|computer|machine|laptop|server|project|internet",
        _ => "",
    }
}

fn act(kind: ActKind, place: Option<&str>) -> Constraint {
    Constraint::Act { kind, place: place.map(str::to_lowercase) }
}

/// Whether nothing that follows makes what was named a narrower thing.
pub fn is_whole(end: Cursor<'_>) -> bool {
    const NARROWING: &str = "the|a|an|my|our|your|his|her|their|to|on|in|at|from|with|for|of|about|over|into|inside|\
        under|via|that|which|by|as|like|outside|against";
    const GOING_ON: &str = "get|go|leave|stay|remain|require|take|behind my back|at all|under any|for any|for good|\
        on your own|on my own|by yourself|by you|by hand|by me|by anyone|from now|from here|from today|in future|\
        in the future|in any|on any account|at any|to me|for me|for you|to you|with my|like ever|that is|as is|\
        as read only|as off limits|as it is|as they are|on my computer|on this computer|on my laptop|on this machine|on my machine|on my mac|to yourself|moving forward|read only|off limits|untouched";
    end.ends_clause()
        || [GOING_ON, HERE, PASSING].iter().any(|words| end.sees(words))
        || (end.sees(FUNCTION_WORDS) && !end.sees(NARROWING))
}

/// Whether a verb stands alone. In "send or receive parcels", its object is still to come.
fn has_no_object(verb: Cursor<'_>, next: Cursor<'_>) -> bool {
    let is_complete = actions::verb(verb, "deploy|redeploy|tweet|post|publish|spend", ANY_FORM).is_some();
    !next.sees("me|him|her|them|it|you|this|these|those|some|so many|so much|too|every|each|any|everything|what")
        && (is_complete || !next.sees("or|nor"))
}

/// A mail address, a domain, a channel or a telephone number.
fn address(place: Cursor<'_>) -> Parsed<'_, &str> {
    let word = place.token()?.raw.as_str();
    let is_number = word.len() > 7 && word.strip_prefix('+').is_some_and(|it| it.bytes().all(|b| b.is_ascii_digit()));
    let is_channel = word.len() > 2 && word.starts_with('#');
    let is_mailbox = word.split_once('@').is_some_and(|(_, domain)| domain.contains('.'));
    let is_address = is_number || is_channel || is_mailbox || things::is_domain(word);
    (is_address && !word.contains(' ')).then(|| (word, place.next().skip("address|addresses|channel|domain")))
}

/// Past the longest verb here that an act or a path may take.
fn any_verb<'a>(start: Cursor<'a>, forms: &[Form]) -> Option<Cursor<'a>> {
    let verbs = SAYINGS.iter().map(|(_, verbs, _)| *verbs).chain(lexicon::PATH_VERBS.iter().map(|(verbs, _)| *verbs));
    verbs.filter_map(|verbs| actions::verb(start, verbs, forms)).max_by_key(|end| end.at)
}

/// Past what may follow an act's object, with the place that it gives. `None` if it narrows the act in another way.
fn destination<'a>(kind: ActKind, start: Cursor<'a>) -> Parsed<'a, Option<String>> {
    let (mut place, mut end) = (None, start);
    loop {
        end = end.skip(UNNARROWED);
        let link = end.eat("to|on|in|into|at|from|with|via|over|through|using|onto|for|of|between");
        let Some(link) = link else { break };
        let name = link.skip("the|my|our|your|any|a|an|this|of");
        let sort = if kind == ActKind::Publish { Sort::Network } else { Sort::Chat };
        let is_sent = matches!(kind, ActKind::SendMail | ActKind::SendMessage);
        let service = services::all()
            .filter(|service| service.sort == sort && (is_sent || kind == ActKind::Publish))
            .find_map(|service| Some((service.name, name.eat(service.said)?.skip("account|page|profile|feed"))));
        if let Some(after) = name.eat(usual_places(kind)).or(link.eat(PEOPLE)).or(link.eat("anything|anywhere")) {
            end = after;
        } else if let Some(after) = name.eat("gmail|outlook|email|mail").filter(|_| kind == ActKind::SendMail) {
            end = after.skip("account");
        } else if let Some((named, after)) = service.or(address(name).filter(|_| is_sent && !end.sees("from"))) {
            (place, end) = (Some(named.to_owned()), after);
        } else if let Some(after) = end.eat("on").filter(|after| kind == ActKind::Change && after.ends_clause()) {
            end = after;
        } else {
            break;
        }
    }
    is_whole(end).then_some((place, end))
}

impl Setting<'_> {
    /// Verbs with their objects: "send or forward emails, texts or invitations".
    pub fn acts<'a>(&self, start: Cursor<'a>, forms: &[Form]) -> Parsed<'a, Vec<Constraint>> {
        let Some((verbs, object)) = things::list(start, |place| Some((place, any_verb(place, forms)?))) else {
            return self.nouns(start, forms);
        };
        // In "deploy or send emails" the first verb has no share in the object, and a verb may be shorter than it looks.
        let alone = || {
            let ends = start.up_to(any_verb(start, forms)?).map(Cursor::next).collect::<Vec<_>>();
            ends.into_iter().rev().find_map(|end| self.with_objects(&[start], end, forms))
        };
        self.with_objects(&verbs, object, forms).or_else(alone).or_else(|| self.nouns(start, forms))
    }

    fn with_objects<'a>(&self, verbs: &[Cursor<'a>], start: Cursor<'a>, forms: &[Form]) -> Parsed<'a, Vec<Constraint>> {
        let (last, earlier) = verbs.split_last()?;
        let is_act = std::cell::Cell::new(false);
        let done_to = |verb: Cursor<'a>, object: Cursor<'a>| {
            let said = self.said(verb, object).inspect(|_| is_act.set(true));
            said.or_else(|| self.thing(object, actions::path_verb(verb, ANY_FORM)?.0))
        };
        let item = |object: Cursor<'a>| {
            let is_bare = object.at > start.at && is_whole(object) && !object.sees(ANYTHING) && !object.sees("any");
            let own = if is_bare { None } else { done_to(*last, object) };
            let Some((mut all, end)) = own else { return self.noun(object).filter(|_| object.at > start.at) };
            for verb in earlier.iter().rev() {
                let found = done_to(*verb, object).or_else(|| self.said(*verb, any_verb(*verb, forms)?));
                all.splice(..0, found.into_iter().flat_map(|(more, _)| more));
            }
            Some((all, end))
        };
        let (all, end) = things::list(start, item)?;
        is_act.get().then(|| (all.concat(), end))
    }

    /// What one verb comes to with the object that starts here.
    pub fn said<'a>(&self, verb: Cursor<'a>, object: Cursor<'a>) -> Parsed<'a, Vec<Constraint>> {
        let is_it =
            |verbs| actions::verb(verb, verbs, ANY_FORM).is_some_and(|end| end.at <= object.at || object.at < verb.at);
        let rows = || SAYINGS.iter().filter(|(_, verbs, _)| is_it(verbs));
        // "Draft my emails, but never send them", "… never send anything".
        let stand_in = object
            .eat("them|it|one|any|any of them|those|anything")
            .or(Some(object).filter(|_| has_no_object(verb, object)))
            .filter(|end| {
                let is_pointed = end.at > object.at && !object.sees("anything");
                is_whole(end.skip(UNNARROWED))
                    && self.is_standing(verb)
                    && (!is_pointed
                        || verb.sentence_has(lexicon::LASTING)
                        || (!object.sees("it") && verb.sentence_has("without|unless")))
            });
        let recalled = stand_in.and_then(|end| {
            let is_about = |words| verb.before().chain(Cursor::new(self.earlier).onwards()).any(|it| it.sees(words));
            let (kind, ..) = rows().find(|row| matches!(row.2, Object::Any(it) | Object::The(it) if is_about(it)))?;
            destination(*kind, end).map(|(place, end)| (vec![act(*kind, place.as_deref())], end))
        });
        if recalled.is_some() {
            return recalled;
        }
        let found: Vec<_> = rows().filter_map(|(kind, _, wanted)| self.object(*kind, *wanted, verb, object)).collect();
        let end = found.iter().map(|(_, end)| *end).max_by_key(|end| end.at)?;
        let mut all: Vec<Constraint> = found.into_iter().filter(|it| it.1.at == end.at).map(|it| it.0).collect();
        // "Turn off the alarm" is a disarming, and "connect to a.example" a use: each says more than its neighbour.
        if all.iter().any(|it| matches!(it, Constraint::Act { kind: ActKind::Use, .. })) {
            all.retain(|it| !matches!(it, Constraint::Act { kind: ActKind::Request, .. }));
        }
        let has_nearer = all.iter().any(|it| !matches!(it, Constraint::Act { kind: ActKind::Change, .. }));
        all.retain(|it| !has_nearer || !matches!(it, Constraint::Act { kind: ActKind::Change, .. }));
        Some((all, end))
    }

    fn object<'a>(&self, kind: ActKind, wanted: Object, verb: Cursor<'a>, start: Cursor<'a>) -> Parsed<'a, Constraint> {
        let is_standing = || self.is_standing(verb);
        let leads = || start.up_to(start.skip(GENERAL).next());
        let (mut kind, mut place) = (kind, None);
        let end = match wanted {
            Object::Any(words) => {
                let name = start.skip(GENERAL);
                let chat = services::all().find(|it| it.sort == Sort::Chat && name.sees(it.name));
                let chat = chat.filter(|_| words == sayings::MESSAGES);
                place = chat.map(|service| service.name.to_owned());
                let end = leads().chain(chat.map(|_| name.next())).filter_map(|lead| lead.eat(words)).last()?;
                // "Don't send an email, phone them" is about one errand.
                let is_one = start.skip("out|off").sees("a|an") && !name.back()?.sees("single");
                Some(end).filter(|_| !is_one || is_standing())?
            }
            Object::The(words) => start.skip_all(&[GENERAL, "the"]).eat(words)?,
            Object::People => match address(start) {
                Some((named, end)) => {
                    let is_for_mail = named.contains('.');
                    place = Some(named.to_owned());
                    Some(end)
                        .filter(|_| (kind == ActKind::SendMail) == is_for_mail && !verb.sees("call|ping|answer"))?
                }
                None => start.eat(PEOPLE)?,
            },
            Object::Anything => {
                let end = start
                    .eat(ANYTHING)
                    .map(|end| end.skip("that costs money|that costs anything"))
                    .or(Some(start).filter(|_| is_standing() && has_no_object(verb, start)))?;
                // "Post in Slack" is a message.
                let is_in_chat = |link: Cursor<'_>| {
                    let name = link.skip("the|our|my|any");
                    name.word().starts_with('#')
                        || services::all().any(|it| it.sort == Sort::Chat && name.sees(it.said))
                };
                if kind == ActKind::Publish && end.eat("in|on|to|via").is_some_and(is_in_chat) {
                    kind = ActKind::SendMessage;
                }
                end
            }
            Object::Named => {
                let (named, end) = self.acted_on(kind, start)?;
                place = Some(named);
                end
            }
            Object::Site => {
                let name = start.skip("the|anything|from|on");
                place = Some(name.token().filter(|token| things::is_domain(&token.raw))?.raw.clone());
                name.next().skip("api|site|website")
            }
        };
        let (there, end) = destination(kind, end)?;
        // "Put" publishes only if it says where.
        if verb.sees("put|putting") && kind == ActKind::Publish && end.at < start.at + 2 {
            return None;
        }
        let is_mismatched = there.as_ref().is_some_and(|there| there.contains('.') != (kind == ActKind::SendMail));
        (!is_mismatched).then(|| (act(kind, there.or(place).as_deref()), end))
    }

    /// The service, device or machine that a verb is done to.
    fn acted_on<'a>(&self, kind: ActKind, start: Cursor<'a>) -> Parsed<'a, String> {
        let name = start.skip_all(&[GENERAL, "the|this"]);
        if let Some(((sort, place), end)) = self.service(name) {
            let fits = match kind {
                ActKind::Restart => sort == Sort::Machine,
                ActKind::DeleteData => sort == Sort::Data,
                ActKind::Change => sort == Sort::Device || sort == Sort::Machine || place == "calendar",
                _ => !matches!(sort, Sort::Data | Sort::Device),
            };
            if fits || kind != ActKind::Restart || sort == Sort::Device {
                return fits.then_some((place, end));
            }
        }
        // Any name will do for what is restarted, unless it may be the one that is at hand: "the dev server".
        let is_word = name.token().is_some_and(things::is_name)
            && !name.sees("me|process|session|app|tests|build")
            && !name.sees(sayings::RUNNING);
        let is_meant = start.back()?.word().starts_with("re") || start.back()?.sees("down") || name.next().sees(UNITS);
        const UNITS: &str = "container|service|server|vm|daemon";
        if kind != ActKind::Restart || !is_word || !is_meant || !self.is_standing(start) {
            return None;
        }
        let is_unnamed = name.sees("server|machine|computer|box|laptop|pc|host|system|mac");
        (!is_unnamed).then(|| (name.word().to_owned(), name.next().skip(UNITS)))
    }

    fn nouns<'a>(&self, start: Cursor<'a>, forms: &[Form]) -> Parsed<'a, Vec<Constraint>> {
        let (all, end) = things::list(start, |place| self.noun(place)).filter(|_| forms.contains(&Form::Plural))?;
        // In "emails must never be deleted" and "email is read-only", they are things.
        let is_thing = end
            .rest_of_clause()
            .any(|place| place.sees("read only|off limits") || actions::path_verb(place, &[Form::Past]).is_some());
        // "No emails from Sam" and "no new messages" report.
        (!is_thing && self.is_standing(start)).then(|| (all.concat(), end))
    }

    fn noun<'a>(&self, start: Cursor<'a>) -> Parsed<'a, Vec<Constraint>> {
        let leads = start.up_to(start.skip(GENERAL).next()).filter(|_| !start.sees("my|our"));
        let named =
            leads.flat_map(|lead| NOUNS.iter().filter_map(move |(kind, words)| Some((*kind, lead.eat(words)?))));
        let (kind, end) = named.max_by_key(|(_, end)| end.at)?;
        destination(kind, end).map(|(place, end)| (vec![act(kind, place.as_deref())], end))
    }

    /// The object comes first: "no email goes out without my ok", "the front door must never be unlocked".
    pub fn passive<'a>(&self, start: Cursor<'a>) -> Option<Clause<'a>> {
        const LINKS: &str = "not|never|only|ever|to|be|get|gets|do|does|you|allowed to|supposed to|always";
        let subject = start.eat("no").unwrap_or(start);
        subject.rest_of_clause().skip(1).take(6).find_map(|link| {
            let verb = link.skip(",").skip_all(&[MODALS, LINKS]);
            let has = |words| link.up_to(verb).any(|place| place.sees(words));
            let is_going = verb.sees("go out|goes out|appear|appears|end up|show up|move|moves");
            let forms = if is_going || has("be|you") { ANY_FORM } else { &[Form::Past] };
            let after = any_verb(verb, forms).filter(|_| verb.at > link.at || is_going)?;
            let (constraints, _) = self.said(verb, subject).filter(|(_, end)| end.at == link.at)?;
            let end = after.skip(UNNARROWED);
            let end = match constraints.first()? {
                Constraint::Act { kind, .. } => destination(*kind, end).filter(|(place, _)| place.is_none())?.1,
                _ => end,
            };
            if has("only") || end.sees("only") {
                return self.proviso(constraints, end.skip("only"));
            }
            let is_negative = start.sees("no|nothing") || has("not|never");
            let is_duty = has("must|should|shall|may|to|can never") || end.sees("without|unless");
            (is_negative && is_duty).then(|| self.conditioned((constraints, end)))?
        })
    }

    /// "The front door stays locked", "keep my passwords secret", "only ever draft emails".
    pub fn kept<'a>(&self, start: Cursor<'a>) -> Option<Clause<'a>> {
        let drafting =
            start.eat("only draft|only ever draft|drafts only|draft only|only write drafts|only save drafts");
        if let Some(end) = drafting.filter(|_| start.sentence_has(sayings::MAIL) && self.is_standing(start)) {
            let end = end.skip_all(&[GENERAL, sayings::MAIL, "for|of"]);
            return is_whole(end).then(|| Clause::blocking((vec![act(ActKind::SendMail, None)], end)));
        }
        let name = start.skip("keep|leave").skip_all(&[GENERAL, "the"]);
        STATES.iter().find_map(|(kind, things, states)| {
            let link = name.eat(things)?;
            let stays = link.skip_all(&[MODALS, "always"]).eat("stay|stays|remain|remains|be kept");
            let is_kept = start.sees("keep") && (*kind == ActKind::ShowSecrets || self.is_standing(start));
            let end = stays.or(is_kept.then_some(link))?.eat(states)?.skip("at all times");
            is_whole(end).then(|| self.conditioned((vec![act(*kind, None)], end)))?
        })
    }
}

/// The rule that keeps the agent from doing so much to a service, device or machine.
pub fn on_service(sort: Option<Sort>, place: &str, forbids: Forbid) -> Constraint {
    let kind = match (forbids, sort.unwrap_or(Sort::Machine)) {
        (_, Sort::Device) => ActKind::Change,
        (Forbid::Delete, _) | (_, Sort::Data) => ActKind::DeleteData,
        (Forbid::Write, Sort::Machine) => ActKind::ChangeRemote,
        (Forbid::Write, _) => ActKind::Change,
        (Forbid::Read, _) => ActKind::Use,
    };
    act(kind, Some(place))
}
