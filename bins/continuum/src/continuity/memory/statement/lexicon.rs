//! The words by which lasting facts are told from talk. Nouns and verbs are listed without their `s`.

use guards::base::words::Words;

pub const DAYS: Words<'_> = Words("monday tuesday wednesday thursday friday saturday sunday");

pub const MONTHS: Words<'_> = Words(
    "january february march april may june july august september october november december jan feb apr jun jul aug \
     sep sept oct nov dec",
);

pub const DETERMINERS: Words<'_> = Words("a an the my our your his her their some any");

pub const PREPOSITIONS: Words<'_> = Words("of for in at on to from with by under behind inside near");

pub const PRONOUNS: Words<'_> = Words(
    "i we you he she it they me us him them this that these those there here what which who when where how why if \
     whether everything nothing something anything someone",
);

/// What points at the work at hand.
pub const POINTERS: Words<'_> = Words("this that these those it them you your yours here there how what");

/// What the owner chooses among in one conversation.
pub const CHOICES: Words<'_> = Words(
    "one idea option approach version look way plan first second third last latter former suggestion proposal \
     solution draft change design answer result sound",
);

/// People and animals in an owner's life.
pub const PEOPLE: Words<'_> = Words(
    "wife husband partner spouse girlfriend boyfriend fiance fiancee fiancé fiancée ex mum mom mother dad father \
     parent son daughter kid child children baby toddler twin eldest oldest youngest sister brother sibling grandma \
     grandpa gran granny nan grandad grandmother grandfather grandparent grandson granddaughter aunt uncle cousin \
     niece nephew in-law mother-in-law father-in-law sister-in-law brother-in-law stepson stepdaughter family friend \
     neighbour neighbor flatmate roommate housemate lodger tenant landlord landlady boss manager supervisor \
     colleague coworker co-founder cofounder assistant intern lead team client customer contact doctor gp dentist \
     vet therapist physio optician pediatrician paediatrician cardiologist midwife accountant bookkeeper lawyer \
     solicitor adviser advisor broker cleaner gardener nanny babysitter childminder plumber electrician mechanic \
     builder handyman barber hairdresser teacher tutor coach trainer instructor walker sitter carer dog cat puppy \
     kitten pet rabbit horse hamster parrot tortoise",
);

/// Those of whom one may have more than one, so that a second does not replace the first.
pub const SEVERAL: Words<'_> = Words(
    "son daughter kid child twin sister brother sibling aunt uncle cousin niece nephew friend neighbour neighbor \
     flatmate roommate housemate colleague coworker client customer dog cat pet",
);

/// What "my … is …" is about when it states a setting, and not how something is doing.
pub const SETTINGS: Words<'_> = Words(
    "name nickname surname timezone zone region editor shell email address language birthday anniversary os database \
     branch username handle role title job employer company city country hometown framework stack pronoun currency \
     locale provider domain host hostname port directory folder convention style ide distro browser terminal number \
     postcode zip code id size type budget limit allowance target salary rate day date time hour shift ip subnet \
     ssid network url website blog airport station stop airline plate registration reg order drink colour color \
     height weight age policy plan tariff vault calendar list inbox repo bucket remote signature path model make \
     bank supplier bedtime mailbox channel workspace nationality major degree hobby sport",
);

/// Things that stay in an owner's life.
pub const BELONGINGS: Words<'_> = Words(
    "house flat apartment home office desk garden garage shed loft car van bike motorbike boiler heating thermostat \
     furnace oven fridge freezer dishwasher washer dryer machine heater pump meter stopcock fuse fusebox box valve \
     alarm camera doorbell lock key light lamp tv speaker printer scanner laptop computer desktop pc mac phone \
     tablet kindle watch router modem wifi wi-fi broadband internet isp vpn dns proxy firewall switch nas server \
     homelab pi cluster node vm drive disk pool ups backup snapshot photo document note recipe receipt invoice \
     statement passport licence license certificate paperwork manual warranty tax rent mortgage bill insurance \
     pension subscription membership lease contract mot bank account card gym pool school nursery daycare library \
     pharmacy surgery clinic supermarket shop market church club bin recycling rubbish trash garbage payday commute \
     standup stand-up medication prescription plant music movie film media library business bedtime breakfast lunch \
     dinner university college hospital hotel allotment cabin caravan boat vacuum mower toolbox tool charger hub \
     sensor blind sprinkler supplier utility electricity gas water council loan saving isa password spreadsheet \
     ebook book compose container stack homework uniform lesson class practice",
);

pub const FAVOURED: Words<'_> = Words("favourite favorite fave preferred default usual primary go-to");

pub const PASSING_SUBJECTS: Words<'_> = Words(
    "guess question point problem issue goal objective concern idea understanding worry thinking thought error \
     output result answer request task mistake feeling impression hunch suspicion hope apology reply message attempt \
     change fix last latest next previous other same following first second only rest reason thing weather file link \
     attachment screenshot detail text draft summary difference catch trouble",
);

/// These pass, unless they are said to recur.
pub const OCCASIONS: Words<'_> = Words(
    "meeting call appointment flight train bus taxi interview party parcel package delivery order deadline exam trip \
     booking reservation table presentation demo talk game match show concert",
);

/// How something is doing for now.
pub const STATES: Words<'_> = Words(
    "not no that to so too very really quite pretty kind still just being down up broken slow wrong fine full empty \
     missing out off gone ready done dead stuck behind ahead late early sick ill unwell tired busy away here there \
     back home asleep awake angry upset happy sad sorry good great bad awful terrible amazing nice lovely ok okay \
     cold hot warm low high flat open closed offline online unreachable overdue dirty messy weird odd sure right \
     correct better worse big small long short more less like about almost nearly mess nightmare disaster joke pain \
     bit little lot over expensive noisy loud crazy",
);

/// What a person is for good.
pub const TRAITS: Words<'_> = Words(
    "vegetarian vegan pescatarian pescetarian veggie teetotal sober kosher halal keto allergic intolerant sensitive \
     coeliac celiac diabetic asthmatic epileptic anaemic anemic dyslexic autistic colourblind colorblind \
     colour-blind color-blind blind deaf hearing disabled pregnant married divorced single widowed engaged retired \
     self-employed freelance unemployed left-handed right-handed lefty bilingual fluent muslim jewish christian \
     catholic hindu buddhist sikh atheist short-sighted nearsighted claustrophobic",
);

pub const CONDITIONS: Words<'_> = Words(
    "allergy intolerance asthma diabetes adhd dyslexia epilepsy eczema arthritis migraine hayfever fever disease \
     condition pressure cholesterol insomnia anxiety tinnitus pacemaker seasick carsick travel-sick sickness ibs \
     apnoea apnea depression vertigo dementia alzheimer parkinson autism hive rash",
);

/// Verbs whose plain present tense states a habit.
pub const HABITS: Words<'_> = Words(
    "live work teach study speak own rent drive ride cycle commute walk run swim jog lift train climb ski surf hike \
     play sing practise practice coach volunteer eat drink smoke cook bake fast wear take sleep wake shop bank pay \
     earn charge bill invest save donate keep store host manage handle lead report belong attend support follow \
     collect grow travel fly visit celebrate subscribe listen watch read write track file sync back weigh share look \
     care go get leave start finish do pick drop meet deploy release ship buy order avoid stick code knit paint \
     garden meditate mentor tutor homeschool lecture edit design build maintain sell trade insure lease park stream \
     game row sail box dance fish camp stretch inject suffer struggle rely depend observe pray journal budget spend \
     contribute vote employ supervise foster breed brew measure type sign bring pack carry",
);

pub const TASTES: Words<'_> = Words("like love enjoy dislike hate loathe adore prefer use");

/// Further verbs of what other people and things do as a rule.
pub const ROUTINES: Words<'_> = Words(
    "come arrive open close end begin renew expire happen fall cost sit stay need serve hold connect point forward \
     deliver accept answer reboot restart empty clean water feed turn switch call check review land fit shut stop \
     mean belong cover include provide supply take charge sync update upload publish post ring wash mow service",
);

pub const REQUESTS: Words<'_> = Words(
    "please pls add ask book buy call cancel change check clean compare convert copy create delete do download draft \
     edit email explain find fix get give go help install let list look make move note open order pay pick plan play \
     print put read remind remove rename reply restart run save say schedule search see send set show sort start \
     stop suggest summarise summarize take tell text translate try turn update use verify write ensure confirm \
     assume pretend imagine suppose thanks thank good happy switch merge deploy push pull commit build keep apply \
     implement include upload share post forward sync grab bring",
);

/// What a preference about the agent's own manner speaks of.
pub const MANNERS: Words<'_> = Words(
    "answer reply response explanation summary message email draft emoji unit metric imperial celsius centigrade \
     fahrenheit kilometre kilometer km mile kilo gram english spelling language bullet table markdown format \
     formatting tone jargon preamble apology disclaimer source citation 24-hour 24h 12-hour clock date time \
     temperature price distance measurement euro dollar pound concise brief terse verbose blunt formal informal \
     casual comma dash exclamation notification update reminder question step example option list briefing intro",
);

/// What the agent can be told to do as a rule, where no call could be held to it.
pub const MANNER_VERBS: Words<'_> = Words(
    "reply answer respond speak talk write use show give include list quote cite format keep put add call address \
     refer sign end start round convert spell be say tell explain summarise summarize mention suggest recommend \
     offer pick choose prefer book schedule order buy cc bcc copy remind message text ping notify disturb wake \
     assume default avoid skip leave save file name label attach translate apologise apologize link check \
     double-check stick go set make sort group send ask confirm",
);

/// Talk of code.
pub const WORK: Words<'_> = Words(
    "code codebase function method variable struct enum interface module import test bug error exception commit \
     branch merge rebase pr refactor compile lint api endpoint schema field flag hook callback component ui button \
     sdk cli dependency implementation feature logic parameter param argument string array type config json yaml log \
     diff repo git build migration runtime handler parser script prompt plugin backend frontend metadata session \
     checkpoint",
);

pub const SOURCE_ENDINGS: Words<'_> =
    Words("rs go py js jsx ts tsx java kt rb c h cpp cs php swift sh sql css html yml yaml toml json jsonl");

/// Verbs with which "I …" speaks of the conversation.
pub const THOUGHTS: Words<'_> = Words(
    "think guess mean feel see know hope wonder believe suppose agree disagree suggest need want will would should \
     can could may might must shall did just already forget remember recall understand mind care appreciate assume \
     reckon expect wish doubt owe promise swear bet realise realize notice find say ask tell approve confirm accept \
     apologise apologize thank give miss plan intend seem hear propose recommend insist recently previously finally \
     accidentally almost nearly even then",
);

/// Past tenses that are no participle.
pub const PAST: Words<'_> = Words(
    "was were went came saw took gave wrote broke ate drank drove flew spoke woke thought felt heard knew met meant \
     spent sold kept brought caught built quit began fell forgot chose threw wore slept",
);
