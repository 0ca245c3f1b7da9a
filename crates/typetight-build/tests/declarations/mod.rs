//! Reading the declarations of a generated module.

use typetight_build::Generated;

/// Each declaration on one line, without visibility, paths, docs and the map of other properties.
/// The root is first, the aliases are last, and the rest is by name.
pub fn declarations(generated: &Generated) -> Vec<String> {
    let mut all = Vec::new();
    let mut lines =
        generated.code().lines().filter(|line| !line.trim_start().starts_with(['/', '#']));
    while let Some(line) = lines.next() {
        if ["pub struct", "pub enum", "pub type"].iter().any(|start| line.starts_with(start)) {
            let mut text = line.to_owned();
            if line.ends_with('{') {
                let body = lines
                    .by_ref()
                    .take_while(|line| *line != "}")
                    .filter(|line| !line.contains("pub extra:"));
                text = format!(
                    "{line} {} }}",
                    body.map(str::trim).collect::<Vec<_>>().join(" ").trim_end_matches(',')
                );
            }
            all.push(["pub ", "rt::", "std::collections::", ";"].iter().fold(
                text,
                |text, noise| {
                    if *noise == ";" {
                        text.trim_end_matches(';').into()
                    } else {
                        text.replace(noise, "")
                    }
                },
            ));
        }
    }
    all.sort_by_cached_key(|text| {
        let name = text.split([' ', '(']).nth(1).unwrap().to_owned();
        (name != generated.root(), text.starts_with("type"), name)
    });
    all
}
