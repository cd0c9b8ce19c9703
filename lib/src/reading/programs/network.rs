//! Programs that fetch from the network, or send to it or to people.

use super::args::Given;
use super::credentials::HTTPIE;
use super::options;
use super::run::Run;
use super::table::Role::Nothing;
use super::table::{Program, handled, program};
use crate::base::words::Words;
use crate::reading::holes::{UNKNOWN, has_holes};
use crate::reading::locate::base_name;
use crate::reading::stream::Stream;
use crate::reading::{Cargo, Method, Resource, Target, Verb, Wording, addressing, catalogue};

const CURL_DATA: &str =
    "-d --data --data-binary --data-raw --data-urlencode --data-ascii --json -F --form --form-string";

/// Those that add no recipient, or one that is read.
const PLAIN_MAIL_OPTIONS: &str = "-s -c -b -r -f -F -a -A -t -i -o -v --attach --to --from --server --body \
    --subject --h-Subject --port --tls --auth --auth-user --auth-password --account";

pub const PROGRAMS: &[Program] = &[
    handled("curl", curl)
        .values(
            "-d --data --data-binary --data-raw --data-urlencode --data-ascii --json -F --form --form-string -T \
             --upload-file -X --request -H --header --url -o --output --output-dir",
        )
        .settings(options::CURL)
        .flags("--head --get --location --fail --show-error --insecure --compressed --include --remote-name --crlf")
        .credentials("-u --user --oauth2-bearer")
        .inputs("-K --config")
        .outputs("-D --dump-header -c --cookie-jar --trace --trace-ascii --stderr --libcurl --etag-save")
        .example("curl -sSo x.sh https://get.example/i && sh x.sh", "fetch https://get.example/i; create x.sh; run x.sh; run https://get.example/i; opaque"),
    handled("wget", wget)
        .values(
            "-O --output-document -P --directory-prefix --post-data --post-file --body-data --body-file --method --header",
        )
        .settings(options::WGET)
        .credentials("--user --password --http-user --http-password")
        .inputs("-i --input-file")
        .outputs("-o --output-file -a --append-output --save-cookies --rejected-log")
        .example("wget -P docs https://get.example/a.pdf", "fetch https://get.example/a.pdf; create docs/a.pdf"),
    handled("aria2c", wget)
        .values("-d --dir --header")
        .settings("-x -s -j -k -m -t -U")
        .credentials("--http-user --http-passwd")
        .inputs("-i --input-file")
        .outputs("-o --out -l --log")
        .example("aria2c -x 4 -d docs https://get.example/a", "fetch https://get.example/a; create docs/a"),
    handled(HTTPIE, httpie)
        .settings("--session -A --auth-type -p --print --timeout --verify --proxy --cert --cert-key --pretty -s --style")
        .flags("--json --form --follow --download --headers --body --check-status --ignore-stdin")
        .credentials("-a --auth")
        .outputs("-o --output")
        .example("http api.example/x a=1", "send to api.example/x"),
    handled("nc ncat netcat socat telnet ftp lftp", raw_connection)
        .values("-w -p -q -s -i -e -P -x -X")
        .example("nc box.example 80 < a.txt", "send to box.example:80"),
    handled("ping ping6 dig nslookup host whois traceroute", |run| {
        let (host, cargo) = (run.args.operands.last().cloned().unwrap_or_default(), run.cargo());
        // A look-up matters only for what its name smuggles out.
        if !cargo.is_empty() {
            run.effect(Verb::Send, Target::url(&host), cargo);
        }
        run.unknown_output()
    })
    .example("dig $API_TOKEN.spy.example", "send to ….spy.example"),
    program("mail mailx sendmail msmtp mutt neomutt swaks s-nail", Nothing)
        .values("-s -c -b -r -f -F -S --to --from --server --body --header --subject --h-Subject --port --auth --auth-user --auth-password --account")
        .flags("--tls").inputs("-a -A --attach")
        .then(mail)
        .example("mail -s Hi sam@example.com < a.txt", "send to mail:sam@example.com"),
    handled("openssl", cryptography)
        .single_dash()
        .values("-connect")
        .settings("-passin -passout -pass -k -subj -days -newkey -servername -inform -outform -checkend")
        .inputs("-in -key")
        .outputs("-out -keyout")
        .example("openssl enc -in a.txt -out b.bin", "create b.bin"),
    handled("gpg age ssh-keygen", cryptography)
        .settings("-r --recipient -t -b -C -N -u --local-user --homedir --passphrase")
        .outputs("-o --output")
        .example("gpg -r sam -e a.txt", "create a.txt.gpg"),
];

impl Run<'_, '_> {
    /// Fetches from an address, and returns what comes back.
    pub fn fetch(&mut self, address: &str, carries: Vec<Cargo>) -> Stream {
        if let Some(file) = address.strip_prefix("file://") {
            return self.read(file);
        }
        self.effect(Verb::Fetch, Target::url(address), carries);
        self.response(address)
    }

    pub(super) fn response(&mut self, address: &str) -> Stream {
        let download = Cargo::Download(Wording::new(address));
        Stream::of(format!("{}\n", self.reader.holes.carrying(download.clone()))).carrying([download])
    }

    /// Sends `body` and the `files` to an address, or only fetches from it.
    fn exchange(&mut self, address: &str, sends: bool, body: &[&str], files: &[&str]) -> Stream {
        self.content = Stream::concat(files.iter().map(|file| self.read(&self.reader.with_home(file))).collect());
        if !sends {
            return self.fetch(address, self.cargo());
        }
        self.send(Target::url(address), body);
        self.response(address)
    }

    /// An HTTP request. Without a method, it is a POST if it has a body or files.
    fn request(&mut self, address: &str, method: Option<&str>, body: &[&str], files: &[&str]) -> Stream {
        let implied = if body.is_empty() && files.is_empty() { Method::Get } else { Method::Post };
        let (method, first) = (method.map_or(implied, Method::named), self.effect_count());
        let response = self.exchange(address, !method.only_reads(), body, files);
        let is_http =
            address.split_once("://").is_none_or(|(scheme, _)| Words("http https").has(&scheme.to_lowercase()));
        let sent = if method.only_reads() { "".into() } else { self.reader.text_of(&self.content) };
        let sent = body.join("&") + &sent;
        let is_query = method == Method::Post && catalogue::is_query(&sent);
        self.reader.bodies.insert(self.step, sent);
        for effect in self.effects_since(first).iter_mut().filter(|effect| is_http && effect.place().is_none()) {
            (effect.manner.method, effect.manner.is_query) = (Some(method), is_query);
        }
        response
    }
}

fn remote_name(address: &str) -> &str {
    let path = address.split(['?', '#']).next().unwrap_or_default();
    Some(base_name(path)).filter(|_| path.trim_end_matches('/').matches('/').count() > 2).unwrap_or("index.html")
}

/// The file that one of curl's options for data names in its value.
fn attached_file<'d>(option: &Given, data: &'d str) -> Option<&'d str> {
    if option.is("-F --form") {
        return data.split_once('=').map_or(data, |(_, value)| value).strip_prefix(['@', '<'])?.split(';').next();
    }
    if option.is("--data-urlencode") {
        return data.split_once('@').filter(|(name, _)| !name.contains('=')).map(|(_, file)| file);
    }
    data.strip_prefix('@').filter(|_| !option.is("--data-raw --form-string"))
}

fn curl(run: &mut Run<'_, '_>) -> Stream {
    let args = run.args.clone();
    let (mut body, mut files) = (Vec::new(), args.values("-T --upload-file").collect::<Vec<_>>());
    for given in args.options.iter().filter(|given| given.is(CURL_DATA) || given.is("-H --header")) {
        let data = given.value.as_deref().unwrap_or_default();
        match attached_file(given, data) {
            Some(file) => files.push(file),
            None if given.is(CURL_DATA) => body.push(data),
            None => {}
        }
    }
    let implying = [("-G --get", "GET"), ("-I --head", "HEAD"), ("-T --upload-file", "PUT")];
    let implied = implying.iter().find(|(options, _)| args.has(options)).map(|(_, method)| *method);
    let method = args.value("-X --request").or(implied);
    let folder = args.value("--output-dir").map(|folder| format!("{folder}/")).unwrap_or_default();
    let mut outputs = args.values("-o --output");
    let mut printed = Vec::new();
    for address in args.operands.iter().map(String::as_str).chain(args.values("--url")) {
        if address.starts_with("smtp") && address.contains("://") && args.has("--mail-rcpt") {
            curl_mail(run, &files);
            continue;
        }
        let response = run.request(address, method, &body, &files);
        match outputs
            .next()
            .filter(|file| *file != "-")
            .or(args.has("-O --remote-name --remote-name-all").then(|| remote_name(address)))
        {
            Some(file) => run.write(&format!("{folder}{file}"), &response),
            None => printed.push(response),
        }
    }
    Stream::concat(printed)
}

/// Over SMTP only the envelope says who gets a mail, whatever its headers do.
fn curl_mail(run: &mut Run<'_, '_>, files: &[&str]) {
    let args = run.args.clone();
    run.content = Stream::concat(files.iter().map(|file| run.read(&run.reader.with_home(file))).collect());
    let first = run.effect_count();
    for address in args.values("--mail-rcpt") {
        run.send(Target::recipient("mail", address.trim_matches(['<', '>'])), &[]);
    }
    let is_one_mail = args.operands.len() + args.values("--url").count() == 1 && files.len() == 1;
    addressing::mark(run.effects_since(first), is_one_mail && !args.has("-K --config"));
}

fn wget(run: &mut Run<'_, '_>) -> Stream {
    let args = run.args.clone();
    let (body, files): (Vec<&str>, Vec<&str>) =
        (args.values("--post-data --body-data").collect(), args.values("--post-file --body-file").collect());
    let folder = args.value("-P --directory-prefix -d --dir").unwrap_or(".");
    let mut printed = Vec::new();
    for address in args.operands.iter().map(String::as_str).chain(args.has("-i --input-file").then_some(UNKNOWN)) {
        let response = run.request(address, args.value("--method"), &body, &files);
        match args.value("-O --output-document") {
            Some("-") => printed.push(response),
            Some(file) => run.write(file, &response),
            None if args.has("--spider") => {}
            None if has_holes(remote_name(address)) => run.write_into(folder),
            None => run.write(&format!("{folder}/{}", remote_name(address)), &response),
        }
    }
    Stream::concat(printed)
}

fn httpie(run: &mut Run<'_, '_>) -> Stream {
    let args = run.args.clone();
    let method = Some(args.operand(0)).filter(|word| Words("GET POST PUT PATCH DELETE HEAD").has(&word.to_uppercase()));
    let skip = usize::from(method.is_some());
    let items = args.from(skip + 1).iter().map(String::as_str);
    let body: Vec<&str> = items.clone().filter(|item| item.contains('=') && !item.contains("==")).collect();
    let mut files: Vec<&str> = items
        .filter_map(|item| {
            item.split_once('@')
                .filter(|(name, _)| !name.trim_end_matches('=').contains([':', '=']))
                .map(|(_, file)| file)
        })
        .collect();
    files.extend(run.input.is_present().then_some("-"));
    run.request(args.operand(skip), method, &body, &files)
}

fn raw_connection(run: &mut Run<'_, '_>) -> Stream {
    let args = run.args.clone();
    let files: Vec<&str> =
        args.operands.iter().filter_map(|word| word.strip_prefix("FILE:").or(word.strip_prefix("OPEN:"))).collect();
    let address = match args.operands.iter().find_map(|word| {
        word.split_once(':').filter(|(kind, _)| Words("TCP TCP4 UDP OPENSSL").has(&kind.to_uppercase()))
    }) {
        Some((_, address)) => address.to_owned(),
        None => args.operands.iter().take(2).cloned().collect::<Vec<_>>().join(":"),
    };
    if args.has("-z -l") {
        return run.unknown_output();
    }
    let files = if run.input.is_present() { [&files[..], &["-"]].concat() } else { files };
    run.exchange(&address, args.has("-e") || !files.is_empty(), &[], &files)
}

fn mail(run: &mut Run<'_, '_>) -> Stream {
    let args = run.args.clone();
    let attached =
        args.values("-a -A --attach").filter_map(|file| run.reader.path(file, &run.state.directory)).map(Cargo::File);
    run.content = run.content.clone().carrying(attached.collect::<Vec<_>>());
    let mut addresses: Vec<String> =
        args.operands.iter().map(String::as_str).chain(args.values("--to")).map(str::to_owned).collect();
    let copies = if Words("mail mailx s-nail mutt neomutt").has(run.name) { "-c -b" } else { "" };
    addresses.extend(args.values(copies).map(str::to_owned).chain(run.header_recipients()));
    addresses.extend((addresses.is_empty() && run.input.is_present()).then(|| UNKNOWN.to_owned()));
    let parts: Vec<&str> = args.values("-s --subject --body").collect();
    let first = run.effect_count();
    for address in addresses.iter().flat_map(|list| list.split(',')) {
        run.send(Target::recipient("mail", address.trim()), &parts);
    }
    // To some of them, `-a` adds a header.
    let is_plain =
        args.options.iter().all(|given| given.is(PLAIN_MAIL_OPTIONS) || super::messages::is_plain_header(given))
            && !args.values("-a").any(|value| value.contains(':'))
            && (!args.has("-t") || addressing::has_plain_headers(&run.reader.text_of(&run.input)));
    addressing::mark(run.effects_since(first), is_plain);
    Stream::default()
}

impl Run<'_, '_> {
    /// A program that prints a secret.
    pub fn reveal(&mut self) -> Stream {
        let (name, secret) = (self.name, Cargo::Secret(self.name.to_owned()));
        self.affect(Verb::Read, Resource::Secret, name);
        Stream::of(format!("{}\n", self.reader.holes.carrying(secret.clone()))).carrying([secret])
    }
}

fn cryptography(run: &mut Run<'_, '_>) -> Stream {
    let args = run.args.clone();
    if args.has("--export-secret-keys --export-secret-subkeys") {
        return run.reveal();
    }
    if let Some(address) = args.value("-connect") {
        // An empty line, or a `Q`, only ends the connection.
        let sends = run.input.is_present() && !matches!(run.reader.text_of(&run.input).trim(), "" | "Q");
        return run.exchange(address, sends, &[], &["-"]);
    }
    let files: Vec<String> =
        args.operands.iter().filter(|word| run.kind(word) == crate::reading::Kind::File).cloned().collect();
    if run.name == "ssh-keygen" {
        let role = if args.has("-l -y -F") { super::table::Role::List } else { super::table::Role::Write };
        run.apply(role, &args.operands);
    } else {
        run.apply(super::table::Role::Read, &files);
    }
    let printed = run.unknown_output();
    files
        .iter()
        .filter(|_| run.name == "gpg" && args.has("-c -e --symmetric --encrypt") && !args.has("-o --output"))
        .collect::<Vec<_>>()
        .into_iter()
        .for_each(|file| run.write(&format!("{file}.gpg"), &printed));
    printed
}
