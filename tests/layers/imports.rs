//! Which module names an item of which other, read from the source. A re-export is followed to where its item is defined.
//!
//! Test modules are left out. A method call names no path, so it is not seen.

use std::{
    collections::{BTreeMap, BTreeSet},
    path::Path,
};

use proc_macro2::{TokenStream, TokenTree};
use syn::{ItemMod, ItemUse, UseTree, Visibility, visit::Visit};

type Segments = Vec<String>;

#[derive(Default)]
struct Module {
    /// The paths that `use` has given a name.
    aliases: BTreeMap<String, Segments>,
    globs: Vec<Segments>,
    defined: BTreeSet<String>,
    mentioned: Vec<Segments>,
    re_exported: Vec<Segments>,
    children: Vec<ItemMod>,
}

/// Each module by its path, such as `crate::server::db`.
#[derive(Default)]
pub struct Crate(BTreeMap<String, Module>);

enum Target {
    Module(String),
    ItemIn(String),
}

pub fn is_within(module: &str, folder: &str) -> bool {
    module.strip_prefix(folder).is_some_and(|rest| rest.is_empty() || rest.starts_with("::"))
}

impl Crate {
    pub fn read(src: &Path) -> Self {
        let mut all = Self::default();
        all.add("crate".to_owned(), &items_in(&src.join("lib.rs")), src);
        all
    }

    fn add(&mut self, path: String, items: &[syn::Item], folder: &Path) {
        let mut module = Module::default();
        for item in items {
            module.defined.extend(name_of(item).map(ToString::to_string));
            module.visit_item(item);
        }
        for ItemMod { ident, content, .. } in std::mem::take(&mut module.children) {
            let folder = folder.join(ident.to_string());
            let file = Some(folder.with_extension("rs")).filter(|file| file.exists());
            let items = match content {
                Some((_, items)) => items,
                None => items_in(&file.unwrap_or(folder.join("mod.rs"))),
            };
            self.add(format!("{path}::{ident}"), &items, &folder);
        }
        self.0.insert(path, module);
    }

    pub fn modules(&self) -> impl Iterator<Item = &str> {
        self.0.keys().map(String::as_str)
    }

    /// Each pair of a module and another that it imports. Re-exporting what is inside oneself does not count.
    pub fn imports(&self) -> BTreeSet<(String, String)> {
        let mut imports = BTreeSet::new();
        for (from, module) in &self.0 {
            let targets = |paths: &[Segments]| {
                Vec::from_iter(paths.iter().filter_map(|path| match self.resolve(from, path, &[])? {
                    Target::Module(to) if is_within(from, &to) => None,
                    Target::Module(to) | Target::ItemIn(to) => Some(to).filter(|to| to != from),
                }))
            };
            let passed_on = targets(&module.re_exported).into_iter().filter(|to| !is_within(to, from));
            imports.extend(passed_on.chain(targets(&module.mentioned)).map(|to| (from.clone(), to)));
        }
        imports
    }

    /// `None` for what is not ours. `trail` holds the look-ups under way, since a name can be its own alias's start.
    fn resolve(&self, from: &str, path: &[String], trail: &[(&str, &str)]) -> Option<Target> {
        let mut target = Target::Module(from.to_owned());
        for (index, name) in path.iter().enumerate() {
            let Target::Module(at) = &target else { break };
            target = match name.as_str() {
                "self" => continue,
                "crate" => Target::Module("crate".to_owned()),
                "super" => Target::Module(at.rsplit_once("::")?.0.to_owned()),
                _ => match self.look_up(at, name, index + 1 == path.len(), trail) {
                    None if index == 0 => return None,
                    // A macro may have defined it.
                    found => found.unwrap_or(Target::ItemIn(at.clone())),
                },
            };
        }
        Some(target)
    }

    fn look_up(&self, at: &str, name: &str, is_last: bool, trail: &[(&str, &str)]) -> Option<Target> {
        let (module, child) = (&self.0[at], format!("{at}::{name}"));
        let is_alias = module.aliases.contains_key(name);
        // A function may share its name with a module.
        if self.0.contains_key(&child) && !(is_last && (is_alias || module.defined.contains(name))) {
            return Some(Target::Module(child));
        }
        if module.defined.contains(name) {
            return Some(Target::ItemIn(at.to_owned()));
        }
        if trail.contains(&(at, name)) {
            return None;
        }
        let trail = [trail, &[(at, name)]].concat();
        if let Some(path) = module.aliases.get(name) {
            return self.resolve(at, path, &trail);
        }
        module.globs.iter().find_map(|glob| match self.resolve(at, glob, &trail)? {
            Target::Module(source) => self.look_up(&source, name, is_last, &trail),
            Target::ItemIn(_) => None,
        })
    }
}

fn items_in(file: &Path) -> Vec<syn::Item> {
    let source = std::fs::read_to_string(file).unwrap_or_else(|error| panic!("{}: {error}", file.display()));
    syn::parse_file(&source).unwrap_or_else(|error| panic!("{}: {error}", file.display())).items
}

fn name_of(item: &syn::Item) -> Option<&syn::Ident> {
    use syn::Item::*;
    match item {
        Const(item) => Some(&item.ident),
        Enum(item) => Some(&item.ident),
        Fn(item) => Some(&item.sig.ident),
        Static(item) => Some(&item.ident),
        Struct(item) => Some(&item.ident),
        Trait(item) => Some(&item.ident),
        Type(item) => Some(&item.ident),
        _ => None,
    }
}

impl Module {
    /// Returns the paths that the tree ends in.
    fn add_aliases(&mut self, start: &[String], tree: &UseTree) -> Vec<Segments> {
        let then = |ident: &syn::Ident| [start, &[ident.to_string()]].concat();
        let (path, name) = match tree {
            UseTree::Path(path) => return self.add_aliases(&then(&path.ident), &path.tree),
            UseTree::Group(group) => {
                return group.items.iter().flat_map(|tree| self.add_aliases(start, tree)).collect();
            }
            UseTree::Glob(_) => {
                self.globs.push(start.to_vec());
                return vec![start.to_vec()];
            }
            UseTree::Name(name) if name.ident == "self" => {
                (then(&name.ident), start[start.len() - 1].clone())
            }
            UseTree::Name(name) => (then(&name.ident), name.ident.to_string()),
            UseTree::Rename(rename) => (then(&rename.ident), rename.rename.to_string()),
        };
        self.aliases.insert(name, path.clone());
        vec![path]
    }

    /// A lone lowercase name is most often a variable, which may be named like a module or a function.
    fn mention(&mut self, path: Segments) {
        if path.len() > 1 || path.first().is_some_and(|name| name.starts_with(char::is_uppercase)) {
            self.mentioned.push(path);
        }
    }

    /// A macro's input has no syntax to go by, so any names joined by `::` count as a path.
    fn mention_paths_in(&mut self, tokens: TokenStream) {
        let (mut path, mut colons) = (Vec::new(), 0);
        for token in tokens {
            if matches!(&token, TokenTree::Punct(sign) if sign.as_char() == ':') {
                colons += 1;
                continue;
            }
            if std::mem::take(&mut colons) != 2 {
                self.mention(std::mem::take(&mut path));
            }
            match token {
                TokenTree::Ident(name) => path.push(name.to_string()),
                TokenTree::Group(group) => self.mention_paths_in(group.stream()),
                _ => {}
            }
        }
        self.mention(path);
    }
}

impl Visit<'_> for Module {
    fn visit_item_mod(&mut self, child: &ItemMod) {
        let is_for_tests = |attribute: &syn::Attribute| {
            attribute.path().is_ident("cfg")
                && attribute.parse_args::<syn::Ident>().is_ok_and(|what| what == "test")
        };
        if !child.attrs.iter().any(is_for_tests) {
            self.children.push(child.clone());
        }
    }

    fn visit_item_use(&mut self, item: &ItemUse) {
        let paths = self.add_aliases(&[], &item.tree);
        match item.vis {
            Visibility::Inherited => self.mentioned.extend(paths),
            _ => self.re_exported.extend(paths),
        }
    }

    fn visit_expr_call(&mut self, call: &syn::ExprCall) {
        if let syn::Expr::Path(function) = &*call.func {
            self.mentioned.extend(function.path.get_ident().map(|name| vec![name.to_string()]));
        }
        syn::visit::visit_expr_call(self, call);
    }

    fn visit_path(&mut self, path: &syn::Path) {
        self.mention(path.segments.iter().map(|segment| segment.ident.to_string()).collect());
        syn::visit::visit_path(self, path);
    }

    fn visit_macro(&mut self, call: &syn::Macro) {
        self.mention_paths_in(call.tokens.clone());
    }

    /// `pub(in crate::server)` imports nothing.
    fn visit_visibility(&mut self, _: &Visibility) {}
}
