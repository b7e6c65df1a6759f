//! Which imports are faults.

use std::collections::{BTreeMap, BTreeSet, VecDeque};

use crate::imports::{Crate, is_within};

pub struct Rules {
    /// For a folder, every module in it, in layers from the top down. A layer's names have spaces between them.
    pub layers: &'static [(&'static str, &'static [&'static str])],
    /// The first of a pair does not import the second, even though that is not above it.
    pub barred: &'static [(&'static str, &'static str)],
    /// A folder in which no module imports another, but for the one that is named.
    pub independent: &'static [(&'static str, &'static str)],
    /// For a folder, the modules that are still in a circle. No other may join them, and one that leaves is struck off.
    pub still_in_circles: &'static [(&'static str, &'static str)],
}

/// An import as the innermost folder that holds both ends sees it. The folder's own file is `mod.rs`.
struct Crossing<'a> {
    folder: String,
    from: &'a str,
    to: &'a str,
}

impl<'a> Crossing<'a> {
    fn of(from: &'a str, to: &'a str) -> Self {
        let shared = from.split("::").zip(to.split("::")).take_while(|(one, other)| one == other).count();
        let part = |module: &'a str| module.split("::").nth(shared).unwrap_or("mod.rs");
        Self {
            folder: Vec::from_iter(from.split("::").take(shared)).join("::"),
            from: part(from),
            to: part(to),
        }
    }
}

/// For each module of a folder, those that it imports.
type Graph<'a> = BTreeMap<&'a str, BTreeSet<&'a str>>;

impl Rules {
    pub fn faults(&self, source: &Crate) -> Vec<String> {
        let mut faults = Vec::new();
        for (folder, name) in source.modules().filter_map(|module| module.rsplit_once("::")) {
            if self.layers.iter().any(|(layered, _)| *layered == folder) && self.depth(folder, name).is_none()
            {
                faults.push(format!("{folder}::{name} is in no layer"));
            }
        }
        let (imports, mut graphs) = (source.imports(), BTreeMap::<String, Graph>::new());
        for (from, to) in &imports {
            let crossing = Crossing::of(from, to);

            if let Some(reason) = self.objection(from, to, &crossing) {
                faults.push(format!("{from} imports {to}, {reason}"));
            }
            graphs.entry(crossing.folder).or_default().entry(crossing.from).or_default().insert(crossing.to);
        }
        for (folder, graph) in &graphs {
            let starts = graph
                .keys()
                .filter(|name| !self.known_to_be_in_circles().any(|known| known == (folder, name)));
            let circles: BTreeSet<_> = starts.filter_map(|start| shortest_circle(graph, start)).collect();
            faults
                .extend(circles.iter().map(|circle| format!("a circle in {folder}: {}", circle.join(" → "))));
        }
        for (folder, name) in self.known_to_be_in_circles() {
            if graphs.get(folder).and_then(|graph| shortest_circle(graph, name)).is_none() {
                faults.push(format!("{name} is no longer in a circle in {folder}; strike it off"));
            }
        }
        faults
    }

    fn known_to_be_in_circles(&self) -> impl Iterator<Item = (&str, &str)> {
        self.still_in_circles.iter().flat_map(|(folder, names)| names.split(' ').map(|name| (*folder, name)))
    }

    fn objection(&self, from: &str, to: &str, crossing: &Crossing) -> Option<&'static str> {
        let depth = |name| self.depth(&crossing.folder, name);
        if depth(crossing.from).zip(depth(crossing.to)).is_some_and(|(from, to)| to < from) {
            Some("which is above it")
        } else if self.barred.iter().any(|barred| is_within(from, barred.0) && is_within(to, barred.1)) {
            Some("which is barred to it")
        } else if self
            .independent
            .iter()
            .any(|(folder, shared)| *folder == crossing.folder && *shared != crossing.to)
            && ![crossing.from, crossing.to].contains(&"mod.rs")
        {
            Some("which is beside it")
        } else {
            None
        }
    }

    fn depth(&self, folder: &str, name: &str) -> Option<usize> {
        let (_, layers) = self.layers.iter().find(|(layered, _)| *layered == folder)?;
        layers.iter().position(|layer| layer.split(' ').any(|member| member == name))
    }
}

/// Given from its first name in the alphabet back to that, so that it reads the same from any start.
fn shortest_circle<'a>(graph: &Graph<'a>, start: &'a str) -> Option<Vec<&'a str>> {
    let (mut ways, mut seen) = (VecDeque::from([vec![start]]), BTreeSet::new());
    while let Some(mut way) = ways.pop_front() {
        let Some(onward) = graph.get(way.last()?) else { continue };
        if onward.contains(start) {
            let first = (0..way.len()).min_by_key(|index| way[*index])?;
            way.rotate_left(first);
            way.push(way[0]);
            return Some(way);
        }
        ways.extend(
            onward.iter().filter(|next| seen.insert(**next)).map(|next| [&way[..], &[*next]].concat()),
        );
    }
    None
}
