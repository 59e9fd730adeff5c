//! The window's types are generated from the engine's. `UPDATE_BINDINGS=1` makes this test write them.

use std::{collections::BTreeMap, env, fs, path::Path};

use longarc_engine::wire::{
    self, Background, Deal, Edit, Edited, Format, Hand, Imported, Match, Notice, Paper, Preferences, SchemaEdit,
};
use longarc_text::Tree;
use ts_rs::{Config, TS, TypeVisitor};

#[derive(Default)]
struct Declarations(BTreeMap<String, String>);

impl TypeVisitor for Declarations {
    fn visit<T: TS + 'static + ?Sized>(&mut self) {
        let config = Config::default();
        if T::output_path().is_some() {
            let declaration = format!("{}export {}\n", T::docs().unwrap_or_default(), T::decl(&config));
            match self.0.insert(T::ident(&config), declaration.clone()) {
                None => T::visit_dependencies(self),
                Some(namesake) => assert_eq!(namesake, declaration, "two types have one name"),
            }
        }
    }
}

#[test]
fn the_typescript_types_are_current() {
    let mut declarations = Declarations::default();
    declarations.visit::<Background>();
    declarations.visit::<Deal>();
    declarations.visit::<Edit>();
    declarations.visit::<Hand>();
    declarations.visit::<Match>();
    declarations.visit::<Preferences>();
    declarations.visit::<SchemaEdit>();
    declarations.visit::<Edited>();
    declarations.visit::<Format>();
    declarations.visit::<Imported>();
    declarations.visit::<Notice>();
    declarations.visit::<Paper>();
    declarations.visit::<wire::Backup>();
    declarations.visit::<wire::Carried>();
    declarations.visit::<wire::DoubtfulGlyph>();
    declarations.visit::<wire::Hit>();
    declarations.visit::<wire::Begun>();
    declarations.visit::<wire::Choices>();
    declarations.visit::<wire::Merged>();
    declarations.visit::<wire::Places>();
    declarations.visit::<wire::Team>();
    declarations.visit::<wire::Differences>();
    declarations.visit::<wire::Effort>();
    declarations.visit::<wire::Scoreboard>();
    declarations.visit::<wire::Version>();
    declarations.visit::<wire::FactEdit>();
    declarations.visit::<wire::FactQuery>();
    declarations.visit::<wire::SoFar<wire::FactPage>>();
    declarations.visit::<wire::NameHint>();
    declarations.visit::<wire::Neighbours>();
    declarations.visit::<wire::PaperSamples>();
    declarations.visit::<wire::Plot>();
    declarations.visit::<wire::SampleEdit>();
    declarations.visit::<wire::SampleSheet>();
    declarations.visit::<wire::SpotCheck>();
    declarations.visit::<wire::TableFormat>();
    declarations.visit::<Tree>();
    let types: Vec<String> = declarations.0.into_values().collect();
    let generated = format!("// Generated from crates/engine/src/wire. Do not edit.\n\n{}", types.join("\n"));

    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../ui/src/bindings/index.ts");
    if env::var_os("UPDATE_BINDINGS").is_some() {
        fs::write(&path, &generated).unwrap();
    }
    assert!(fs::read_to_string(path).unwrap() == generated, "stale: run this test with UPDATE_BINDINGS=1");
}
