//! What each word in a column's name says about what the column holds. The words have no case or accents.

use std::{collections::HashMap, sync::LazyLock};

use Effect::{Names, RulesOut, Shifts};

use crate::wire::sheets::Holds::{
    self, Date, Hashtags, Labels, Link, LiveLink, Networks, Notes, Owner, Status, Text, Time, Title, Zone,
};

/// The points for a word that is enough alone, one that needs fitting cells too, and one that needs a lot more.
pub const PLAIN: i32 = 7;
pub const LIKELY: i32 = 4;
const FAINT: i32 = 1;

#[derive(Clone, Copy, PartialEq)]
pub enum Effect {
    Names(i32),
    /// Makes it a better or a worse choice than another column of its kind.
    Shifts(i32),
    RulesOut,
}

/// Everything that a name can suggest, apart from one network's own columns.
pub const KINDS: &[Holds] =
    &[Text, Date, Time, Networks, Title, Zone, Hashtags, LiveLink, Link, Labels, Status, Owner, Notes];

/// They name the copy only where no other word says more: "Post" does, and "Post date" does not.
pub const GENERAL: &str = "post posts content beitrag inhalt contenu contenido conteudo contenuto postagem \
    publicacao publicacion";

const WORDS: &[(&[Holds], Effect, &str)] = &[
    (&[Text], Names(PLAIN), "copy caption captions legenda didascalia bijschrift"),
    (
        &[Text],
        Names(PLAIN - 1),
        "text message body wording texte texto testo tekst mensaje mensagem messaggio",
    ),
    (&[Text], Names(FAINT), "description details script beschreibung descripcion descricao descrizione"),
    (&[Title], Names(PLAIN + 1), "title titel titre titulo titolo"),
    (&[Title], Names(PLAIN), "headline heading"),
    (
        &[Title],
        Names(PLAIN - 1),
        "topic topics subject thema sujet tema assunto argomento oggetto onderwerp pauta",
    ),
    (&[Title], Names(LIKELY + 1), "concept idea ideas idee ideia conceito concepto concetto"),
    (&[Title], Names(LIKELY), "hook name angle theme gancho"),
    (&[Date], Names(PLAIN), "date dates datetime timestamp when datum fecha"),
    (
        &[Date],
        Names(LIKELY),
        "data day tag jour dia giorno dag schedule scheduled published posted publish live out",
    ),
    (&[Time], Names(PLAIN), "time times timing uhrzeit zeit heure hora horario ora orario tijd tijdstip"),
    (&[Time], Names(LIKELY), "hour slot"),
    (&[Zone], Names(PLAIN), "timezone tz zone zeitzone fuso fuseau"),
    (
        &[Networks],
        Names(PLAIN),
        "network networks platform platforms channel channels plattform kanal netzwerk reseau reseaux plateforme \
         plataforma plataformas canal canais canales piattaforma canale kanaal rede redes red",
    ),
    (&[Networks], Names(LIKELY), "social profile profiles account accounts where"),
    (&[Hashtags], Names(PLAIN), "hashtag hashtags"),
    (&[Hashtags], Names(LIKELY), "tags"),
    (&[Link], Names(PLAIN), "link links url urls lien enlace collegamento"),
    (&[Link], Names(LIKELY), "landing"),
    (&[LiveLink], Names(PLAIN), "permalink"),
    (&[LiveLink], Names(LIKELY - 1), "link links url urls lien enlace collegamento"),
    (
        &[Labels],
        Names(PLAIN),
        "label labels tag tags category categories campaign pillar pillars kategorie kampagne etiquettes categorie \
         campagne categoria campanha campana campagna pilar etiquetas etichette",
    ),
    (&[Status], Names(PLAIN), "status statut estado stato situacao"),
    (&[Status], Names(LIKELY), "state stage stand progress posted published done draft publicado pubblicato"),
    (
        &[Owner],
        Names(PLAIN),
        "owner assignee assigned responsible verantwortlich responsable responsavel responsabile",
    ),
    (&[Owner], Names(LIKELY + 1), "author writer copywriter who pic autor auteur autore"),
    (&[Notes], Names(PLAIN), "notes note remarks notizen notas observacoes observaciones"),
    // Which of several columns is the one that goes out.
    (&[Text], Shifts(2), "final approved revised"),
    (&[Text], Shifts(1), "main full primary"),
    (&[Text, Title], Shifts(-3), "draft old original previous short alternative alternate backup"),
    (
        &[Date, Time],
        Shifts(1),
        "publish publishing publication posting post schedule scheduled planned live out send",
    ),
    (&[Date, Time], Shifts(-1), "published posted actual"),
    (&[Date, Time], Shifts(-3), "due deadline draft review approval approved end week event"),
    (&[LiveLink], Shifts(5), "live published posted post status publicado"),
    (
        &[Link],
        Shifts(0),
        "cta destination page website blog article target utm tracking tracked short include",
    ),
    (&[Text], Shifts(0), "max limit chars characters character thread version"),
    (&[Networks], Shifts(0), "media"),
    // These make it a column about something else: the picture, the plan behind the post, or the sheet itself.
    (
        &[Text, Link, LiveLink, Status, Owner, Date, Time],
        RulesOut,
        "image images img photo picture visual visuals video graphic asset assets creative design thumbnail file \
         alt audio overlay slide slides screen prompt brief source reference bild imagem imagen immagine arte",
    ),
    (&[Title], Shifts(-3), "image photo visual video graphic asset creative design file slide"),
    (
        &[Text, Title],
        RulesOut,
        "type format id comment comments reply feedback audience persona goal objective kpi cta keywords context \
         tone style strategy instructions rationale key tipo formato objetivo obiettivo",
    ),
    (
        &[Date, Time],
        RulesOut,
        "added entered submitted requested written created creation updated modified edited duration length spent read reading",
    ),
    (&[Time], RulesOut, "timezone"),
    (&[Link, LiveLink], RulesOut, "media"),
    (&[Text, Title, Labels], RulesOut, "utm"),
    (&[Status], RulesOut, "approval approved review"),
    (&[Text, Title, Date, Time, Link, Labels], RulesOut, "notes note remarks owner approver reviewer"),
    (&[Text, Title], RulesOut, "status"),
    (
        KINDS,
        Shifts(0),
        "the a s of for on at to in by de do da di del du des go goes social company page personal",
    ),
];

static EFFECTS: LazyLock<HashMap<&str, Vec<(Holds, Effect)>>> = LazyLock::new(|| {
    let mut effects: HashMap<&str, Vec<_>> = HashMap::new();
    for (kinds, effect, words) in WORDS.iter().chain([&(KINDS, Shifts(0), GENERAL)]) {
        for word in words.split_whitespace() {
            effects.entry(word).or_default().extend(kinds.iter().map(|holds| (*holds, *effect)));
        }
    }
    effects
});

/// Empty for an unknown word.
pub fn effects(word: &str) -> &'static [(Holds, Effect)] {
    EFFECTS.get(word).map_or(&[], Vec::as_slice)
}
