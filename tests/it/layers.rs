//! The table of modules in `docs/architecture.md`, held against the code.

use std::path::Path;

const ENGINE: &str = "text extract rules learn routing";

fn may_use(module: &str) -> Option<String> {
    Some(match module {
        "text" | "support" => String::new(),
        "extract" | "rules" | "learn" => "text".to_owned(),
        "routing" => "text rules learn".to_owned(),
        "workbench" => ENGINE.to_owned(),
        "store" => format!("{ENGINE} support"),
        "intake" | "workflow" | "search" => format!("{ENGINE} support store"),
        "daemon" => format!("{ENGINE} support workbench store intake workflow search config"),
        "web" => format!("{} daemon", may_use("daemon")?),
        "cli" | "config" => format!("{} web", may_use("web")?),
        _ => return None,
    })
}

#[test]
fn no_module_uses_one_above_it_and_all_sql_is_in_the_store() {
    let source = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    for entry in walkdir::WalkDir::new(&source).min_depth(2) {
        let file = entry.unwrap().into_path();
        if file.extension().is_none_or(|extension| extension != "rs") {
            continue;
        }
        let module = file.strip_prefix(&source).unwrap().iter().next().unwrap();
        let (module, code) = (
            module.to_str().unwrap(),
            std::fs::read_to_string(&file).unwrap(),
        );
        let allowed = may_use(module).expect("a module that the table lacks");
        let words = |text: &str| -> Vec<String> {
            let words = text.split(|c: char| !c.is_ascii_alphanumeric() && c != '_');
            words
                .filter(|word| !word.is_empty())
                .map(str::to_owned)
                .collect()
        };
        for path in code.split("crate::").skip(1) {
            let named = match path.strip_prefix('{') {
                Some(list) => words(list.split(';').next().unwrap()),
                None => words(path).drain(..1).collect(),
            };
            for used in named
                .iter()
                .filter(|used| *used != module && may_use(used).is_some())
            {
                assert!(
                    words(&allowed).contains(used),
                    "{} uses {used}",
                    file.display()
                );
            }
        }
        let is_plain = ENGINE.contains(module) || module == "workbench";
        assert!(
            !is_plain || !code.contains("tokio"),
            "{} uses tokio",
            file.display()
        );
        assert!(
            module == "store" || !code.contains("sqlx::query"),
            "{} has SQL",
            file.display()
        );
    }
}
