use std::path::PathBuf;
use std::{env, fs};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    for name in ["agent-import", "harness", "provider-descriptor"] {
        let path = format!("../../../schemas/{name}.schema.json");
        println!("cargo::rerun-if-changed={path}");
        let mut schema: serde_json::Map<String, serde_json::Value> =
            serde_json::from_slice(&fs::read(path)?)?;
        schema.insert("title".into(), "Root".into());
        // typify panics on the provider descriptor's conditionals.
        schema.remove("allOf");
        let mut space = typify::TypeSpace::default();
        space.add_root_schema(serde_json::from_value(schema.into())?)?;
        fs::write(
            PathBuf::from(env::var("OUT_DIR")?).join(format!("{name}.rs")),
            space.to_stream().to_string(),
        )?;
    }
    Ok(())
}
